package dev.shakedown.e2e.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.Http;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import org.junit.jupiter.api.Test;

/** A network fault passes only when a probe was seen to cross it, and the victim came through. */
@EndToEnd
@NeedsRoot
class NetworkVerdictIT {
  private static final String TO_DB = "traffic: {peers: [{service: {name: db}}]}";
  private static final String TIMES = "baseline: 2s\nduration: 4s";

  @Test
  void theDerivedProbeMustCrossTheFaultAndThenNamesTheCause(TestNamespace ns) {
    deploy(ns, web().replicas(2));
    var cut = on(ns, "web", "partition: {" + TO_DB + "}", TIMES);
    Await.until(
        "real traffic to last the run",
        () ->
            Http.get(ns.url("web", "/cart")).status() > 0 && cut.status().run().verdict() != null);

    Run missed = cut.expect(Verdict.Inconclusive, "ProbeMissedFault");
    ns.kubectl("annotate", "service", "web", "shakedown.dev/probe-path=/cart").orThrow();
    cut.runAgain();
    // One pod of two sits on the default abort line.
    Run met = cut.expect(2, Verdict.Failed, "ExpectationBroken");

    assertThat(missed.probes().getFirst().metFault()).isFalse();
    assertThat(met.probes().getFirst().metFault()).isTrue();
    assertThat(met.message()).contains("HTTP 504", "needs the traffic that was cut");
  }

  @Test
  void aDelayPassesWithinTheCallersTimeoutAndNamesItBeyond(TestNamespace ns) {
    deploy(ns, web().replicas(1));
    ns.kubectl("annotate", "service", "web", "shakedown.dev/probe-path=/cart").orThrow();

    var delay = on(ns, "web", "latency: {delay: 100ms, " + TO_DB + "}", TIMES);
    assertThat(delay.expect(Verdict.Passed, "ExpectationsHeld").probes().getFirst().metFault())
        .isTrue();
    delay.patchSpec("{\"duration\": \"1m\", \"fault\": {\"latency\": {\"delay\": \"1500ms\"}}}");

    assertThat(delay.expect(2, Verdict.Aborted, "ProbeAbort").message())
        .contains("HTTP 504", "gives up on a delay of 1.5s");
  }

  @Test
  void aWorkerThatNothingWatchesIsInconclusive(TestNamespace ns) {
    deploy(
        ns,
        Workload.running(
                "worker",
                "bash",
                "-c",
                "while sleep 0.3; do timeout 1 bash -c ': </dev/tcp/db/8080'; done")
            .replicas(1)
            .networked());

    Run run =
        on(ns, "worker", "partition: {" + TO_DB + "}", TIMES)
            .expect(Verdict.Inconclusive, "NoProbe");

    assertThat(run.message()).contains("spec.probes");
  }

  @Test
  void aVictimThatItsLivenessProbeRestartsFails(TestNamespace ns) {
    var liveness =
        new ProbeBuilder()
            .withNewHttpGet()
            .withPath("/cart")
            .withNewPort(8080)
            .endHttpGet()
            .withPeriodSeconds(1)
            .withTimeoutSeconds(5)
            .withFailureThreshold(2)
            .build();
    deploy(ns, web().replicas(1).container(it -> it.setLivenessProbe(liveness)));

    Run run =
        on(
                ns,
                "web",
                "connectionReset: {" + TO_DB + "}",
                "baseline: 1s\nduration: 5s",
                "probes: [{name: db, http: {service: db}}]")
            .expect(Verdict.Failed, "VictimRestarted");

    assertThat(run.victims().getFirst().restarts()).isPositive();
    assertThat(run.message()).contains("liveness probe");
  }

  @Test
  void requestsThatOutwaitAPartitionProveNothing(TestNamespace ns) {
    ns.deploy(Workload.nginx("web").replicas(1).networked());

    on(
            ns,
            "web",
            "partition: {}",
            "baseline: 2s\nduration: 3s",
            "probes: [{name: page, http: {service: web, timeout: 30s}}]")
        .expect(Verdict.Inconclusive, "FaultOutwaited");
  }

  /** Its readiness path answers by itself. Its /cart needs db, and waits a second for it. */
  private static Workload web() {
    return Workload.nginx("web")
        .networked()
        .env(
            "SERVER",
            "location / { return 200; } location /cart { proxy_pass http://db:8080;"
                + " proxy_connect_timeout 1s; proxy_read_timeout 1s; }");
  }

  private static void deploy(TestNamespace ns, Workload caller) {
    ns.deploy(Workload.nginx("db").replicas(1).networkedSingleStack());
    ns.deploy(caller);
  }

  private static Experiment on(TestNamespace ns, String app, String fault, String... more) {
    return Experiment.apply(
        ns,
        "try",
        "target: {workload: {kind: Deployment, name: %s}}\nfault: {%s}".formatted(app, fault),
        "blastRadius: {minReady: 0, maxPercent: 100}",
        String.join("\n", more));
  }
}
