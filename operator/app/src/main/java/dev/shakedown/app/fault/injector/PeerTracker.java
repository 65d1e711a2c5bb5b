package dev.shakedown.app.fault.injector;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.Traffic;
import dev.shakedown.app.fault.Poller;
import dev.shakedown.core.fault.InjectedFault;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.fault.traffic.PacketFilter;
import dev.shakedown.core.fault.traffic.Peers;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodStates;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.kube.model.Service;
import dev.shakedown.core.kube.read.ObjectReader;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a fault's filter in step with its peers, away from the run's own thread. */
final class PeerTracker {
  private static final Duration REFRESH = Duration.ofSeconds(1);

  private final KubernetesClient client;
  private final RunContext context;
  private final InjectedFault fault;
  private final Poller refresh = new Poller("peers");

  /** An address stays once seen, since the victim's connections to it outlive a DNS answer. */
  private final Map<String, Set<Cidr>> hosts = new HashMap<>();

  private volatile @Nullable PacketFilter filter;
  private volatile @Nullable String problem;

  PeerTracker(KubernetesClient client, RunContext context, InjectedFault fault) {
    this.client = client;
    this.context = context;
    this.fault = fault;
  }

  void start() {
    refresh.repeat(REFRESH, this::resolve);
  }

  boolean known() {
    return filter != null;
  }

  PacketFilter filter() {
    return requireNonNullElse(filter, PacketFilter.NOTHING);
  }

  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** Returns true when nothing can change any more. */
  private boolean resolve() {
    Traffic traffic = fault.traffic();
    var others = new HashMap<String, NamespaceContents>();
    try {
      for (Traffic.Peer peer : traffic.peers()) {
        if (peer.host() != null) {
          hosts.computeIfAbsent(peer.host(), _ -> new HashSet<>()).addAll(lookUp(peer.host()));
        }
        Traffic.ServiceName service = peer.service();
        if (service != null
            && service.namespace() != null
            && !service.namespace().equals(context.namespace())) {
          NamespaceContents soFar =
              others.getOrDefault(
                  service.namespace(), NamespaceContents.empty(service.namespace()));
          others.put(service.namespace(), withService(soFar, service.name()));
        }
      }
    } catch (KubernetesClientException e) {
      if (e.getCode() == 403) {
        problem = "The operator may not read a peer's namespace; name the peer by cidr or host";
      }
      throw e;
    }
    var peers = new Peers(context.view().get(), others, hosts);
    problem = peers.problem(traffic, fault.direction(), fault::peerField).orElse(null);
    boolean first = filter == null;
    filter = peers.filter(traffic, fault.direction());
    if (first) {
      context.wake().run();
    }
    return traffic.peers().isEmpty();
  }

  private NamespaceContents withService(NamespaceContents view, String name) {
    var found =
        client
            .genericKubernetesResources(Kind.SERVICE.definition())
            .inNamespace(view.name())
            .withName(name)
            .get();
    if (found == null) {
      return view;
    }
    var service = (Service) ObjectReader.read(Kind.SERVICE, found);
    var pods = new HashMap<>(view.pods());
    if (service.selector() != null) {
      client
          .pods()
          .inNamespace(view.name())
          .withLabelSelector(service.selector().toString())
          .list()
          .getItems()
          .stream()
          .map(PodStates::of)
          .forEach(pod -> pods.put(pod.uid(), pod));
    }
    return view.withPods(pods)
        .withServices(Stream.concat(view.services().stream(), Stream.of(service)).toList());
  }

  private static List<Cidr> lookUp(String host) {
    try {
      return Stream.of(InetAddress.getAllByName(host))
          .map(address -> Cidr.of(address.getAddress()))
          .toList();
    } catch (UnknownHostException e) {
      return List.of();
    }
  }

  void close() {
    refresh.close();
  }
}
