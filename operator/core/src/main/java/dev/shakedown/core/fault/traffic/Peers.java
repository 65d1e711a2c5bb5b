package dev.shakedown.core.fault.traffic;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.experiment.Direction;
import dev.shakedown.api.experiment.Family;
import dev.shakedown.api.experiment.Traffic;
import dev.shakedown.api.experiment.Traffic.Peer;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.model.Service;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the peers that a user names into addresses and ports, as they are now.
 *
 * <p>Inside a pod, traffic to a Service carries its ClusterIP and port under kube-proxy, but a
 * pod's address and target port where sockets are balanced, so both are matched.
 *
 * @param home the experiment's namespace
 * @param others the other namespaces that peers name
 * @param hosts what each host name resolves to
 */
public record Peers(
    NamespaceContents home, Map<String, NamespaceContents> others, Map<String, Set<Cidr>> hosts) {

  /** The CRD's pattern lets some text through that is no IPv6 block, such as 1::2::3. */
  public static void checkBlocks(Traffic traffic) {
    checkBlocks(traffic, Peers::inTraffic);
  }

  public static void checkBlocks(Traffic traffic, IntFunction<String> field) {
    for (int i = 0; i < traffic.peers().size(); i++) {
      try {
        Optional.ofNullable(traffic.peers().get(i).cidr()).ifPresent(Cidr::parse);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "%s.cidr must be an IP address or a block such as 10.0.0.0/8 or fd00::/8: %s."
                .formatted(field.apply(i), e.getMessage()),
            e);
      }
    }
  }

  /** The field that names a peer of a packet fault. */
  public static String inTraffic(int index) {
    return "traffic.peers[%d]".formatted(index);
  }

  public PacketFilter filter(Traffic traffic, Direction direction) {
    var outbound = new ArrayList<Flow>();
    var inbound = new ArrayList<Flow>();
    if (traffic.peers().isEmpty()) {
      outbound.addAll(Flow.across(Cidr.EVERYWHERE, traffic.ports()));
      inbound.addAll(outbound);
    }
    for (var peer : traffic.peers()) {
      outbound.addAll(destinations(peer, traffic.ports()));
      inbound.addAll(Flow.across(addresses(peer), traffic.ports()));
    }
    return new PacketFilter(
        direction.coversEgress() ? tidy(outbound, traffic.family()) : List.of(),
        direction.coversIngress() ? tidy(inbound, traffic.family()) : List.of(),
        direction == Direction.Both);
  }

  /** The first peer that leads nowhere, which is more likely a slip than a wish. */
  public Optional<String> problem(Traffic traffic, Direction direction, IntFunction<String> field) {
    for (int i = 0; i < traffic.peers().size(); i++) {
      var peer = traffic.peers().get(i);
      var alone = new Traffic(direction, List.of(peer), traffic.ports(), false);
      var filter = filter(alone, direction);
      var flows = Stream.concat(filter.outbound().stream(), filter.inbound().stream()).toList();
      if (flows.isEmpty()) {
        return Optional.of(field.apply(i) + " " + whyEmpty(peer, traffic, direction));
      }
      if (tidy(flows, traffic.family()).isEmpty()) {
        return Optional.of(
            "%s has no %s address; correct traffic.family, or leave it out"
                .formatted(field.apply(i), traffic.family()));
      }
    }
    return Optional.empty();
  }

  private String whyEmpty(Peer peer, Traffic traffic, Direction direction) {
    if (peer.service() != null) {
      var view = namespaceOf(peer.service());
      var name = "names Service %s/%s, which ".formatted(view.name(), peer.service().name());
      var service = view.service(peer.service().name()).orElse(null);
      if (service == null) {
        return name + "does not exist; correct the name";
      }
      if (direction.coversEgress()
          && !service.ports().isEmpty()
          && !(service.clusterIps().isEmpty() && backends(view, service).isEmpty())) {
        return name + "has none of the ports %s; give one of its ports".formatted(traffic.ports());
      }
      return name + "has no pods behind it; name its host or cidr instead";
    }
    return peer.podSelector() != null
        ? "selects no pod with " + peer.podSelector() + "; correct the selector"
        : "names host " + peer.host() + ", which the operator cannot resolve; give a full name";
  }

  private List<Flow> destinations(Peer peer, List<Integer> ports) {
    if (peer.service() != null) {
      var view = namespaceOf(peer.service());
      return view.service(peer.service().name())
          .map(service -> through(service, backends(view, service), ports))
          .orElse(List.of());
    }
    var flows = new ArrayList<>(Flow.across(addresses(peer), ports));
    if (peer.podSelector() != null) {
      var selected = pods(peer);
      for (var service : home.services()) {
        var backends = backends(home, service);
        if (!backends.isEmpty() && selected.containsAll(backends)) {
          flows.addAll(through(service, backends, ports));
        }
      }
    }
    return flows;
  }

  private static List<Flow> through(
      Service service, List<PodState> backends, List<Integer> wanted) {
    if (service.ports().isEmpty()) {
      return Flow.across(addressesOf(backends), wanted);
    }
    var flows = new ArrayList<Flow>();
    for (var port : service.ports()) {
      var onPods = new ArrayList<Flow>();
      for (var pod : backends) {
        var target = pod.targetOf(port);
        if (target != null) {
          onPods.addAll(Flow.across(addressesOf(List.of(pod)), List.of(target)));
        }
      }
      if (wanted.isEmpty()
          || wanted.contains(port.number())
          || onPods.stream().anyMatch(flow -> wanted.contains(flow.port()))) {
        var clusterIps = service.clusterIps().stream().map(Cidr::parse).toList();
        flows.addAll(Flow.across(clusterIps, List.of(port.number())));
        flows.addAll(onPods);
      }
    }
    return flows;
  }

  /** Where the peer's own packets come from. */
  private Collection<Cidr> addresses(Peer peer) {
    if (peer.cidr() != null) {
      return List.of(Cidr.parse(peer.cidr()));
    }
    return peer.host() != null
        ? hosts.getOrDefault(peer.host(), Set.of())
        : addressesOf(pods(peer));
  }

  private List<PodState> pods(Peer peer) {
    if (peer.service() != null) {
      var view = namespaceOf(peer.service());
      return view.service(peer.service().name()).map(it -> backends(view, it)).orElse(List.of());
    }
    var selector = requireNonNull(peer.podSelector());
    return withAddress(home).filter(pod -> selector.matches(pod.labels())).toList();
  }

  private static List<PodState> backends(NamespaceContents view, Service service) {
    return withAddress(view).filter(pod -> pod.isBehind(service)).toList();
  }

  /** A finished pod still shows its address, which may be a stranger's by now. */
  private static Stream<PodState> withAddress(NamespaceContents view) {
    return view.pods().values().stream().filter(pod -> !pod.finished() && !pod.ips().isEmpty());
  }

  private static List<Cidr> addressesOf(List<PodState> pods) {
    return pods.stream().flatMap(pod -> pod.ips().stream()).map(Cidr::parse).toList();
  }

  private NamespaceContents namespaceOf(Traffic.ServiceName service) {
    var name = service.namespace();
    return name == null || name.equals(home.name())
        ? home
        : others.getOrDefault(name, NamespaceContents.empty(name));
  }

  /** In a fixed order, so that the same peers give an equal filter and no rule is rewritten. */
  private static List<Flow> tidy(List<Flow> flows, @Nullable Family family) {
    return flows.stream()
        .filter(flow -> family == null || flow.remote().ipv6() == (family == Family.IPv6))
        .distinct()
        .sorted(Comparator.comparing(Flow::port).thenComparing(flow -> flow.remote().toString()))
        .toList();
  }
}
