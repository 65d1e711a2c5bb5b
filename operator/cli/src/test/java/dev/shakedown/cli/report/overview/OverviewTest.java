package dev.shakedown.cli.report.overview;

import static dev.shakedown.api.experiment.Verdict.Failed;
import static dev.shakedown.api.experiment.Verdict.Passed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.shakedown.api.Names;
import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.api.audit.Severity;
import dev.shakedown.api.audit.Summary;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.audit.WhatIf;
import dev.shakedown.api.experiment.ExperimentSpecBuilder;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.PastProbe;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.cli.report.overview.Scenario.Standing;
import dev.shakedown.core.run.history.RunHistory;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OverviewTest {
  private static final Instant NOW = Instant.parse("2026-06-30T12:00:00Z");

  private final List<ReliabilityAudit> audits = new ArrayList<>();
  private final List<ResilienceExperiment> experiments = new ArrayList<>();

  @ParameterizedTest
  @EnumSource(names = {"Failed", "Inconclusive", "Refused"})
  void aFailureLeadsTheReportUntilARunPassesHoweverCleanTheAudit(Verdict later) {
    audit(List.of());
    experiment("web", "podKill", 1, run(200, Failed, 1), run(1, later, 1));

    var overview = overview("90d");

    assertThat(overview.tone()).isEqualTo(Overview.Tone.bad);
    assertThat(overview.headline()).isEqualTo("1 of 1 scenario failed, in 1 workload.");
    assertThat(overview.priorities())
        .extracting(Priority::subject, Priority::action)
        .containsExactly(tuple("web", "Add a preStop sleep."));
  }

  @Test
  void aFailureThatWasMendedStaysInTheHeadlineOfItsPeriod() {
    experiment("web", "podKill", 10, run(20, Failed, 1), run(1, Passed, 2));

    assertThat(overview("90d"))
        .extracting(Overview::headline, Overview::tone)
        .containsExactly("1 of 1 scenario is proven, after 1 failed run.", Overview.Tone.warn);
    assertThat(overview("7d"))
        .extracting(Overview::headline, Overview::tone)
        .containsExactly("1 of 1 scenario is proven.", Overview.Tone.good);
    assertThat(overview("2h").headline()).isEqualTo("Nothing is proven in this period.");
  }

  @Test
  void aRegressionNamesItsFirstImageLongAfterHistoryHasLostThatRun() {
    experiment(
        "web",
        "podKill",
        1,
        run(30, Passed, 1),
        run(20, Failed, 2),
        run(10, Failed, 3),
        run(1, Failed, 4));

    assertThat(worse("90d"))
        .containsExactly("Failing since 10 Jun 2026, with image shop/web:2 (before: 1).");
    assertThat(overview("90d").runs().outcomes()).isEqualTo("4 runs: 1 passed, 3 failed");
    assertThat(overview("15d").runs().outcomes()).isEqualTo("2 runs: 2 failed");
    assertThat(worse("15d")).isEmpty();
  }

  @Test
  void anImageThatDidNotChangeIsNotBlamed() {
    experiment("web", "podKill", 10, run(2, Passed, 1), run(1, Failed, 1));

    assertThat(worse("90d"))
        .singleElement()
        .asString()
        .contains("no change of its image shop/web:1");
  }

  @Test
  void aHarsherExperimentThatFailsIsNoRegression() {
    experiment(
        "web",
        "latency",
        10,
        run(2, Passed, 1).withTrial("mild"),
        run(1, Failed, 2).withTrial("harsh"));

    assertThat(worse("90d")).isEmpty();
    assertThat(overview("90d").with(Standing.Failed)).hasSize(1);
  }

  @Test
  void aFigureGotWorseOnlyIfItDoubledAndMoreThanChanceExplainsIt() {
    experiment(
        "slow",
        "podKill",
        10,
        run(3, Passed, 1),
        run(2, Passed, 1),
        run(1, Passed, 2).withRecoveryTime("20s"));
    experiment(
        "blip",
        "podKill",
        10,
        run(3, Passed, 1),
        run(2, Passed, 1),
        run(1, Passed, 1).withRecoveryTime("20s"));
    experiment(
        "noise",
        "podKill",
        10,
        run(3, Passed, 1),
        run(2, Passed, 1),
        run(1, Passed, 2).withRecoveryTime("5s"));
    experiment(
        "margin",
        "latency",
        10,
        run(2, Passed, 1).withHolds("900ms"),
        run(1, Passed, 2).withHolds("300ms"));
    var late = List.of(new PastProbe("cart", 100, 0, "400ms", null, null));
    experiment(
        "p99",
        "podKill",
        10,
        run(3, Passed, 1),
        run(2, Passed, 1),
        run(1, Passed, 2).withProbes(late));

    assertThat(worse("90d"))
        .containsExactly(
            "Recovery has taken 20s, up from 2s, since 29 Jun 2026, with image shop/web:2 (before:"
                + " 1).",
            "It has held up to 300ms, down from 900ms, since 29 Jun 2026, with image shop/web:2"
                + " (before: 1).",
            "The p99 of probe cart has been 400ms, up from 30ms, since 29 Jun 2026, with image"
                + " shop/web:2 (before: 1).");
  }

  @Test
  void learningThatACallIsHardIsNoFailureButStayingDownIs() {
    written(experiment("web", "partition", 10, run(1, Failed, 1)));

    assertThat(overview("90d").scenarios()).isEmpty();
    assertThat(overview("90d").runs().outcomes()).isEqualTo("1 run: 1 measured a call");

    experiment("own", "partition", 10, run(1, Failed, 1));
    written(
        experiment(
            "pool", "connectionReset", 10, run(1, Failed, 1).withOutcome(Outcome.NoRecovery)));

    assertThat(overview("90d").with(Standing.Failed))
        .extracting(Scenario::workload)
        .containsExactly("own", "pool");
  }

  @Test
  void theHistoryOfAnEarlierReleaseCounts() {
    var experiment = experiment("web", "podKill", 10);
    var at = NOW.minusSeconds(60);
    experiment.setStatus(
        experiment
            .getStatus()
            .withHistory(
                List.of(
                    new PastRun("b", Failed, "NoRecovery", "Down.", null, at, at, null),
                    new PastRun("a", Passed, "Held", "Fine.", null, at, at, "2s"))));

    assertThat(overview("90d").runs().outcomes()).isEqualTo("2 runs: 1 passed, 1 failed");
    assertThat(worse("90d"))
        .containsExactly("Failing since 30 Jun 2026, with an image that was not recorded.");
  }

  @Test
  void whatHappenedIsFixedBeforeWhatIsInferredAndEachFixCountsOnce() {
    experiment("cart", "podKill", 10, run(1, Failed, 1));
    experiment("web", "podKill", 10, run(2, Passed, 1), run(1, Failed, 2));
    audit(
        List.of(
            finding("pdb/blocks", Severity.High, Finding.Basis.Inferred, "db"),
            finding("pdb/blocks", Severity.High, Finding.Basis.Inferred, "queue"),
            finding("shutdown/no-drain-delay", Severity.High, Finding.Basis.Forced, "cart"),
            finding("pdb/missing", Severity.Medium, Finding.Basis.Inferred, "web")));

    var overview = overview("90d");

    assertThat(overview.priorities())
        .extracting(it -> it.subject() + ": " + it.action())
        .containsExactly(
            "web: Add a preStop sleep.",
            "cart: Mend shutdown/no-drain-delay.",
            "db: Mend pdb/blocks.");
    assertThat(overview.with(Standing.Failed))
        .extracting(Scenario::workload)
        .containsExactly("cart", "web");
  }

  @Test
  void aTeamsOwnKillAndTheAuditsAreOneScenarioAndOneFix() {
    experiment("cart", "podKill", 10, run(1, Failed, 1));
    experiment("web", "podKill", 10, run(1, Failed, 2));
    experiment("web", "podKill", 10, run(2, Passed, 1), run(1, Failed, 2))
        .getMetadata()
        .setName("ours");
    audit(
        List.of(
            finding("shutdown/no-drain-delay", Severity.High, Finding.Basis.Forced, "cart"),
            finding("shutdown/no-drain-delay", Severity.High, Finding.Basis.Forced, "web")));

    var overview = overview("90d");

    assertThat(overview.headline()).isEqualTo("2 of 2 scenarios failed, in 2 workloads.");
    assertThat(overview.scenarios().getLast().detail()).endsWith("See also shop/ours.");
    assertThat(overview.priorities())
        .extracting(Priority::subject, Priority::because)
        .containsExactly(tuple("web", "It lost 7 (experiment web). Also in cart."));
  }

  @Test
  void failuresWithTheSameAdviceTakeOnePlace() {
    experiment("cart", "podKill", 10, run(1, Failed, 1));
    experiment("web", "podKill", 10, run(2, Passed, 1), run(1, Failed, 2));
    experiment("db", "freeze", 10, run(1, Failed, 1).withMessage("It hung."));

    assertThat(overview("90d").priorities())
        .extracting(it -> String.join(" ", it.subject(), it.action(), it.because()))
        .containsExactly(
            "web Add a preStop sleep. It lost 7 requests. Also in cart.",
            "db Find out why it fails when a pod hangs. It hung.");
  }

  @Test
  void aPassOnAnEarlierRevisionAndAWorkloadThatNothingTriedAreUntried() {
    experiment("web", "podKill", 10, run(1, Passed, 1));
    var audit = audit(List.of());
    audit.setStatus(
        audit
            .getStatus()
            .withMatrix(
                List.of(
                    new MatrixCell(
                        workload("web"),
                        Verify.Fault.podKill,
                        MatrixCell.State.Stale,
                        "Old.",
                        "web")))
            .withWhatIf(
                List.of(
                    new WhatIf(workload("web"), 2, List.of()),
                    new WhatIf(workload("db"), 1, List.of()))));

    assertThat(overview("90d").scenarios())
        .extracting(it -> it.standing() + " " + it.title())
        .containsExactly("Untried db under any fault", "Untried web when a pod is killed");
  }

  private Overview overview(String since) {
    return Overview.of(
        audits, experiments.stream().map(TrackRecord::of).toList(), ReportPeriod.since(since, NOW));
  }

  private List<String> worse(String since) {
    return overview(since).worse().stream().map(Scenario::detail).toList();
  }

  private static PastRun run(int daysAgo, Verdict verdict, int version) {
    Instant at = NOW.minus(Duration.ofDays(daysAgo));
    return new PastRun(
            "id", verdict, "Reason", "It lost 7 requests; add a preStop sleep.", null, at, at, "2s")
        .withImages(List.of("shop/web:" + version, "mesh/proxy:1"))
        .withRevision("r" + version)
        .withProbes(List.of(new PastProbe("cart", 100, 0, "30ms", null, null)));
  }

  private ResilienceExperiment experiment(String name, String fault, int limit, PastRun... runs) {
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

  private static void written(ResilienceExperiment experiment) {
    experiment.getMetadata().setLabels(Map.of(Names.WRITTEN_BY_AUDIT_LABEL, "true"));
  }

  private ReliabilityAudit audit(List<Finding> findings) {
    var audit = new ReliabilityAudit();
    audit.setMetadata(new ObjectMetaBuilder().withNamespace("shop").withName("shop").build());
    audit.setStatus(
        AuditStatus.NONE
            .withFindings(findings)
            .withSummary(new Summary(1, findings.size(), 0, 0, 0, 0, 0, List.of())));
    audits.add(audit);
    return audit;
  }

  private static Finding finding(
      String check, Severity severity, Finding.Basis basis, String name) {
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

  private static ResourceRef workload(String name) {
    return new ResourceRef("Deployment", "shop", name);
  }
}
