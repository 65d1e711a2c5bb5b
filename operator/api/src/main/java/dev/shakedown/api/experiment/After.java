package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;

/** The step before this one. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record After(
    @JsonPropertyDescription(
            "An experiment of the same namespace. This one runs each time that one has passed.")
        @Required
        @Size(min = 1, max = 253)
        String experiment) {}
