package dev.shakedown.cli.report.overview;

import static dev.shakedown.api.experiment.Verdict.Failed;
import static dev.shakedown.api.experiment.Verdict.Passed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.Severity;
import dev.shakedown.cli.report.overview.Scenario.Standing;
import java.util.List;
import org.junit.jupiter.api.Test;

class PrioritiesTest extends OverviewFixture {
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
}
