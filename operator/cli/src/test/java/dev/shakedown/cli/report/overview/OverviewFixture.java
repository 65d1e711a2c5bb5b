package dev.shakedown.cli.report.overview;

import dev.shakedown.api.Names;
import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.api.audit.Severity;
import dev.shakedown.api.audit.Summary;
import dev.shakedown.api.experiment.ExperimentSpecBuilder;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.PastProbe;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.run.history.RunHistory;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Audits and experiments that a test adds to, and their overview. */
abstract class OverviewFixture {
  static final Instant NOW = Instant.parse("2026-06-30T12:00:00Z");

  final List<ReliabilityAudit> audits = new ArrayList<>();
  final List<ResilienceExperiment> experiments = new ArrayList<>();

  Overview overview(String since) {
    return Overview.of(
        audits, experiments.stream().map(TrackRecord::of).toList(), ReportPeriod.since(since, NOW));
  }

  List<String> worse(String since) {
    return overview(since).worse().stream().map(Scenario::detail).toList();
  }

  static PastRun run(int daysAgo, Verdict verdict, int version) {
    Instant at = NOW.minus(Duration.ofDays(daysAgo));
    return new PastRun(
            "id", verdict, "Reason", "It lost 7 requests; add a preStop sleep.", null, at, at, "2s")
        .withImages(List.of("shop/web:" + version, "mesh/proxy:1"))
        .withRevision("r" + version)
        .withProbes(List.of(new PastProbe("cart", 100, 0, "30ms", null, null)));
  }

  ResilienceExperiment experiment(String name, String fault, int limit, PastRun... runs) {
    var experiment = new ResilienceExperiment();
    experiment.setMetadata(new ObjectMetaBuilder().withNamespace("shop").withName(name).build());
    experiment.setSpec(
        ExperimentSpecBuilder.builder().target(Target.of("Deployment", name)).build());
    var status = ExperimentStatus.NONE.withFault(fault);
    for (PastRun run : runs) {
      status = RunHistory.add(status, run, limit);
    }
    experiment.setStatus(status);
    experiments.add(experiment);
    return experiment;
  }

  static void written(ResilienceExperiment experiment) {
    experiment.getMetadata().setLabels(Map.of(Names.WRITTEN_BY_AUDIT_LABEL, "true"));
  }

  ReliabilityAudit audit(List<Finding> findings) {
    var audit = new ReliabilityAudit();
    audit.setMetadata(new ObjectMetaBuilder().withNamespace("shop").withName("shop").build());
    audit.setStatus(
        AuditStatus.NONE
            .withFindings(findings)
            .withSummary(new Summary(1, findings.size(), 0, 0, 0, 0, 0, List.of())));
    audits.add(audit);
    return audit;
  }

  static Finding finding(String check, Severity severity, Finding.Basis basis, String name) {
    String evidence =
        basis == Finding.Basis.Forced ? "It lost 7 (experiment %s).".formatted(name) : "It is so.";
    return new Finding(
        check,
        severity,
        Finding.Nature.Defect,
        basis,
        workload(name),
        null,
        evidence,
        "A pod stops.",
        "Requests fail.",
        new Finding.Fix("Mend " + check + ".", null, null));
  }

  static ResourceRef workload(String name) {
    return new ResourceRef("Deployment", "shop", name);
  }
}
