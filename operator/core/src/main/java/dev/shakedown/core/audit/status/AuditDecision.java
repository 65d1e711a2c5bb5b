package dev.shakedown.core.audit.status;

import static dev.shakedown.core.text.Wording.count;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Condition;
import dev.shakedown.api.Selector;
import dev.shakedown.api.audit.AuditSpec;
import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.AuditStatusBuilder;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.Severity;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.audit.AuditMemory;
import dev.shakedown.core.audit.AuditReport;
import dev.shakedown.core.audit.AuditScope;
import dev.shakedown.core.audit.Auditor;
import dev.shakedown.core.audit.Exemptions;
import dev.shakedown.core.audit.Rules;
import dev.shakedown.core.audit.model.ClusterView;
import dev.shakedown.core.audit.model.Inventory;
import dev.shakedown.core.campaign.Campaign;
import dev.shakedown.core.campaign.Campaign.Next;
import dev.shakedown.core.campaign.verify.VerifyCampaign;
import dev.shakedown.core.campaign.verify.VerifyHours;
import dev.shakedown.core.schedule.Timetable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one look at an audit comes to.
 *
 * @param status equal to the old one when there is nothing to write
 * @param toWrite the experiment to create, or to update when it has a resource version
 * @param obsolete the experiments whose workload or fault is no longer to be verified
 * @param wakeAt when time alone will change the answer
 */
