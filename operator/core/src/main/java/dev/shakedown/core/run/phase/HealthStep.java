package dev.shakedown.core.run.phase;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Unrecovered;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.ControllerState;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.probe.Stage;
import dev.shakedown.core.probe.catalogue.ProbeCatalogue;
import dev.shakedown.core.run.guard.PermissionRule;
import dev.shakedown.core.run.state.Action;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.LiveRun;
import dev.shakedown.core.run.state.Observation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps {@code status.unrecovered}: sets it when a run leaves its target unhealthy, and clears it
 * once the pods are ready and the probes, if they were what failed, pass again.
 */
record HealthStep(Observation seen) {
  private static final Duration WINDOW = Duration.ofSeconds(5);
  private static final Duration BETWEEN_TRIES = Duration.ofSeconds(15);

  /** Each failed check leaves a Job behind. */
  private static final Duration BETWEEN_CHECKS = Duration.ofMinutes(2);

  /** What a run that has just ended leaves. Only a pass shows that an earlier one is over. */
  static @Nullable Unrecovered leftBy(Run run, Ending ending, Observation seen) {
    if (ending.verdict() == Verdict.Passed) {
      return null;
    }
    Unrecovered earlier = seen.status().unrecovered();
    if (run.injectedAt() == null) {
      return earlier;
    }
    LiveRun.Watch watch = requireNonNull(seen.live()).watch();
    boolean failed = ending.outcome() == Outcome.NoRecovery;
    boolean probes =
        failed
            && watch != null
            && watch.stage() == Stage.AFTER
            && watch.readings().stream()
                .anyMatch(reading -> reading.plan().unrecovered(reading, false).isPresent());
    // A run that was cut short is not blamed for a pod that was down before it.
    List<String> workloads =
        probes
            ? run.workloads()
            : lackingPods(run.workloads(), seen.view()).stream()
                .filter(
                    name -> failed || watch == null || lostPods(name, watch.target(), seen.view()))
                .toList();
    if (workloads.isEmpty()) {
      return earlier;
    }
    return earlier == null
        ? new Unrecovered(run.id(), workloads, probes, null)
        : new Unrecovered(
            run.id(),
            Stream.concat(earlier.workloads().stream(), workloads.stream()).distinct().toList(),
            probes || earlier.probes(),
            null);
  }

  /** Empty if there is nothing to do about it now. */
  Optional<Decision> decide() {
    ExperimentStatus status = seen.status();
    Unrecovered left = status.unrecovered();
    if (!seen.retried().isEmpty()) {
      return Optional.of(left != null && mayProbe() ? judgeRetry(left) : endRetry(status));
    }
    if (left == null || !seen.namespace().optedIn()) {
      return Optional.empty();
    }
    if (seen.snapshot().contents() == null) {
      return Optional.of(Decision.of(status, null).after(Decision.Recheck.CONTENTS));
    }
    if (!lackingPods(left.workloads(), seen.view()).isEmpty()) {
      return Optional.empty();
    }
    if (!left.probes() || named(left.workloads(), seen.view()).allMatch(it -> it.desired() == 0)) {
      return Optional.of(Decision.of(status.withUnrecovered(null), seen.now()));
    }
    if (!seen.neighbours().awaitRecovery() || !mayProbe() || triedLately(left)) {
      return Optional.empty();
    }
    return Optional.of(plans()).filter(plans -> !plans.isEmpty()).map(plans -> retry(left, plans));
  }

  /** Probes send the author's requests, so whatever would stop a run stops them too. */
  private boolean mayProbe() {
    return seen.status().observedGeneration() == seen.generation()
        && SpecFlaws.of(seen).isEmpty()
        && !seen.spec().suspend()
        && !seen.spec().dryRun()
        && seen.halt().isEmpty()
        && PermissionRule.firstObjection(
                EnumSet.of(PermissionRule.OPT_IN, PermissionRule.PROBE_RATE), seen)
            .isEmpty();
  }

  private boolean triedLately(Unrecovered left) {
    boolean checks = seen.spec().probes().stream().anyMatch(probe -> probe.job() != null);
    return left.probedAt() != null
        && Duration.between(left.probedAt(), seen.now())
                .abs()
                .compareTo(checks ? BETWEEN_CHECKS : BETWEEN_TRIES)
            < 0;
  }

  /** As for a run, with any one pod in the victim's place. */
  private List<ProbePlan> plans() {
    var byFault = new ArrayList<List<ProbePlan>>();
    for (Observation part : seen.parts()) {
      TargetPods target = TargetPods.resolve(part.spec().target(), seen.view());
      List<PodState> one = target.matched().stream().filter(PodState::serving).limit(1).toList();
      if (!one.isEmpty()
          && ProbeCatalogue.plan(
                  part.spec(),
                  seen.view(),
                  target,
                  one,
                  seen.ceilings().maxProbeRate()
                      / (seen.spec().probes().isEmpty() ? seen.parts().size() : 1))
              instanceof Choice.Made<List<ProbePlan>>(List<ProbePlan> plans)) {
        byFault.add(plans);
      }
    }
    return ProbeCatalogue.forAll(byFault);
  }

  private Decision retry(Unrecovered left, List<ProbePlan> plans) {
    return Decision.of(
        seen.status().withUnrecovered(left.withProbedAt(seen.now())),
        seen.now().plus(WINDOW),
        new Action.RetryProbes(plans));
  }

  private Decision judgeRetry(Unrecovered left) {
    List<ProbeReading> readings = seen.retried();
    if (readings.stream().anyMatch(reading -> reading.blindness() != null)) {
      return endRetry(seen.status());
    }
    if (readings.stream().anyMatch(reading -> reading.settled().compareTo(WINDOW) < 0)) {
      return Decision.of(seen.status(), seen.now().plusSeconds(1));
    }
    List<ProbePlan> fallbacks =
        readings.stream().map(it -> it.plan().fallback(it).orElse(it.plan())).toList();
    if (!fallbacks.equals(readings.stream().map(ProbeReading::plan).toList())) {
      return retry(left, fallbacks).withdrawing();
    }
    boolean healthy = readings.stream().allMatch(HealthStep::steady);
    return endRetry(seen.status().withUnrecovered(healthy ? left.withProbes(false) : left));
  }

  /**
   * A baseline may lose a fifth of its requests, and so may a service with one pod still broken.
   */
  private static boolean steady(ProbeReading reading) {
    return reading.plan().refusal(reading).isEmpty()
        && (reading.before().failed() == 0
            || reading.plan().probe().expectation().successPercent() != null);
  }

  private Decision endRetry(ExperimentStatus status) {
    return Decision.of(status, seen.now()).withdrawing();
  }

  /** A workload that has been deleted lacks nothing. */
  private static List<String> lackingPods(List<String> workloads, NamespaceContents view) {
    if (view.unreadable() != null) {
      return workloads;
    }
    return named(workloads, view)
        .filter(workload -> serving(workload, view) < workload.desired())
        .map(workload -> workload.ref().toString())
        .sorted()
        .toList();
  }

  private static boolean lostPods(String name, TargetPods before, NamespaceContents view) {
    return before.workloads().stream()
        .anyMatch(
            it ->
                it.ref().toString().equals(name)
                    && serving(it, view) < before.serving(it, Set.of()));
  }

  private static long serving(ControllerState workload, NamespaceContents view) {
    return view.podsOf(workload.ref()).stream().filter(PodState::serving).count();
  }

  private static Stream<ControllerState> named(List<String> workloads, NamespaceContents view) {
    return view.workloadRefs().stream()
        .filter(ref -> workloads.contains(ref.toString()))
        .map(view::workload);
  }
}
