package dev.shakedown.e2e.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.SearchResult;
import dev.shakedown.api.experiment.SearchResult.Result;
import dev.shakedown.api.experiment.SearchResult.Step;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.fault.network.BitRate;
import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Searches against an nginx that waits one second for its database. */
@EndToEnd
@NeedsRoot
class SearchIT {
  private static final long LIMIT_MILLIS = 1000;

  /** It allows for a few requests that a busy machine loses. Beyond the limit, all are lost. */
  static final String SPEC =
      """
      target: {workload: {kind: Deployment, name: web}}
      fault: {latency: {delay: 100ms, traffic: {peers: [{service: {name: db}}]}}}
      search: {upTo: 5s}
      baseline: 1s
      duration: 4s
      blastRadius: {minReady: 0, maxPercent: 100}
      probes:
        - name: cart
          http: {service: web, path: /cart, rate: 10, timeout: 3s}
          expect: {successPercent: 70}
      """;

  @Test
  void findsTheCallersTimeoutToWithinTenPercent(TestNamespace ns) {
    deploy(ns);

    String printed =
        ns.cluster()
            .command(Checkout.CLI, "run", "-", "-n", ns.name())
            .input(Experiment.manifest("margin", SPEC))
            .run()
            .orThrow();

    Run run = new Experiment(ns, "margin").expect(Verdict.Passed, "ExpectationsHeld");
    SearchResult found = run.search();
    long holds = Durations.parse(found.holds()).toMillis();
    long breaks = Durations.parse(found.breaks()).toMillis();
    assertThat(breaks).as(printed).isBetween(LIMIT_MILLIS * 9 / 10, LIMIT_MILLIS * 11 / 10);
    assertThat(holds).isLessThan(LIMIT_MILLIS).isGreaterThanOrEqualTo(breaks * 10 / 11);
    assertThat(found.steps()).hasSizeLessThanOrEqualTo(10);
    assertThat(run.probes().getFirst().during().requests())
        .isEqualTo(found.steps().getFirst().requests());
    assertThat(printed).containsPattern("1 +100ms +Held +\\d+ of \\d+");
    assertThat(printed)
        .contains("It holds at %s and breaks at %s".formatted(found.holds(), found.breaks()));
  }

  /** Twenty answers of 4 kB each second need some 700 kbit. For six seconds, a little less does. */
  @Test
  @Tag("soak")
  void findsTheRateThatAServiceNeeds(TestNamespace ns) {
    ns.deploy(
        Workload.nginx("web")
            .replicas(1)
            .networked()
            .env("SERVER", "location / { return 200 '%s'; }".formatted("x".repeat(4000))));

    Run run =
        Experiment.apply(
                ns,
                "margin",
                """
                target: {workload: {kind: Deployment, name: web}}
                fault: {bandwidth: {rate: 2Mbit}}
                search: {upTo: 50kbit}
                baseline: 1s
                duration: 6s
                blastRadius: {minReady: 0, maxPercent: 100}
                probes: [{name: page, http: {service: web, rate: 20, timeout: 1s}, expect: {successPercent: 80}}]
                """)
            .awaitRun(1);

    assertThat(BitRate.parse("breaks", run.search().breaks()).bitsPerSecond())
        .as(run.message())
        .isBetween(480_000L, 760_000L);
  }

  @Test
  void aHaltInALaterStepWithdrawsItAndKeepsWhatWasFound(TestNamespace ns) {
    deploy(ns);
    Experiment search = Experiment.apply(ns, "margin", SPEC);
    awaitSecondInjection(search);

    search.annotate("shakedown.dev/halt=now");

    Run run = search.expect(Verdict.Aborted, "Halted");
    assertThat(run.cleanAt()).as(run.message()).isNotNull();
    assertThat(run.search().holds()).isEqualTo("100ms");
    assertThat(run.search().breaks()).isNull();
    assertThat(run.search().steps())
        .extracting(Step::result)
        .containsExactly(Result.Held, Result.Inconclusive);
  }

  @Test
  void aFaultWithoutAStrengthIsStalled(TestNamespace ns) {
    Experiment search =
        Experiment.apply(ns, "margin", Experiment.podKillOf("web"), "search: {upTo: 5}");

    ExperimentStatus status = search.await(it -> it.observedGeneration() > 0);

    assertThat(Fixtures.condition(status, "Stalled")).isEqualTo("True");
    assertThat(status.message()).contains("fault.podKill has none");
    assertThat(status.run()).isNull();
  }

  static void awaitSecondInjection(Experiment search) {
    ExperimentStatus status =
        search.await(
            it ->
                it.phase() == Phase.Finished
                    || (it.phase() == Phase.Injecting && it.run().search().steps().size() == 2));
    assertThat(status.phase()).as(status.message()).isEqualTo(Phase.Injecting);
  }

  static void deploy(TestNamespace ns) {
    ns.deploy(Workload.nginx("db").replicas(1).networkedSingleStack());
    ns.deploy(
        Workload.nginx("web")
            .replicas(1)
            .networked()
            .env(
                "SERVER",
                "location / { return 200; } location /cart { proxy_pass http://db:8080;"
                    + " proxy_connect_timeout 1s; proxy_read_timeout 1s; }"));
  }
}
