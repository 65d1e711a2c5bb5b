package dev.shakedown.cli.report.overview;

import static dev.shakedown.api.experiment.Verdict.Failed;
import static dev.shakedown.api.experiment.Verdict.Passed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.audit.Severity;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.audit.WhatIf;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.PastProbe;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.cli.report.overview.Scenario.Standing;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OverviewTest extends OverviewFixture {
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
    assertThat(overview("90d").runs().outcomes()).isEqualTo("1 run: 1 made for the map");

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
  void twoFindingsOfOneScenarioBothShow() {
    Finding first = finding("a/one", Severity.High, Finding.Basis.Forced, "web");
    Finding second =
        new Finding(
            "a/two",
            first.severity(),
            first.nature(),
            first.basis(),
            first.resource(),
            null,
            "It hung.",
            "A pod stops, and nobody sees it.",
            first.impact(),
            first.fix());
    audit(List.of(first, second));

    assertThat(overview("90d").scenarios())
        .extracting(Scenario::title, Scenario::detail)
        .containsExactly(tuple("web when a pod stops", "It lost 7 (experiment web). It hung."));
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
}
