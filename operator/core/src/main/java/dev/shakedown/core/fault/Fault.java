package dev.shakedown.core.fault;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One {@link FaultType} with its options, as a run sees it. A {@link FaultDriver} does the rest.
 */
public interface Fault {
  FaultType type();

  default String name() {
    return type().name();
  }

  /** Whether it lasts until it is withdrawn, or its lease runs out. Recovery is timed from then. */
  default boolean leased() {
    return type().lifetime() != FaultType.Lifetime.ONE_SHOT;
  }

  default boolean removesVictims() {
    return type().disruption() == FaultType.Disruption.REMOVES_PODS;
  }

  /** Whether it orders one restart in each victim. */
  default boolean restartsVictims() {
    return type().disruption() == FaultType.Disruption.RESTARTS_CONTAINERS;
  }

  /** Whether every targeted pod is a victim, each once the last has been replaced. */
  default boolean oneAtATime() {
    return false;
  }

  /** Whether it only watches its victims. */
  default boolean breaksNothing() {
    return false;
  }

  /** Whether it is there to find something out, and ends before its duration once it has. */
  default boolean endsEarly() {
    return false;
  }

  /** For one that {@link #endsEarly}. {@code probes} is what each has seen since the injection. */
  default boolean answered(Proof proof, List<Figures> probes, long replicas) {
    return false;
  }

  /** Whether a PodDisruptionBudget can refuse it. */
  default boolean evicts() {
    return false;
  }

  /** The domain that victims come from when the target names none. */
  default Target.@Nullable Domain impliedDomain() {
    return null;
  }

  /** {@code httpMethod} is null for a request that is not cleartext HTTP. */
  default RequestImpact impactOn(int podPort, @Nullable String httpMethod, String path) {
    return RequestImpact.NONE;
  }

  /** False for a port that a container serves which the fault leaves alone. */
  default boolean touchesPort(PodState victim, int podPort) {
    return true;
  }

  /** What to do about a liveness probe that restarted a victim, if this fault says more. */
  default Optional<String> livenessAdvice() {
    return Optional.empty();
  }

  /** Why it must not, or cannot, be done to these pods. Asked again just before the injection. */
  default Optional<Ending> objection(
      ExperimentSpec spec, List<PodState> victims, NamespaceContents view) {
    return Optional.empty();
  }

  /** Likely mistakes that do not stop the run. Each is a sentence with the field and the remedy. */
  default List<String> warnings(
      ExperimentSpec spec, List<PodState> victims, NamespaceContents view) {
    return List.of();
  }

  /** The options that {@code search} can vary. The unit of {@code upTo} picks one. */
  default List<Strength> strengths(FaultSpec options) {
    return List.of();
  }
}
