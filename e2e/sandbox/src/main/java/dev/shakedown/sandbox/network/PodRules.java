package dev.shakedown.sandbox.network;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.shakedown.sandbox.proxy.Route;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.networking.v1.IPBlock;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPort;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the nftables table {@code inet sandbox} for one pod: what kube-proxy and a CNI would do
 * for it. It shares no code with the operator, whose reading of policies it is there to check.
 *
 * @param policies those of the pod's namespace
 * @param everyone all that a policy's peers can select
 */
record PodRules(Peer self, List<NetworkPolicy> policies, List<Peer> everyone) {
  /** A pod as policies see it. */
  record Peer(Pod pod, Map<String, String> namespaceLabels, List<String> addresses) {
    String namespace() {
      return pod.getMetadata().getNamespace();
    }
  }

  /** Flushed, not deleted: when a hook goes, the kernel drops every packet that a fault holds. */
  private static final String TABLE =
      """
      table inet sandbox
      flush table inet sandbox
      table inet sandbox {
        chain services {
          type nat hook output priority -100
      %s
        }
        chain ingress_policy {
          type filter hook input priority 0
          iif lo accept
      %s
        }
        chain egress_policy {
          type filter hook output priority 0
      %s
          fib daddr type local accept
      %s
        }
      }
      """;

  /** Like most CNIs, it spares open connections and the pod's own node. */
  String table(List<Route> routes, List<String> serviceRanges, List<String> nodeAddresses) {
    var untranslated =
        serviceRanges.stream()
            .map(range -> match(range, "daddr"))
            .flatMap(to -> Stream.of(to + " reject with tcp reset", to + " reject"));
    return TABLE.formatted(
        lines(routes.stream().flatMap(PodRules::translation)),
        lines(chain("Ingress", "saddr", nodeAddresses)),
        lines(untranslated),
        lines(chain("Egress", "daddr", nodeAddresses)));
  }

  /**
   * Of n backends the first takes one connection in n, the next one in n-1 of the rest, and so on.
   */
  private static Stream<String> translation(Route route) {
    var address = route.front().getAddress().getHostAddress();
    var protocol = route.protocol().toLowerCase(Locale.ROOT);
    var backends = route.backends();
    return IntStream.range(0, backends.size())
        .mapToObj(
            i ->
                "%s %s dport %d numgen inc mod %d == 0 dnat %s to %s"
                    .formatted(
                        match(address, "daddr"),
                        protocol,
                        route.front().getPort(),
                        backends.size() - i,
                        family(address),
                        Route.show(backends.get(i))));
  }

  private Stream<String> chain(String direction, String side, List<String> nodeAddresses) {
    var selecting =
        policies.stream()
            .map(NetworkPolicy::getSpec)
            .filter(spec -> spec.getPolicyTypes().contains(direction))
            .filter(spec -> selects(spec.getPodSelector(), self.pod().getMetadata().getLabels()))
            .toList();
    if (selecting.isEmpty()) {
      return Stream.empty();
    }
    var allowed =
        selecting.stream()
            .flatMap(
                spec ->
                    direction.equals("Ingress")
                        ? spec.getIngress().stream()
                            .flatMap(rule -> allow(rule.getFrom(), rule.getPorts(), side))
                        : spec.getEgress().stream()
                            .flatMap(rule -> allow(rule.getTo(), rule.getPorts(), side)));
    return Stream.of(
            Stream.of(
                "ct state established,related accept",
                "icmpv6 type { nd-neighbor-solicit, nd-neighbor-advert } accept"),
            nodeAddresses.stream().map(node -> match(node, side) + " accept"),
            allowed.map(rule -> rule + " accept"),
            Stream.of("drop"))
        .flatMap(part -> part);
  }

  private Stream<String> allow(
      List<NetworkPolicyPeer> peers, List<NetworkPolicyPort> ports, String side) {
    var who = peers.isEmpty() ? List.of("") : peers.stream().flatMap(it -> peer(it, side)).toList();
    var where =
        ports.isEmpty() ? List.of("") : ports.stream().flatMap(it -> port(it, side)).toList();
    return who.stream()
        .flatMap(
            peer ->
                where.stream()
                    .filter(port -> sameFamily(peer, port))
                    .map(port -> peer + " " + port));
  }

  private Stream<String> peer(NetworkPolicyPeer peer, String side) {
    if (peer.getIpBlock() != null) {
      return Stream.of(block(peer.getIpBlock(), side));
    }
    return everyone.stream()
        .filter(
            other ->
                peer.getNamespaceSelector() == null
                    ? other.namespace().equals(self.namespace())
                    : selects(peer.getNamespaceSelector(), other.namespaceLabels()))
        .filter(other -> selects(peer.getPodSelector(), other.pod().getMetadata().getLabels()))
        .flatMap(other -> other.addresses().stream())
        .map(address -> match(address, side));
  }

  private static String block(IPBlock block, String side) {
    return match(block.getCidr(), side)
        + block.getExcept().stream()
            .map(hole -> " " + match(hole, side + " !="))
            .collect(joining());
  }

  /** A named port is the receiver's: this pod's on the way in, and each peer's on the way out. */
  private Stream<String> port(NetworkPolicyPort port, String side) {
    var protocol = port.getProtocol().toLowerCase(Locale.ROOT);
    if (port.getPort() == null) {
      return Stream.of("meta l4proto " + protocol);
    }
    var first = port.getPort().getIntVal();
    if (first != null) {
      int last = requireNonNullElse(port.getEndPort(), first);
      return Stream.of(protocol + " dport " + first + (last > first ? "-" + last : ""));
    }
    return (side.equals("saddr") ? List.of(self) : everyone)
        .stream()
            .flatMap(
                receiver -> {
                  Optional<Integer> number =
                      Route.port(receiver.pod(), port.getPort().getStrVal(), port.getProtocol());
                  return number.stream()
                      .flatMap(
                          it ->
                              receiver.addresses().stream()
                                  .map(to -> match(to, "daddr") + " " + protocol + " dport " + it));
                });
  }

  private static boolean sameFamily(String one, String other) {
    return !(one.startsWith("ip ") && other.startsWith("ip6 "))
        && !(one.startsWith("ip6 ") && other.startsWith("ip "));
  }

  private static boolean selects(@Nullable LabelSelector selector, Map<String, String> labels) {
    return selector == null
        || (labels.entrySet().containsAll(selector.getMatchLabels().entrySet())
            && selector.getMatchExpressions().stream().allMatch(it -> meets(it, labels)));
  }

  private static boolean meets(LabelSelectorRequirement wanted, Map<String, String> labels) {
    var value = labels.get(wanted.getKey());
    return switch (wanted.getOperator()) {
      case "In" -> value != null && wanted.getValues().contains(value);
      case "NotIn" -> value == null || !wanted.getValues().contains(value);
      case "Exists" -> value != null;
      default -> value == null;
    };
  }

  private static String match(String address, String side) {
    return family(address) + " " + side + " " + address;
  }

  private static String family(String address) {
    return address.contains(":") ? "ip6" : "ip";
  }

  private static String lines(Stream<String> rules) {
    return rules.collect(joining("\n"));
  }
}
