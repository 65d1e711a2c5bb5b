package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Durations;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

/** Another fault in the same run. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record FurtherFault(
    @JsonPropertyDescription("How long after the first fault it is injected.")
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = Durations.RULE, message = Durations.MESSAGE)
        @Nullable String after,
    @JsonPropertyDescription("Its pods. The default is the experiment's target.")
        @Nullable Target target,
    @JsonPropertyDescription("What is done to them.") @Required FaultSpec fault) {}
