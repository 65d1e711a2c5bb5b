package dev.shakedown.e2e.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.SearchResult.Result;
import dev.shakedown.api.experiment.SearchResult.Step;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.DisturbsOperator;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.TestNamespace;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@DisturbsOperator
@NeedsRoot
@Tag("soak")
class SearchRestartIT {
  @Test
  void aCrashInALaterStepEndsTheSearchAndKeepsTheVerdictOfTheOwnValue(
      TestNamespace ns, Operator operator) {
    SearchIT.deploy(ns);
    Experiment search = Experiment.apply(ns, "margin", SearchIT.SPEC);
    SearchIT.awaitSecondInjection(search);

    operator.killAndRestart();

    Run run = search.expect(Verdict.Passed, "ExpectationsHeld");
    assertThat(run.search().steps())
        .extracting(Step::result)
        .containsExactly(Result.Held, Result.Inconclusive);
    assertThat(run.search().holds()).isEqualTo("100ms");
    assertThat(run.message()).contains("The search ended early");
  }
}
