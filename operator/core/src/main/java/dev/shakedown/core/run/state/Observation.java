package dev.shakedown.core.run.state;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.FurtherFault;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.core.Choice;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.model.Namespace;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.run.limit.Ceilings;
import dev.shakedown.core.run.limit.RunLimits;
import dev.shakedown.core.run.limit.WorkloadClaim;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a decision depends on.
 *
 * @param others the claims of all other experiments
 * @param live what this process knows about the run in progress; absent when there is none
 * @param leaders who leads each target; empty until a decision asks for it
 * @param retried the probes that {@link Action.RetryProbes} started, while they run
 */
@RecordBuilder
public record Observation(
    ResilienceExperiment experiment,
    Instant now,
    Ceilings ceilings,
    ClusterSnapshot snapshot,
    List<WorkloadClaim> others,
    @Nullable LiveRun live,
    Map<Target, Choice<PodState>> leaders,
    Neighbours neighbours,
    List<ProbeReading> retried)
    implements ObservationBuilder.With {

  public Observation(
      ResilienceExperiment experiment,
      Instant now,
      Ceilings ceilings,
      ClusterSnapshot snapshot,
      List<WorkloadClaim> others,
      @Nullable LiveRun live) {
    this(experiment, now, ceilings, snapshot, others, live, Map.of(), Neighbours.NONE, List.of());
  }

  /** The targets that name a leader. */
  public List<Target> ledTargets() {
    return parts().stream()
        .map(part -> part.spec().target())
        .filter(target -> target.leader() != null)
        .distinct()
        .toList();
  }

  public Choice<PodState> leaderOf(Target target) {
    return requireNonNull(leaders.get(target), "ask for Recheck.LEADER first");
  }

  public ExperimentSpec spec() {
    return experiment.getSpec();
  }

  public ExperimentStatus status() {
    return ExperimentStatus.of(experiment);
  }

  public ObjectMeta metadata() {
    return experiment.getMetadata();
  }

  public long generation() {
    return metadata().getGeneration();
  }

  public Namespace namespace() {
    return snapshot.namespace();
  }

  public NamespaceContents view() {
    return requireNonNull(snapshot.contents(), "ask for Recheck.CONTENTS first");
  }

  public Fault fault() {
    return FaultCatalogue.parse(spec().fault());
  }

  /** For each fault, what would be seen if the spec had no other. */
  public List<Observation> parts() {
    return RunParts.of(experiment).stream().map(this::withExperiment).toList();
  }

  /** The first fault, and those of {@code also}. */
  public List<Fault> faults() {
    return Stream.concat(Stream.of(spec().fault()), spec().also().stream().map(FurtherFault::fault))
        .map(FaultCatalogue::parse)
        .toList();
  }

  /** Whether any fault lasts until it is withdrawn. */
  public boolean leased() {
    return faults().stream().anyMatch(Fault::leased);
  }

  public RunLimits limits() {
    return RunLimits.of(spec().limits(), ceilings);
  }

  /** Where the halt annotation is, if it applies. */
  public Optional<String> halt() {
    var active = status().activeRun();
    if (Cancellation.on(metadata())
        .map(cancelled -> active != null && cancelled.run().equals(active.id()))
        .orElse(metadata().getAnnotations().containsKey(Names.HALT_ANNOTATION))) {
      return Optional.of("this experiment");
    }
    if (namespace().halted()) {
      return Optional.of("namespace " + namespace().name());
    }
    return snapshot.allHalted() ? Optional.of("the operator's namespace") : Optional.empty();
  }

  /** Whether whoever set the run annotation has taken that request back. */
  public boolean requestCancelled() {
    var request = metadata().getAnnotations().get(Names.RUN_ANNOTATION);
    return Cancellation.on(metadata()).filter(it -> it.run().equals(request)).isPresent();
  }

  public boolean reached(Instant time) {
    return !now.isBefore(time);
  }
}
