package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.kubernetes.api.model.IntOrString;

/** How far to look for the strength at which a fault breaks the target. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Search(
    @JsonPropertyDescription(
            "The strongest value to try, in the fault's own unit, such as 5s, 50, 2.5% or 1Mbit."
                + " For a rate or a packet size, lower is stronger.")
        @Required
        IntOrString upTo) {}
