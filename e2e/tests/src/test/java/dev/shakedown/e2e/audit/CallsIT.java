package dev.shakedown.e2e.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.shakedown.api.Durations;
import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.VerifyProgress;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.Http;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.Pods;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What is seen of a pod's calls, and what it costs to force one. */
@EndToEnd
@NeedsRoot
class CallsIT {
  @Test
  void observeNamesEachPeerOfAWorkloadsOnlyPod(TestNamespace ns) {
    try (var other = TestNamespace.create(ns.cluster(), "peers")) {
      other.deploy(nginx("remote"));
      ns.deploy(Workload.redis("redis").networked(), nginx("worker").withoutService());
      String script =
          """
          until exec 3<>/dev/tcp/redis/6379; do sleep 0.2; done
          echo connected
          while sleep 0.5; do for peer in "$@"; do : <>/dev/tcp/$peer; done; done
          """;
      Pod worker = ns.pods("worker").getFirst();
      String node = worker.getStatus().getHostIP();
      ns.deploy(
          Workload.running(
                  "client",
                  "bash",
                  "-c",
                  script,
                  "client",
                  worker.getStatus().getPodIP() + "/8080",
                  other.url("remote", "").getHost() + "/8080",
                  other.pods("remote").getFirst().getStatus().getPodIP() + "/9",
                  node + "/9")
              .replicas(1)
              .networkedSingleStack());
      Await.until(
          "its connection", () -> Pods.log(ns.pods("client").getFirst()).contains("connected"));

      Run run =
          Experiment.apply(
                  ns,
                  "watch",
                  "target: {workload: {kind: Deployment, name: client}}",
                  "fault: {observe: {}}",
                  "baseline: 1s\nduration: 4s")
              .expect(Verdict.Passed, "Observed");

      assertThat(run.calls())
          .map(it -> "%s %s/%s:%d".formatted(it.kind(), it.namespace(), it.name(), it.port()))
          .containsExactlyInAnyOrder(
              "Service %s/redis:6379".formatted(ns.name()),
              "Deployment %s/worker:8080".formatted(ns.name()),
              "Service %s/remote:8080".formatted(other.name()),
              "Deployment %s/remote:9".formatted(other.name()),
              "External null/%s:9".formatted(node));
    }
  }

  /** Nothing hides a failure here, and the probe alone would lose 100 requests a second. */
  @Test
  void allTheRunsOnAHardCallLoseAtMostTwentyRequests(TestNamespace ns) {
    ns.deploy(nginx("back"));
    String proxy =
        "location = / { return 200; } location /cart { proxy_pass http://%s; proxy_connect_timeout 1s; proxy_read_timeout 1s; }"
            .formatted(ns.url("back", "").getAuthority());
    ns.deploy(nginx("front").replicas(2).env("SERVER", proxy));
    Await.until("a page", () -> Http.get(ns.url("front", "/cart")).status() == 200);

    ns.apply(
        Audits.manifest(
            "calls",
            """
            {selector: {matchLabels: {app: front}},
              verify: {faults: [latency, partition, connectionReset], duration: 1s,
                probes: [{name: cart, http: {service: front, path: /cart, rate: 200}}]}}\
            """));
    AuditStatus status =
        Await.until(
                "the plan to be done",
                Duration.ofMinutes(5),
                () -> ns.get(ReliabilityAudit.class, "calls"),
                audit -> audit.getStatus().plan().state() == VerifyProgress.State.Done)
            .getStatus();

    System.out.println("A Hard call: " + status.plan().message());
    assertThat(status.dependencies())
        .singleElement()
        .satisfies(
            edge -> {
              assertThat(edge.need()).as(edge.reason()).isEqualTo(Dependency.Need.Hard);
              assertThat(edge.attempts()).isEqualTo(1);
              assertThat(Durations.parse(edge.timeout()).toMillis())
                  .isCloseTo(1000, withinPercentage(10));
              assertThat(Durations.parse(edge.tolerates()).toMillis()).isBetween(300L, 1000L);
            });
    assertThat(status.plan().lostRequests()).isBetween(1L, 20L);
  }

  private static Workload nginx(String name) {
    return Workload.nginx(name).replicas(1).networked();
  }
}
