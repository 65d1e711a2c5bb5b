package dev.shakedown.e2e.drills;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.TestNamespace;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The game day in experiments/game-day, with shorter times. */
@EndToEnd
@NeedsRoot
class GameDayIT {
  private static final String FIRST = "lagging-database";
  private static final String SECOND = "failover-with-slow-prices";
  private static final String THIRD = "lose-a-pod";

  @Test
  void stopsAtTheFailingStepOnTheNaiveShopAndHoldsOthersBackUntilItHeals(TestNamespace ns) {
    DrillShop.deploy(ns, "orders", "naive", UnaryOperator.identity());

    ns.apply(gameDay().replace("within: 30s", "within: 8s"));

    new Experiment(ns, FIRST).expect(Verdict.Passed, "ExpectationsHeld");
    var second = new Experiment(ns, SECOND);
    Run failed = second.expect(Verdict.Failed, "NoRecovery");
    assertBothFaultsWereProven(failed);
    var third = new Experiment(ns, THIRD);
    third.await(it -> it.message().contains("the last run of step " + SECOND + " was Failed"));

    var other =
        Experiment.apply(
            ns,
            "other",
            "target: {workload: {kind: Deployment, name: prices}}",
            "fault: {observe: {}}",
            Experiment.BRIEF);
    other.await(it -> it.waiting().reason().equals("WaitingForRecovery"));
    var firstTry = second.await(it -> it.unrecovered().probedAt() != null).unrecovered().probedAt();
    second.await(it -> it.unrecovered().probedAt().isAfter(firstTry));
    assertThat(other.status().run())
        .as("a run, while all pods are ready and one is broken")
        .isNull();

    ns.kubectl("delete", "pod", failed.victims().getFirst().name()).orThrow();

    other.await(it -> it.run() != null);
    assertThat(second.status().unrecovered()).isNull();
    assertThat(third.status().run()).isNull();
  }

  @Test
  void finishesOnTheFixedShop(TestNamespace ns) {
    DrillShop.deploy(ns, "orders", "fixed", UnaryOperator.identity());

    ns.apply(gameDay());

    Run first = new Experiment(ns, FIRST).expect(Verdict.Passed, "ExpectationsHeld");
    Run second = new Experiment(ns, SECOND).expect(Verdict.Passed, "ExpectationsHeld");
    Run third = new Experiment(ns, THIRD).expect(Verdict.Passed, "ExpectationsHeld");
    assertBothFaultsWereProven(second);
    assertThat(
            List.of(first.finishedAt(), second.startedAt(), second.finishedAt(), third.startedAt()))
        .isSorted();
  }

  private static void assertBothFaultsWereProven(Run run) {
    assertThat(run.proof().proven()).as(run.proof().message()).isTrue();
    var further = run.also().getFirst();
    assertThat(further.proof().proven()).as(further.proof().message()).isTrue();
    assertThat(further.injectedAt()).isAfterOrEqualTo(run.injectedAt().plusSeconds(2));
  }

  private static String gameDay() {
    return Stream.of("1-" + FIRST, "2-" + SECOND, "3-" + THIRD)
        .map(step -> Checkout.read("experiments/game-day/" + step + ".yaml"))
        .collect(joining("---\n"))
        .replace("baseline: 10s", "baseline: 3s")
        .replace("duration: 20s", "duration: 6s");
  }
}
