package dev.shakedown.core.fault.injection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.core.fault.traffic.Cidr;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AssignmentsTest {
  private final Pod pod =
      new KubernetesSerialization()
          .unmarshal(
              """
              metadata: {name: web, uid: u, creationTimestamp: "2026-01-01T00:00:00Z"}
              spec:
                initContainers: [{name: sidecar, startupProbe: {grpc: {port: 9000}}}]
                containers:
                  - name: app
                    ports: [{name: admin, containerPort: 8081}, {name: http, containerPort: 8080}]
                    startupProbe: {exec: {command: ["true"]}}
                    readinessProbe: {httpGet: {port: admin}}
                    livenessProbe: {tcpSocket: {port: 8082}}
              status:
                hostIP: 192.0.2.1
                hostIPs: [{ip: 192.0.2.1}, {ip: "2001:db8::1"}]
                podIPs: [{ip: 10.0.0.1}]
              """,
              Pod.class);

  @Test
  void knowsWhereTheKubeletsProbesComeFromOnGkeAndOpenShift() {
    assertThat(isTheNodes("169.254.4.6")).isTrue();
    assertThat(isTheNodes("10.128.2.2")).as("an ordinary pod under another CNI").isFalse();

    pod.getMetadata()
        .setAnnotations(
            Map.of(
                "k8s.ovn.org/pod-networks",
                """
                {"default": {"ip_addresses": ["10.128.3.17/23", "fd01:0:0:5::11/64"], "role": "primary"}}
                """));

    assertThat(List.of("10.128.2.2", "fd01:0:0:5::2")).allMatch(this::isTheNodes);
    assertThat(isTheNodes("10.128.3.2")).isFalse();
  }

  private boolean isTheNodes(String address) {
    return Assignments.of(new Effect.Reset(), List.of(pod), true).nodeAddresses().stream()
        .anyMatch(block -> block.contains(Cidr.parse(address)));
  }

  @Test
  void sparesThePortOfEveryKindOfProbeAndNoOther() {
    var assignment = Assignments.of(new Effect.Reset(), List.of(pod), true);

    assertThat(assignment.victims())
        .containsExactly(
            new Message.Victim(
                "web", List.of(Cidr.parse("10.0.0.1")), List.of(8081, 8082, 9000), ""));
    assertThat(assignment.nodeAddresses())
        .contains(Cidr.parse("192.0.2.1"), Cidr.parse("2001:db8::1"));
  }
}
