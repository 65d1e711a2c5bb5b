package dev.shakedown.core.campaign.verify;

import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.audit.VerifyProgress;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.core.campaign.Campaign;
import dev.shakedown.core.campaign.Campaign.Next;
import dev.shakedown.core.evidence.Evidence;
import dev.shakedown.core.kube.model.Ref;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds each workload's calls, studies each call, and tries the other faults on each workload. Once
 * a pod template has changed, it does so again for that workload.
 *
 * <p>The runs come one at a time. A fault on one workload can cost its callers requests, and two
 * runs at once would blame the wrong one.
 */
public final class VerifyCampaign implements Campaign<VerifyPlan> {
  /**
   * Where the campaign stands.
   *
   * @param surveyed the workloads whose calls have been looked for
   * @param unplanned the experiments that the plan has no more use for
   */
  public record Progress(
      Next next,
      Evidence evidence,
      Set<Ref> surveyed,
      List<MatrixCell> matrix,
      VerifyProgress plan,
      List<ResilienceExperiment> unplanned) {}

  @Override
  public Next next(VerifyPlan plan, Results results) {
    return new Agenda(plan, results).next();
  }

  public Progress progress(VerifyPlan plan, Results results) {
    var agenda = new Agenda(plan, results);
    return new Progress(
        agenda.next(),
        VerifyEvidence.of(agenda),
        agenda.callers().stream()
            .filter(CallerStudy::isSurveyed)
            .map(it -> it.workload().ref())
            .collect(Collectors.toSet()),
        VerifyMatrix.of(agenda),
        new PlanSummary(agenda).progress(),
        agenda.unplanned());
  }
}
