package dev.shakedown.api.experiment;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The evidence that a fault took effect, or what is missing from it. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Proof(
    @JsonPropertyDescription("Whether the fault was seen to take effect on every victim.")
        boolean proven,
    @JsonPropertyDescription("What was seen, or what was not.") String message,
    @JsonPropertyDescription("What was counted, such as pods gone or packets matched.")
        Map<String, Long> counters,
    @JsonPropertyDescription("The median delay that packets or requests really got.")
        @Nullable String measuredDelay,
    @JsonPropertyDescription("With measure: how the victim waited and retried.")
        @Nullable CallTiming timing,
    @JsonPropertyDescription(
            "For bandwidth: what really got through each second while packets had to wait, such as"
                + " 9.98Mbit.")
        @Nullable String measuredRate) {

  public Proof withTiming(@Nullable CallTiming seen) {
    return new Proof(proven, message, counters, measuredDelay, seen, measuredRate);
  }

  public Proof {
    counters = requireNonNullElse(counters, Map.of());
  }

  public Proof(
      boolean proven, String message, Map<String, Long> counters, @Nullable String measuredDelay) {
    this(proven, message, counters, measuredDelay, null, null);
  }
}
