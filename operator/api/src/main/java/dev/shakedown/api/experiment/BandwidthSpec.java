package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** How throughput is limited. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record BandwidthSpec(
    @JsonPropertyDescription("For each second, such as 10Mbit or 1MB.") @Required @Size(max = 20)
        String rate,
    @JsonPropertyDescription(Traffic.DESCRIPTION) @Nullable Traffic traffic) {}
