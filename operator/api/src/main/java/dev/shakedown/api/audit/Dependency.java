package dev.shakedown.api.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One edge of the map: what a workload calls, and how much it needs it. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Dependency(
    @JsonPropertyDescription("The calling workload.") ResourceRef from,
    @JsonPropertyDescription(
            "What it calls: a Service, a workload, or an address of the kind External.")
        ResourceRef to,
    @JsonPropertyDescription("The port that it calls.") @Nullable Integer port,
    @JsonPropertyDescription("Inferred from manifests, Observed in one pod's traffic, or Forced.")
        Basis basis,
    @JsonPropertyDescription(
            "Hard: probed requests fail without it. Soft: they use it, and succeed without it."
                + " Background: they do not use it.")
        Need need,
    @JsonPropertyDescription("How long the caller was seen to wait for one attempt.")
        @Nullable String timeout,
    @JsonPropertyDescription("How often it was seen to try for one request.")
        @Nullable Integer attempts,
    @JsonPropertyDescription("The greatest delay under which the probes passed.")
        @Nullable String tolerates,
    @JsonPropertyDescription("Why something is left out.") @Nullable String reason,
    @JsonPropertyDescription("The need that verify.dependencies gives for it.")
        @Nullable Need believed,
    @JsonPropertyDescription("For a Service: the first few workloads behind it.")
        List<ResourceRef> servedBy)
    implements DependencyBuilder.With {
  public Dependency {
    servedBy = Lists.orEmpty(servedBy);
  }

  /** How the edge is known. */
  public enum Basis {
    Inferred,
    Observed,
    Forced
  }

  /** What the probed requests do without the dependency. */
  public enum Need {
    Hard,
    Soft,
    Background,
    Unknown
  }
}
