package dev.shakedown.core.fault.calls;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Selector;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.core.fault.injection.SeenCalls;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.WorkloadRef;
import dev.shakedown.core.kube.model.Service;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names the address and port that a victim dialled.
 *
 * <p>A pod's address is named by the Service that leads to that port of it, if there is one. A
 * headless Service hands out such addresses, and some CNIs put one in place of the ClusterIP.
 */
public final class CallNames {
  /** Status stays bounded. */
  private static final int MOST_CALLS = 100;

  /** As many as a fault may have peers. */
  private static final int MOST_ADDRESSES = 16;

  private CallNames() {}

  /** {@code home} says whether the view is of the victim's own namespace, which is known whole. */
  public static Optional<Call> within(
      NamespaceContents view, boolean home, SeenCalls.Dialled dialled) {
    for (Service service : view.services()) {
      if (has(service.clusterIps(), dialled)) {
        return Optional.of(
            call(Call.SERVICE, view.name(), service.name(), dialled.port(), dialled));
      }
    }
    return view.pods().values().stream()
        .filter(pod -> !pod.finished() && has(pod.ips(), dialled))
        // Every pod on the node's network has the node's address.
        .filter(pod -> !pod.hostNetwork() || pod.ports().contains(dialled.port()))
        .min(Comparator.comparing(PodState::terminating).thenComparing(PodState::name))
        .map(
            pod ->
                serviceOf(view, pod, dialled)
                    .orElseGet(() -> workloadOf(view, home, pod, dialled)));
  }

  public static Call external(SeenCalls.Dialled dialled) {
    return call(Call.EXTERNAL, null, text(dialled.address()), dialled.port(), dialled);
  }

  /** Each peer and port once, in a fixed order. Past the limit, the least used are left out. */
  public static List<Call> merged(Collection<Call> calls) {
    var byPeer = new HashMap<Call, Call>();
    for (Call call : calls) {
      byPeer.merge(
          call.withConnections(0).withAddresses(List.of()).withPodLabels(Map.of()),
          call,
          (one, other) ->
              one.withConnections(one.connections() + other.connections())
                  .withAddresses(
                      Stream.concat(one.addresses().stream(), other.addresses().stream())
                          .distinct()
                          .sorted()
                          .limit(MOST_ADDRESSES)
                          .toList()));
    }
    Comparator<Call> order =
        Comparator.comparing((Call call) -> call.kind().equals(Call.EXTERNAL))
            .thenComparing(call -> requireNonNullElse(call.namespace(), ""))
            .thenComparing(Call::name)
            .thenComparing(Call::kind)
            .thenComparingInt(Call::port)
            .thenComparing(Call::protocol);
    return byPeer.values().stream()
        .sorted(Comparator.comparingLong(Call::connections).reversed().thenComparing(order))
        .limit(MOST_CALLS)
        .sorted(order)
        .toList();
  }

  /** An address as Kubernetes writes it, with the longest run of zeros of an IPv6 one left out. */
  public static String text(Cidr address) {
    String whole = address.address();
    return Pattern.compile("(^|:)0(:0)+(:|$)")
        .matcher(whole)
        .results()
        .max(
            Comparator.comparingLong(
                    (MatchResult zeros) -> zeros.group().chars().filter(c -> c == '0').count())
                .thenComparingInt(zeros -> -zeros.start()))
        .map(zeros -> whole.substring(0, zeros.start()) + "::" + whole.substring(zeros.end()))
        .orElse(whole);
  }

  private static Optional<Call> serviceOf(
      NamespaceContents view, PodState pod, SeenCalls.Dialled dialled) {
    return view.services().stream()
        .filter(pod::isBehind)
        .sorted(
            Comparator.comparing((Service service) -> !service.headless())
                .thenComparing(Service::name))
        .flatMap(
            service ->
                service.ports().stream()
                    .filter(
                        port ->
                            port.protocol().equals(protocol(dialled))
                                && Objects.equals(pod.targetOf(port), dialled.port()))
                    .map(
                        port ->
                            call(
                                Call.SERVICE, view.name(), service.name(), port.number(), dialled)))
        .findFirst();
  }

  private static Call workloadOf(
      NamespaceContents view, boolean home, PodState pod, SeenCalls.Dialled dialled) {
    WorkloadRef owner = view.workloadOf(pod);
    if (owner == null) {
      return call("Pod", view.name(), pod.name(), dialled.port(), dialled);
    }
    // A Deployment names each of its ReplicaSets after itself and this label.
    String hash = "-" + pod.labels().get("pod-template-hash");
    if (!home && owner.kind().equals("ReplicaSet") && owner.name().endsWith(hash)) {
      String name = owner.name().substring(0, owner.name().length() - hash.length());
      return call("Deployment", view.name(), name, dialled.port(), dialled);
    }
    Call call = call(owner.kind(), view.name(), owner.name(), dialled.port(), dialled);
    Selector selector = view.workload(owner).selector();
    return home && selector.matchExpressions().isEmpty()
        ? call.withPodLabels(selector.matchLabels())
        : call;
  }

  private static boolean has(List<String> addresses, SeenCalls.Dialled dialled) {
    return addresses.stream().map(Cidr::parse).anyMatch(dialled.address()::equals);
  }

  private static Call call(
      String kind, @Nullable String namespace, String name, int port, SeenCalls.Dialled dialled) {
    return new Call(
        kind,
        namespace,
        name,
        port,
        protocol(dialled),
        dialled.count(),
        List.of(text(dialled.address())),
        Map.of());
  }

  private static String protocol(SeenCalls.Dialled dialled) {
    return dialled.udp() ? Call.UDP : Call.TCP;
  }
}
