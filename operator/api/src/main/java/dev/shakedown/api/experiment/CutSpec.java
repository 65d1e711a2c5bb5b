package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** The traffic that a partition drops, or that a connectionReset answers with resets. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record CutSpec(
    @JsonPropertyDescription(Traffic.DESCRIPTION) @Nullable Traffic traffic,
    @JsonPropertyDescription(CallTiming.MEASURE) @Nullable Boolean measure) {

  public CutSpec(@Nullable Traffic traffic) {
    this(traffic, null);
  }
}
