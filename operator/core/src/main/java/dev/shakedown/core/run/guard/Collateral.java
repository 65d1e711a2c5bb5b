package dev.shakedown.core.run.guard;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.run.guard.AbortRule.Trip;
import dev.shakedown.core.run.limit.HarmedPod;
import dev.shakedown.core.run.limit.RunLimits;
import dev.shakedown.core.run.limit.UnsteadyPods;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.LiveRun;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.text.Wording;
import java.util.List;
import java.util.Optional;

/** Finds harm to pods that are no run's victims. */
final class Collateral {
  private Collateral() {}

  static Optional<Trip> check(Observation seen, Run run, LiveRun.Watch watch) {
    if (run.injectedAt() == null) {
      return Optional.empty();
    }
    RunLimits limits = seen.limits();
    var unsteady = new UnsteadyPods(watch.atStart(), run.injectedAt(), seen.status().history());
    List<HarmedPod> harmed =
        HarmedPod.between(
            watch.snapshot(),
            seen.view(),
            pod ->
                !watch.anyVictim().contains(pod.uid())
                    && !unsteady.includes(pod)
                    && limits.collateralSelector().matches(pod.labels()));
    if (harmed.size() <= limits.maxCollateralPods()) {
      return Optional.empty();
    }
    // Only this shows a weakness of the target. Any other pod may have gone for its own reasons.
    boolean ownPodFailed =
        harmed.stream()
            .filter(hurt -> hurt.harm() != HarmedPod.Harm.DELETED)
            .anyMatch(
                hurt ->
                    watch
                        .target()
                        .allMembers()
                        .anyMatch(pod -> pod.uid().equals(hurt.pod().uid())));
    var ending =
        new Ending(
            Verdict.Aborted,
            Reasons.COLLATERAL_DAMAGE,
            "%s during the fault without being a victim (blastRadius.maxCollateralPods is %d); find out why before running again."
                .formatted(
                    Wording.firstFew(harmed.stream().map(HarmedPod::toString).toList()),
                    limits.maxCollateralPods()),
            ownPodFailed ? Outcome.NoRecovery : null);
    boolean mayBeScaling =
        harmed.stream().filter(hurt -> hurt.harm() != HarmedPod.Harm.DELETED).count()
            <= limits.maxCollateralPods();
    return Optional.of(
        new Trip(
            ending,
            seen.now(),
            mayBeScaling ? Decision.Recheck.WORKLOADS : Decision.Recheck.NOTHING));
  }
}
