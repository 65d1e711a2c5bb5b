package dev.shakedown.core.audit.checks.rollout;

import static dev.shakedown.api.audit.Severity.Medium;

import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.checks.Rule;
import dev.shakedown.core.audit.model.Workload;
import java.util.Optional;

/** Losing one pod does lasting or wider harm. */
public final class NoRecovery implements Rule.OfWorkload {
  @Override
  public Check check() {
    return new Check(
        "rollout/no-recovery",
        "Losing one pod does lasting or wider harm",
        "An eviction of one pod, by verify or by your own experiment, lost no request, but the"
            + " workload did not recover in time, or more of its pods went down.",
        "Evidence that was gathered on an older pod template.",
        "Read the experiment's timeline, and remove what keeps a replacement from turning"
            + " ready.");
  }

  @Override
  public Optional<DraftFinding> inspect(Workload workload) {
    return workload
        .trial()
        .filter(trial -> !trial.passed() && !trial.lostRequests())
        .map(
            trial ->
                DraftFinding.defect(Medium)
                    .forced()
                    .on(workload, workload.field("containers"))
                    .evidence("Experiment %s: %s".formatted(trial.experiment(), trial.message()))
                    .scenario("A rollout or a drain replaces a pod.")
                    .impact("It runs with less redundancy than its replicas suggest."));
  }
}
