package dev.shakedown.e2e.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Day;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsSandbox;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import org.junit.jupiter.api.Test;

@EndToEnd
@NeedsSandbox
class ReportIT {
  /** This release stops serving while the Service still sends it requests. */
  private static final String CARELESS_RELEASE =
      """
      [{"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": "shop/web:2"},
       {"op": "remove", "path": "/spec/template/spec/containers/0/lifecycle"}]
      """;

  @Test
  void aRegressionNamesItsImageAfterHistoryHasDroppedTheLastPass(TestNamespace namespace) {
    namespace.deploy(
        Workload.nginx("web")
            .replicas(2)
            .drainSeconds(4)
            .container(it -> it.setImage("shop/web:1")));
    var experiment =
        Experiment.apply(
            namespace,
            "ours",
            Experiment.podKillOf("web"),
            "baseline: 2s\nduration: 3s\nhistoryLimit: 1",
            "probes: [{name: home, http: {service: web, rate: 50, timeout: 5s}}]");
    var passed = experiment.expect(Verdict.Passed, "ExpectationsHeld");

    namespace.kubectl("patch", "deployment/web", "--type=json", "-p", CARELESS_RELEASE).orThrow();
    namespace.kubectl("rollout", "status", "deployment/web", "--timeout=2m").orThrow();
    Await.until("the old pods to go", () -> namespace.pods("web"), pods -> pods.size() == 2);
    namespace.awaitServing("web", 2);
    experiment.runAgain();
    var failed = experiment.expect(2, Verdict.Failed, "ExpectationBroken");

    var status = experiment.status();
    long lost = failed.probes().getFirst().during().failed();
    assertThat(status.history()).hasSize(1);
    var entry = status.history().getFirst();
    assertThat(entry.victims()).containsExactly(failed.victims().getFirst().name());
    assertThat(entry.images()).containsExactly("shop/web:2");
    assertThat(entry.revision()).isNotNull().isNotEqualTo(passed.revision());
    assertThat(entry.probes().getFirst().failed()).isEqualTo(lost);
    assertThat(status.days().stream().mapToLong(Day::runs).sum()).isEqualTo(2);
    assertThat(Audits.cli(namespace, "report", "--since", "90d").run().orThrow())
        .containsSubsequence(
            "1 of 1 scenario failed",
            "Got worse",
            "with image shop/web:2 (before: 1)",
            "Fix first",
            "add a preStop sleep",
            "2 runs: 1 passed, 1 failed. The probes lost %d of".formatted(lost));
  }
}
