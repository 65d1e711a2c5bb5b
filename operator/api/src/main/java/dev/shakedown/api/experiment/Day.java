package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/** The runs of one experiment that ended on one day. Each run is in one of the counts. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Day(
    @JsonPropertyDescription("The day in UTC, such as 2026-03-31.") String date,
    @JsonPropertyDescription("The runs that passed.") long passed,
    @JsonPropertyDescription("Those that failed.") long failed,
    @JsonPropertyDescription("Those that a limit aborted.") long aborted,
    @JsonPropertyDescription("Those that a person aborted, which shows nothing about the target.")
        long halted,
    @JsonPropertyDescription("Those that were inconclusive.") long inconclusive,
    @JsonPropertyDescription("Those that were refused.") long refused,
    @JsonPropertyDescription("The probes' requests, from each injection until its recovery.")
        long requests,
    @JsonPropertyDescription("Those of them that were lost.") long lost,
    @JsonPropertyDescription("The longest recovery of a run that passed.")
        @Nullable String recoveryTime)
    implements DayBuilder.With {

  public long runs() {
    return passed + failed + aborted + halted + inconclusive + refused;
  }
}
