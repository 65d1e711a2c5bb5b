package dev.shakedown.core.audit.checks.shutdown;

import static dev.shakedown.api.audit.Severity.High;

import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.checks.Rule;
import dev.shakedown.core.audit.model.Workload;
import java.util.Optional;

/** Evicting one pod loses requests. */
public final class LosesRequests implements Rule.OfWorkload {
  @Override
  public Check check() {
    return new Check(
        "shutdown/loses-requests",
        "Evicting one pod loses requests",
        "An eviction of one pod, by verify or by your own experiment, lost requests, and no other"
            + " check explains why.",
        "Evidence that was gathered on an older pod template, and workloads that are only"
            + " scraped.",
        "Keep serving until the proxies have dropped the pod, finish open requests, and turn"
            + " ready only when able to answer.");
  }

  @Override
  public Optional<DraftFinding> inspect(Workload workload) {
    return workload
        .trial()
        .filter(trial -> trial.lostRequests() && workload.isServing())
        .map(
            trial ->
                DraftFinding.defect(High)
                    .forced()
                    .on(workload, workload.field("containers"))
                    .evidence(trial.describeLoss())
                    .scenario("A rollout or a drain replaces a pod.")
                    .impact("Requests fail each time."));
  }
}
