package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;

/** The connections that are held open. */
public record ConnectionExhaustionSpec(
    @JsonPropertyDescription("The victim's TCP port.") @Required @Min(1) @Max(65535) int port,
    @JsonPropertyDescription("How many idle connections each victim gets.")
        @Required
        @Min(1)
        @Max(MOST_CONNECTIONS)
        int connections) {

  public static final int MOST_CONNECTIONS = 5000;
}
