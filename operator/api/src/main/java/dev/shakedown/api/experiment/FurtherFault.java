package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Durations;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Another fault in the same run. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@ValidationRule(
    value = "!has(self.fault.nodeDrain) || !has(self.target) || !has(self.target.pods)",
    message = "nodeDrain takes every targeted pod of a node, so leave out target.pods")
@ValidationRule(
    value = "!has(self.fault.observe) && !has(self.fault.rollingRestart)",
    message =
        "observe and rollingRestart need a run to themselves, so give this one an experiment of its"
            + " own")
public record FurtherFault(
    @JsonPropertyDescription(
            "How long after the first fault it is injected: less than duration, with which all"
                + " faults end. Unset, it follows at once.")
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = Durations.RULE, message = Durations.MESSAGE)
        @Nullable String after,
    @JsonPropertyDescription(
            "The pods that its victims are chosen from, never another fault's. Unset, it is the"
                + " experiment's target.")
        @Nullable Target target,
    @JsonPropertyDescription("What is done to them.") @Required FaultSpec fault) {
  public Duration offset() {
    return Durations.parse(after, "0s");
  }
}
