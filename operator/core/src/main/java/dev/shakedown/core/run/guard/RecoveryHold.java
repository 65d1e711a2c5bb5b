package dev.shakedown.core.run.guard;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentStatus.Request;
import dev.shakedown.api.experiment.ExperimentStatus.Trigger;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.api.experiment.Unrecovered;
import dev.shakedown.core.run.limit.WorkloadClaim;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.text.Wording;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A run that did not recover, and so keeps other faults out of its namespace. */
public record RecoveryHold(String experiment, Unrecovered unrecovered) {
  public static final String WAITING_FOR_RECOVERY = "WaitingForRecovery";
  private static final String REASON = "NamespaceUnrecovered";

  /**
   * The first that applies. A person's request overrides those that were there when it was made.
   */
  static Optional<RecoveryHold> on(Observation seen) {
    Trigger trigger =
        seen.status().activeRun() == null ? Triggers.known(seen) : seen.status().trigger();
    Request request = trigger == null ? null : trigger.request();
    return all(seen).stream()
        .filter(hold -> request == null || !request.despite().contains(hold.unrecovered.run()))
        .filter(hold -> !hold.isCuredBy(seen))
        .findFirst();
  }

  /** An audit evicts the pod that never reconnected, which is how that workload gets healthy. */
  private boolean isCuredBy(Observation seen) {
    ExperimentSpec spec = seen.spec();
    Target.NamedWorkload target = spec.target().workload();
    String replaced = seen.metadata().getAnnotations().get(Names.REPLACES_ANNOTATION);
    // Anyone can set the marks, so they let nothing pass but the end of that one pod.
    return replaced != null
        && replaced.equals(spec.target().pod())
        && seen.fault().removesVictims()
        && !seen.fault().leased()
        && spec.also().isEmpty()
        && spec.schedule() == null
        && spec.after() == null
        && WorkloadClaim.isExclusive(seen.experiment())
        && target != null
        && unrecovered.workloads().equals(List.of(target.kind() + "/" + target.name()));
  }

  /** Those of the namespace, this experiment's own included. */
  static List<RecoveryHold> all(Observation seen) {
    Map<String, Unrecovered> byName = new TreeMap<>(seen.neighbours().unrecovered());
    Optional.ofNullable(seen.status().unrecovered())
        .ifPresent(own -> byName.put(seen.metadata().getName(), own));
    return byName.entrySet().stream()
        .map(entry -> new RecoveryHold(entry.getKey(), entry.getValue()))
        .toList();
  }

  /** For a run that had started, and has a fault still to inject. */
  Ending stops(Run run) {
    String message =
        "%s has not recovered from experiment %s, so no new fault is injected; run again when it is healthy."
            .formatted(workloads(), experiment);
    return run.injectedAt() == null
        ? Ending.refused(REASON, message)
        : Ending.inconclusive(REASON, message);
  }

  String workloads() {
    return Wording.firstFew(unrecovered.workloads());
  }
}
