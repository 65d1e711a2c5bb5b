package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run whose target has not been seen healthy since. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Unrecovered(
    @JsonPropertyDescription("The run's id.") String run,
    @JsonPropertyDescription("The workloads that must have all their pods ready, as KIND/NAME.")
        List<String> workloads,
    @JsonPropertyDescription(
            "Whether the pods were ready and a probe failed, so that the probes must pass too.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean probes,
    @JsonPropertyDescription(
            "When the probes were last tried again, which they are while a run waits.")
        @Nullable Instant probedAt)
    implements UnrecoveredBuilder.With {
  public Unrecovered {
    workloads = Lists.orEmpty(workloads);
  }
}
