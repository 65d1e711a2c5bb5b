package dev.shakedown.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Command;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.Pods;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** {@code requests} between a real etcd and its own client, which speak Go's gRPC. */
@EndToEnd
@NeedsRoot
class RequestFaultsIT {
  private static final String PUT = "match: {path: /etcdserverpb.KV/Put}";

  @Test
  void aVictimsGrpcCallsToAPeerGetTheStatusAndItsStreamsGoOn(TestNamespace ns) {
    ns.deploy(etcd("peer"));
    var watch = "exec etcdctl --endpoints=http://$PEER_SERVICE_HOST:2379 watch --rev=1 key";
    ns.deploy(Workload.running("web", "bash", "-c", watch).replicas(1).networked());
    var web = Faults.only(ns, "web");
    var peer = Faults.only(ns, "peer");
    var before = Faults.tablesAndQdiscs(web);
    putAndSee("before", peer, web);
    var fault =
        "requests: {peer: {service: {name: peer}}, %s, respond: {percent: 100, grpcStatus:"
            + " DATA_LOSS}}";
    var probe = "probes: [{name: peer, grpc: {service: peer, port: 2379, rate: 5}}]";

    var experiment = Faults.onWeb(ns, "calls", fault.formatted(PUT), Experiment.ENDLESS, probe);

    experiment.awaitPhase(Phase.Injecting);
    Await.until(
        "the injected status",
        () -> etcdctl(web, peer, "put", "other", "x").err(),
        said -> said.contains("code = DataLoss desc = Injected by Shakedown"));
    experiment.await(it -> hasCounted(it, "connectionsReset"));
    putAndSee("during", peer, web);
    assertThat(etcdctl(web, peer, "get", "key").orThrow()).contains("during");

    assertThat(Faults.halt(experiment).proof().proven()).isTrue();
    assertThat(Faults.tablesAndQdiscs(web)).isEqualTo(before);
    etcdctl(web, peer, "put", "other", "y").orThrow();
    putAndSee("after", peer, web);
  }

  @Test
  void grpcCallsToAVictimAreDelayedAndDuplicated(TestNamespace ns) {
    ns.deploy(etcd("web"), Faults.server("peer"));
    var web = Faults.only(ns, "web");
    var peer = Faults.only(ns, "peer");
    var fault = "requests: {port: 2379, %s, delay: 300ms, duplicate: 100}".formatted(PUT);
    var experiment = Faults.onWeb(ns, "twice", fault, Experiment.ENDLESS, Faults.WATCH_PEER);
    experiment.awaitPhase(Phase.Injecting);
    Await.until(
        "a duplicate",
        () -> etcdctl(peer, web, "put", "other", "x"),
        _ -> hasCounted(experiment.status(), "requestsAltered"));

    etcdctl(peer, web, "put", "key", "once").orThrow();

    Await.until(
        "the key to be written twice",
        () -> etcdctl(peer, web, "get", "key", "--write-out=fields").out(),
        fields -> fields.contains("\"Version\" : 2\n"));
    assertThat(Durations.parse(Faults.halt(experiment).proof().measuredDelay()))
        .isGreaterThanOrEqualTo(Duration.ofMillis(300));
  }

  @Test
  void onTlsItSaysWhyNothingWasAlteredAndCallsGoOn(TestNamespace ns) {
    ns.deploy(etcd("web"), Faults.server("peer"));
    var address = Faults.only(ns, "web").getStatus().getPodIP();
    var put =
        Pods.inNetwork(
                Faults.only(ns, "peer"),
                "etcdctl",
                "--endpoints=https://%s:2443".formatted(address))
            .with(
                "--insecure-transport=false",
                "--insecure-skip-tls-verify",
                "--dial-timeout=30s",
                "--command-timeout=30s",
                "put",
                "key",
                "x");
    var experiment =
        Faults.onWeb(
            ns, "tls", "requests: {port: 2443, drop: 100}", Experiment.ENDLESS, Faults.WATCH_PEER);
    experiment.awaitPhase(Phase.Injecting);

    Await.until(
        "a call to pass the proxy",
        () -> put.run().orThrow(),
        _ -> hasCounted(experiment.status(), "tlsConnections"));

    var proof = Faults.halt(experiment).proof();
    assertThat(proof.proven()).isFalse();
    assertThat(proof.message()).contains("to port 2443 of web-", "used TLS", "use a packet fault");
  }

  private static boolean hasCounted(ExperimentStatus status, String counter) {
    var proof = status.run().proof();
    return proof != null && proof.counters().getOrDefault(counter, 0L) > 0;
  }

  private static void putAndSee(String value, Pod etcd, Pod watcher) {
    etcdctl(etcd, etcd, "put", "key", value).orThrow();
    Await.until("the watch to see " + value, () -> Pods.log(watcher), log -> log.contains(value));
  }

  private static Command.Result etcdctl(Pod from, Pod etcd, String... words) {
    var endpoint = "--endpoints=http://%s:2379".formatted(etcd.getStatus().getPodIP());
    return Pods.inNetwork(from, "etcdctl", endpoint, "--dial-timeout=30s", "--command-timeout=30s")
        .with(words)
        .run();
  }

  private static Workload etcd(String name) {
    var script =
        """
        urls=http://$POD_IP:2379,https://$POD_IP:2443
        exec etcd --data-dir data --logger zap --log-level error --auto-tls \\
          --listen-client-urls "$urls" --advertise-client-urls "$urls" --listen-peer-urls http://127.0.0.1:2380
        """;
    return Workload.running(name, "bash", "-c", script)
        .replicas(1)
        .networkedSingleStack()
        .serving(2379, "/health")
        .port("tls", 2443);
  }
}
