package dev.shakedown.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import org.junit.jupiter.api.Test;

/** Faults that only some packets feel: the large ones, the many, or those of one family. */
@EndToEnd
@NeedsRoot
class PacketSizeFaultsIT {
  @Test
  void underABlackHoleSmallRequestsPassAndLargeOnesHang(TestNamespace ns) {
    ns.deploy(withLargePage());

    var run =
        Faults.onWeb(
                ns,
                "mtu",
                "mtuBlackHole: {size: 1200}",
                "baseline: 2s\nduration: 7s",
                """
                probes:
                  - {name: small, http: {service: web, rate: 5, timeout: 4s}}
                  - {name: large, http: {service: web, path: /large, rate: 5, timeout: 4s}, abort: {successPercent: 0}}
                """)
            .expect(Verdict.Failed, "ExpectationBroken");

    var small = run.probes().getFirst().during();
    assertThat(small.requests()).isGreaterThan(20);
    assertThat(small.failed()).isZero();
    assertThat(run.probes().getLast().during().failures()).containsOnlyKeys("timeout");
    assertThat(run.proof().counters().get("packetsDropped")).isPositive();
  }

  @Test
  void theProofOfABandwidthLimitHasTheRateThatGotThrough(TestNamespace ns) {
    ns.deploy(withLargePage());
    var probe =
        "probes: [{name: large, http: {service: web, path: /large, rate: 5, timeout: 30s}}]";
    var experiment = Faults.onWeb(ns, "thin", "bandwidth: {rate: 20kB}", Experiment.ENDLESS, probe);
    experiment.await(it -> it.run().proof().counters().get("packetsSlowed") > 50);

    var proof = Faults.halt(experiment).proof();

    // InjectorBench holds it to 5%, on a machine with nothing else to do.
    assertThat(proof.counters().get("bitsPerSecond"))
        .as(proof.message())
        .isBetween(80_000L, 162_000L);
    assertThat(proof.measuredRate()).endsWith("kbit");
  }

  @Test
  void aFaultOnIpv6LeavesIpv4Alone(TestNamespace ns) {
    var web = Faults.deployWebAndPeer(ns);
    var peer = Faults.only(ns, "peer");
    var ipv4 = web.getStatus().getPodIPs().getFirst().getIp();
    var ipv6 = web.getStatus().getPodIPs().getLast().getIp();
    assertThat(ipv6).contains(":");
    Await.until("IPv6 to work", () -> Faults.fetches(peer, ipv6));
    var probe = "probes: [{name: web, http: {service: web, family: IPv4, rate: 10, timeout: 5s}}]";

    var experiment =
        Faults.onWeb(ns, "six", "partition: {traffic: {family: IPv6}}", Experiment.ENDLESS, probe);

    experiment.awaitPhase(Phase.Injecting);
    Await.until("IPv6 to stop", () -> !Faults.fetches(peer, ipv6));
    Await.until("IPv4 to answer", () -> Faults.fetches(peer, ipv4));
    experiment.await(it -> it.run().probes().getFirst().during().requests() > 60);
    var run = Faults.halt(experiment);
    assertThat(run.proof().proven()).isTrue();
    assertThat(run.probes().getFirst().during().failed()).isZero();
  }

  private static Workload withLargePage() {
    return Faults.server("web")
        .env(
            "SERVER",
            "location / { return 200 ok; } location /large { return 200 %s; }"
                .formatted("x".repeat(4000)));
  }
}
