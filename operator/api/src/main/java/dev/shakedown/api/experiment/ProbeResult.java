package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Lists;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one probe measured. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record ProbeResult(
    @JsonPropertyDescription("The probe's name.") String name,
    @JsonPropertyDescription("What it sent or asked.") String target,
    @JsonPropertyDescription("Whether it was derived from the target's Service.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean derived,
    @JsonPropertyDescription("The baseline.") @Nullable Figures before,
    @JsonPropertyDescription("From the injection until recovery, over all repetitions.")
        @Nullable Figures during,
    @JsonPropertyDescription("The last window after recovery.") @Nullable Figures after,
    @JsonPropertyDescription(
            "With repeat: how much the probe's value in repetitions changes from one to the next,"
                + " as a least-squares slope.")
        @Nullable Double trend,
    @JsonPropertyDescription("The whole run in at most 60 equal steps.") List<Point> series,
    @JsonPropertyDescription(
            "Whether its requests were seen to cross the fault. It is absent for a probe that sends"
                + " none.")
        @Nullable Boolean metFault,
    @JsonPropertyDescription(
            "With expect.maxOutage: the longest stretch without a success since the latest"
                + " injection.")
        @Nullable String longestOutage) {

  public ProbeResult(
      String name,
      String target,
      boolean derived,
      @Nullable Figures before,
      @Nullable Figures during,
      @Nullable Figures after,
      @Nullable Double trend,
      List<Point> series,
      @Nullable Boolean metFault) {
    this(name, target, derived, before, during, after, trend, series, metFault, null);
  }

  public ProbeResult(
      String name,
      String target,
      boolean derived,
      @Nullable Figures before,
      @Nullable Figures during,
      @Nullable Figures after,
      @Nullable Double trend,
      List<Point> series) {
    this(name, target, derived, before, during, after, trend, series, null);
  }

  public ProbeResult {
    series = Lists.orEmpty(series);
  }

  /** One step of the series. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Point(
      @JsonPropertyDescription("When the step begins.") Instant time,
      @JsonPropertyDescription("The requests or queries that were due in it.") long requests,
      @JsonPropertyDescription("Those that were lost.") long failed,
      @JsonPropertyDescription("The slowest request in milliseconds, or a query's highest value.")
          double peak) {}
}
