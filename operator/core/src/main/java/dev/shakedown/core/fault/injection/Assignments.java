package dev.shakedown.core.fault.injection;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.kube.PodContainer;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.PodStates;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HostIP;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Probe;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells an injector what it has to know about the victims on its node. */
public final class Assignments {
  /**
   * No pod has these. GKE Dataplane V2 sends the kubelet's probes from a link-local address, and
   * Istio's ambient mode makes them seem to come from one, or from the last of these.
   */
  private static final List<String> PROBE_SOURCES =
      List.of("169.254.0.0/16", "fe80::/10", "fd16:9254:7127:1337:ffff:ffff:ffff:ffff");

  private static final String OVN_NETWORKS = "k8s.ovn.org/pod-networks";

  private Assignments() {}

  public static Message.Assignment of(Effect effect, List<Pod> pods, boolean spareKubelet) {
    var victims = new ArrayList<Message.Victim>();
    var nodeAddresses = new LinkedHashSet<String>();
    for (Pod pod : pods) {
      PodState state = PodStates.of(pod);
      victims.add(
          new Message.Victim(
              state.name(),
              state.ips().stream().map(Cidr::parse).toList(),
              spareKubelet ? probePorts(pod, state) : List.of(),
              effect instanceof ProcessEffect signal
                  ? state.container(signal.container()).map(PodContainer::id).orElse("")
                  : ""));
      Stream.ofNullable(pod.getStatus().getHostIP()).forEach(nodeAddresses::add);
      pod.getStatus().getHostIPs().stream().map(HostIP::getIp).forEach(nodeAddresses::add);
      nodeAddresses.addAll(ovnManagementPorts(pod));
    }
    nodeAddresses.addAll(PROBE_SOURCES);
    return new Message.Assignment(
        effect, victims, nodeAddresses.stream().map(Cidr::parse).toList());
  }

  /**
   * OVN-Kubernetes, which OpenShift uses, gives the node the second address of its pods' subnet.
   * Under other CNIs that address is an ordinary pod's.
   */
  private static List<String> ovnManagementPorts(Pod pod) {
    try {
      return new ObjectMapper()
          .readTree(pod.getMetadata().getAnnotations().getOrDefault(OVN_NETWORKS, "{}"))
          .at("/default/ip_addresses")
          .valueStream()
          .map(address -> Cidr.parse(address.asText()))
          .map(
              subnet ->
                  new Cidr(
                          subnet.ipv6(),
                          subnet.first().add(BigInteger.TWO),
                          subnet.ipv6() ? 128 : 32)
                      .address())
          .toList();
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "The annotation %s of %s is not JSON."
              .formatted(OVN_NETWORKS, pod.getMetadata().getName()),
          e);
    }
  }

  private static List<Integer> probePorts(Pod pod, PodState state) {
    return Stream.concat(
            pod.getSpec().getContainers().stream(), pod.getSpec().getInitContainers().stream())
        .flatMap(Assignments::probes)
        .flatMap(probe -> Stream.ofNullable(port(probe)))
        .flatMap(
            port ->
                Stream.ofNullable(
                    port.getIntVal() != null
                        ? port.getIntVal()
                        : state.namedPorts().get(port.getStrVal())))
        .distinct()
        .toList();
  }

  private static Stream<Probe> probes(Container container) {
    return Stream.of(
            container.getStartupProbe(),
            container.getReadinessProbe(),
            container.getLivenessProbe())
        .filter(Objects::nonNull);
  }

  private static @Nullable IntOrString port(Probe probe) {
    if (probe.getHttpGet() != null) {
      return probe.getHttpGet().getPort();
    }
    if (probe.getTcpSocket() != null) {
      return probe.getTcpSocket().getPort();
    }
    return probe.getGrpc() == null ? null : new IntOrString(probe.getGrpc().getPort());
  }
}
