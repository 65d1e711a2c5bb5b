package dev.shakedown.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import org.junit.jupiter.api.Test;

/** Several faults in one run. */
@EndToEnd
@NeedsRoot
class AlsoIT {
  @Test
  void aHaltWithdrawsEveryFaultAndOneThatWasNotDueNeverComes(TestNamespace ns) {
    ns.deploy(
        Faults.server("web"), Faults.server("peer"), Faults.server("db"), Workload.inert("idle"));
    var web = Faults.only(ns, "web");
    var db = Faults.only(ns, "db");
    var before = Faults.tablesAndQdiscs(web);
    var idle = ns.pods("idle");
    var experiment =
        Faults.onWeb(
            ns,
            "three",
            "partition: {}",
            Experiment.ENDLESS,
            Faults.WATCH_PEER,
            """
            also:
              - {after: 1s, target: {workload: {kind: Deployment, name: db}}, fault: {networkPolicy: {}}}
              - {after: 9m, target: {workload: {kind: Deployment, name: idle}}, fault: {podKill: {}}}
            """);
    experiment.await(
        it -> it.run().verdict() != null || it.run().also().getFirst().injectedAt() != null);
    Await.until(
        "both faults to be felt",
        () -> !Faults.fetches(web, "peer") && !Faults.fetches(db, "peer"));

    var run = Faults.halt(experiment);

    assertThat(Faults.tablesAndQdiscs(web)).isEqualTo(before);
    assertThat(Faults.labelledPods(ns)).isEmpty();
    Await.until("normal traffic", () -> Faults.fetches(web, "peer") && Faults.fetches(db, "peer"));
    assertThat(run.also().getLast().injectedAt()).isNull();
    assertThat(ns.pods("idle")).containsExactlyInAnyOrderElementsOf(idle);
  }

  @Test
  void theLimitsCountTheVictimsOfAllFaultsTogether(TestNamespace ns) {
    ns.deploy(Workload.inert("web").replicas(4), Workload.inert("db").replicas(4));
    var experiment =
        Experiment.apply(
            ns,
            "two",
            Experiment.podKillOf("web"),
            Experiment.BRIEF,
            "also: [{after: 1s, target: {workload: {kind: Deployment, name: db}}, fault: {podKill:"
                + " {}}}]",
            "blastRadius: {maxPods: 1}");
    var refused = experiment.awaitRun(1);
    assertThat(refused.verdict()).as(refused.message()).isEqualTo(Verdict.Refused);
    assertThat(refused.message()).contains("maxPods");

    experiment.patchSpec("{\"blastRadius\": {\"maxPods\": 2}}");
    experiment.runAgain();

    var run = experiment.expect(2, Verdict.Passed, "Recovered");
    assertThat(run.victims()).hasSize(2);
    assertThat(run.also().getFirst().proof().proven()).isTrue();
  }
}