public record AuditDecision(
    AuditStatus status,
    Optional<ResilienceExperiment> toWrite,
    Collection<ResilienceExperiment> obsolete,
    Optional<Instant> wakeAt) {
  private static final VerifyCampaign VERIFY = new VerifyCampaign();
  private static final Verify NO_FAULTS = new Verify(List.of(), null, null);

  /** The status for a spec that cannot work until someone edits it, if this is one. */
  public static Optional<AuditStatus> rejection(
      ReliabilityAudit audit, String operatorNamespace, Instant now) {
    var spec = AuditSpec.of(audit);
    if (spec.namespaceSelector() != null
        && !operatorNamespace.equals(audit.getMetadata().getNamespace())) {
      return Optional.of(
          stalled(
              audit,
              now,
              "NamespaceSelectorNotAllowed",
              "spec.namespaceSelector works only in the operator's namespace, %s; move the audit there or remove the field."
                  .formatted(operatorNamespace)));
    }
    try {
      nextRun(spec, now);
      var _ = new VerifyHours(requireNonNullElse(spec.verify(), NO_FAULTS));
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of(stalled(audit, now, "InvalidSchedule", String.valueOf(e.getMessage())));
    }
  }

  /**
   * Audits a spec that has no {@link #rejection}.
   *
   * @param owned the experiments that the audit wrote
   * @param others those that people wrote
   */
  public static AuditDecision of(
      ReliabilityAudit audit,
      Inventory inventory,
      Collection<ResilienceExperiment> owned,
      Collection<ResilienceExperiment> others,
      Instant now,
      AuditMemory memory) {
    var spec = AuditSpec.of(audit);
    var view = new ClusterView(inventory);
    var selector = requireNonNullElse(spec.selector(), Selector.EVERYTHING);
    var namespaces = spec.namespaceSelector();
    var scope =
        namespaces == null
            ? new AuditScope(List.of(audit.getMetadata().getNamespace()), selector)
            : AuditScope.ofNamespaces(view, namespaces, selector);
    var planner = new VerifyPlanner(audit.getMetadata(), view);
    var workloads = scope.workloads(view);
    var plan =
        planner.plan(
            requireNonNullElse(spec.verify(), NO_FAULTS),
            spec.verify() == null ? List.of() : workloads);
    var results = new Campaign.Results(owned, now);
    var progress = VERIFY.progress(plan, results);
    var next = progress.next();
    var own = new OwnResults(workloads, others);
    view.learn(progress.evidence().and(own.evidence()));
    var calls =
        new DependencyMap(view, plan.verify(), progress.surveyed(), own.calls()).of(workloads);
    var warnings = new ArrayList<>(planner.slips(plan, calls, progress.surveyed()));
    warnings.addAll(progress.plan().warnings());
    var exemptions = Exemptions.unscoped(spec.exceptions(), now);
    var report =
        new Auditor(Rules.all(), memory, StatusSize.MOST_WHAT_IFS).audit(view, scope, exemptions);

    var old = AuditStatus.of(audit);
    var unverified =
        spec.verify() == null
            ? Optional.<String>empty()
            : planner.missingOptIn().or(() -> refusal(owned));
    var nextRun = nextRun(spec, now);
    var status =
        StatusSize.fit(
            AuditStatusBuilder.builder()
                .observedGeneration(audit.getMetadata().getGeneration())
                .conditions(
                    conditions(writer(audit, now), report, spec.threshold(), view, unverified))
                .lastRunTime(old.lastRunTime())
                .nextRunTime(nextRun.orElse(null))
                .summary(report.summary())
                .findings(report.findings())
                .ledger(report.ledger())
                .whatIf(report.whatIf())
                .matrix(own.addTo(progress.matrix()))
                .dependencies(calls)
                .plan(spec.verify() == null ? null : progress.plan().withWarnings(warnings))
                .exceptions(report.exceptions())
                .notSeen(inventory.notSeen())
                .build(),
            report.furtherWhatIfs());
    return new AuditDecision(
        status.equals(old) ? old : status.withLastRunTime(now.truncatedTo(ChronoUnit.SECONDS)),
        next instanceof Next.Start(var experiment) ? Optional.of(experiment) : Optional.empty(),
        spec.verify() == null || planner.seesTargets() ? progress.unplanned() : List.of(),
        Stream.of(
                nextRun,
                exemptions.nextExpiry(),
                Optional.ofNullable(next instanceof Next.Wait(var until) ? until : null))
            .flatMap(Optional::stream)
            .min(Comparator.naturalOrder()));
  }

  private static List<Condition> conditions(
      Condition.Writer writer,
      AuditReport report,
      Severity failOn,
      ClusterView view,
      Optional<String> unverified) {
    int failing = report.summary().atLeast(failOn);
    if (failing > 0) {
      var worst = report.findings().getFirst();
      return writer.accepted(
          Condition.FALSE,
          "FindingsAtThreshold",
          "%s at or above %s; start with %s on %s: %s"
              .formatted(
                  count(failing, "finding"),
                  failOn,
                  worst.check(),
                  worst.resource(),
                  worst.evidence()));
    }
    if (!view.seesWorkloads()) {
      return writer.accepted(
          Condition.UNKNOWN,
          "WorkloadsNotSeen",
          "The operator cannot list every kind of workload; check its rights to those in"
              + " status.notSeen, and its log.");
    }
    if (report.summary().workloads() == 0) {
      return writer.accepted(
          Condition.UNKNOWN,
          "NothingInScope",
          "No workload is in scope; check the namespace and the selectors.");
    }
    if (unverified.isPresent()) {
      return writer.accepted(
          Condition.UNKNOWN,
          "NotVerified",
          "No finding is at or above %s, but spec.verify cannot run. %s"
              .formatted(failOn, unverified.get()));
    }
    return writer.accepted(
        Condition.TRUE,
        "NoFindingsAtThreshold",
        "No finding is at or above %s, of %d in %s."
            .formatted(
                failOn, report.summary().total(), count(report.summary().workloads(), "workload")));
  }

  /** The reason, if every experiment that has a verdict was refused. */
  private static Optional<String> refusal(Collection<ResilienceExperiment> owned) {
    var runs =
        owned.stream()
            .sorted(Comparator.comparing(experiment -> experiment.getMetadata().getName()))
            .flatMap(experiment -> Stream.ofNullable(ExperimentStatus.of(experiment).run()))
            .toList();
    return runs.stream().allMatch(run -> run.verdict() == Verdict.Refused)
        ? runs.stream().findFirst().map(Run::message)
        : Optional.empty();
  }

  private static Optional<Instant> nextRun(AuditSpec spec, Instant now) {
    return Optional.ofNullable(spec.schedule())
        .map(schedule -> Timetable.of(schedule).nextAfter(now));
  }

  private static AuditStatus stalled(
      ReliabilityAudit audit, Instant now, String reason, String message) {
    return AuditStatus.NONE
        .withObservedGeneration(audit.getMetadata().getGeneration())
        .withConditions(writer(audit, now).stalled(reason, message));
  }

  private static Condition.Writer writer(ReliabilityAudit audit, Instant now) {
    return new Condition.Writer(
        AuditStatus.of(audit).conditions(), audit.getMetadata().getGeneration(), now);
  }
}
