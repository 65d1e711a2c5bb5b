package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What became of an entry of also. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record FurtherFaultResult(
    @JsonPropertyDescription("The name of the fault.") String fault,
    @JsonPropertyDescription("The pods chosen for it. run.victims has them too.")
        List<Run.Victim> victims,
    @JsonPropertyDescription("The evidence that it took effect.") @Nullable Proof proof,
    @JsonPropertyDescription("Its targeted workloads, as KIND/NAME.") List<String> workloads,
    @JsonPropertyDescription("How long after the first fault it is due.") String after,
    @JsonPropertyDescription("When it was injected.") @Nullable Instant injectedAt)
    implements FurtherFaultResultBuilder.With {
  public FurtherFaultResult {
    victims = Lists.orEmpty(victims);
    workloads = Lists.orEmpty(workloads);
  }
}
