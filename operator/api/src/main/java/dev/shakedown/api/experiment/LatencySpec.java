package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Durations;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

/** How packets are delayed. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@ValidationRule(
    value =
        "!has(self.jitter) || string(self.jitter) != self.jitter || string(self.delay) !="
            + " self.delay || duration(self.jitter) <= duration(self.delay)",
    message = "jitter must not be more than delay")
public record LatencySpec(
    @JsonPropertyDescription(
            "For each packet, so a request of several round trips sees a multiple of it.")
        @Required
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = Durations.POSITIVE_RULE, message = Durations.POSITIVE_MESSAGE)
        String delay,
    @JsonPropertyDescription(
            "Each packet's delay is up to this much shorter or longer, so packets can change"
                + " order. The default is none.")
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = Durations.RULE, message = Durations.MESSAGE)
        @Nullable String jitter,
    @JsonPropertyDescription(Traffic.DESCRIPTION) @Nullable Traffic traffic,
    @JsonPropertyDescription(
            "Delay only the data that answers the victim's TCP calls, as a slow server does."
                + " Connections open at once, and delay may exceed duration.")
        @Nullable Boolean repliesOnly,
    @JsonPropertyDescription(CallTiming.MEASURE) @Nullable Boolean measure) {

  public LatencySpec(String delay, @Nullable String jitter, @Nullable Traffic traffic) {
    this(delay, jitter, traffic, null, null);
  }
}
