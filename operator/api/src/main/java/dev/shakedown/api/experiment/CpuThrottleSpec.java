package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** How much CPU time a container loses. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record CpuThrottleSpec(
    @JsonPropertyDescription("The share of each 100 ms for which its processes are stopped.")
        @Required
        @Min(1)
        @Max(99)
        int percent,
    @JsonPropertyDescription("The container's name. The default is the pod's default container.")
        @Size(max = 63)
        @Pattern("^[a-z0-9]([-a-z0-9]*[a-z0-9])?$")
        @Nullable String container) {}
