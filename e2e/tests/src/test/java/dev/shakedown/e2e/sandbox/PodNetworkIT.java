package dev.shakedown.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Http;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.Pods;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import java.util.List;
import org.junit.jupiter.api.Test;

@EndToEnd
@NeedsRoot
class PodNetworkIT {
  @Test
  void podsReachServicesByNameAndInBothFamiliesButHaveNoWayOut(TestNamespace ns) {
    ns.deploy(
        Workload.nginx("web").replicas(2).networked(),
        client("client").sandbox("interface", "net1"));
    var client = ns.pods("client").getFirst();
    var addresses = ns.get(Service.class, "web").getSpec().getClusterIPs();

    assertThat(addresses).hasSize(2).allMatch(address -> connects(client, address, 8080));
    assertThat(connects(client, "web", 8080)).isTrue();
    assertThat(connects(ns.pods("web").getFirst(), "web", 8080)).isTrue();
    assertThat(Http.get(ns.url("web", "/")).status()).isEqualTo(200);
    for (var address : addresses) {
      assertThat(connect(client, address, 8081)).contains("Connection refused");
    }
    assertThat(Pods.inNetwork(client, "ip", "route").run().orThrow())
        .contains("dev net1")
        .doesNotContain("default");
  }

  /** When a hook goes, the kernel drops the packets that a latency fault holds. */
  @Test
  void aNewServiceLeavesAPodsHooksInPlace(TestNamespace ns) {
    ns.deploy(client("client"));
    var client = ns.pods("client").getFirst();
    var before = hooks(client);

    ns.deploy(Workload.nginx("web").replicas(1).networked());
    Await.until("the new Service's rules", () -> connects(client, "web", 8080));

    assertThat(hooks(client)).isNotEmpty().isEqualTo(before);
  }

  private static List<String> hooks(Pod pod) {
    return Pods.inNetwork(pod, "nft", "--handle", "list", "table", "inet", "sandbox")
        .run()
        .orThrow()
        .lines()
        .filter(line -> line.contains("{ # handle"))
        .toList();
  }

  @Test
  void ingressPolicyAdmitsItsPeersAndTheKubeletUntilEnforcementIsOff(TestNamespace ns) {
    ns.apply(
        """
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata: {name: web}
        spec:
          podSelector: {matchLabels: {app: web}}
          ingress: [{from: [{podSelector: {matchLabels: {app: friend}}}], ports: [{port: http}]}]
        """);
    ns.deploy(Workload.nginx("web").replicas(1).networked(), client("friend"), client("stranger"));
    var stranger = ns.pods("stranger").getFirst();

    for (var address : ns.get(Service.class, "web").getSpec().getClusterIPs()) {
      assertThat(connects(ns.pods("friend").getFirst(), address, 8080)).isTrue();
      assertThat(connects(stranger, address, 8080)).isFalse();
    }

    ns.kubectl("annotate", "namespace", ns.name(), "sandbox.shakedown.dev/enforce-policies=false")
        .orThrow();
    Await.until("the stranger to get in", () -> connects(stranger, "web", 8080));
  }

  @Test
  void egressPolicyCanLeaveDnsOpenAndCloseTheRest(TestNamespace ns) {
    ns.deploy(Workload.nginx("web").replicas(1).networked(), client("client"));
    var client = ns.pods("client").getFirst();

    ns.apply(
        """
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata: {name: client}
        spec:
          podSelector: {matchLabels: {app: client}}
          policyTypes: [Egress]
          egress:
            - to: [{namespaceSelector: {}, podSelector: {matchLabels: {k8s-app: kube-dns}}}]
              ports: [{port: 53, protocol: UDP}]
            - to: [{ipBlock: {cidr: 0.0.0.0/0, except: [198.18.0.0/15]}}]
              ports: [{port: 8000, endPort: 9000}]
        """);

    Await.until("the policy to bite", () -> !connects(client, "web", 8080));
    assertThat(Pods.inNetwork(client, "getent", "ahosts", "web").run().orThrow())
        .contains(ns.url("web", "").getHost());
  }

  @Test
  void aSuccessorCanAskForADeadPodsAddress(TestNamespace ns) {
    ns.deploy(client("first"));
    var address = ns.pods("first").getFirst().getStatus().getPodIP();
    ns.create(Workload.nginx("second").replicas(1).networked().sandbox("address", address));

    ns.kubectl("delete", "deployment", "first").orThrow();

    assertThat(ns.awaitReady("second", 1).getFirst().getStatus().getPodIP()).isEqualTo(address);
  }

  private static Workload client(String name) {
    return Workload.inert(name).replicas(1).networked();
  }

  private static boolean connects(Pod from, String host, int port) {
    return connect(from, host, port).equals("connected\n");
  }

  private static String connect(Pod from, String host, int port) {
    var script = ": <>/dev/tcp/%s/%d && echo connected".formatted(host, port);
    return Pods.inNetwork(from, "timeout", "3", "bash", "-c", script).run().output();
  }
}
