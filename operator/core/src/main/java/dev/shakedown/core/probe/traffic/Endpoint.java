package dev.shakedown.core.probe.traffic;

import dev.shakedown.api.experiment.Family;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.model.Service;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The port of a Service that a probe sends to.
 *
 * @param route how its connections find a pod
 * @param podPort where that port leads on the victims; 0 if the Service selects none of them
 * @param victimsBehind the victims that the Service itself selects
 * @param victimShare the share of requests that meets a victim, here or further down
 * @param steering the Service's setting, if any, that could keep every connection from the victims
 * @param meshed whether a mesh proxy accepts connections on the pods' behalf
 * @param obstacle what is likely to be in the way if no connection works, and the fix
 */
@RecordBuilder
public record Endpoint(
    String service,
    String namespace,
    Route route,
    int port,
    int podPort,
    int victimsBehind,
    double victimShare,
    @Nullable String steering,
    boolean meshed,
    String obstacle) {
  private static final double CHANCE_OF_MISSING = 0.01;

  /** Where connections go. */
  public sealed interface Route {
    Family family();

    /** To the Service's own address, behind which a proxy picks a pod at random. */
    record ClusterIp(String ip) implements Route {
      @Override
      public Family family() {
        return familyOf(ip);
      }
    }

    /** To each ready pod in turn, for a headless Service. */
    record EachPod(Family family, Service.Port port) implements Route {}
  }

  /** An address to connect to. */
  public record Destination(String ip, int port) {}

  /** The addresses to take in turn. None is outside the namespace's own pods and Services. */
  public List<Destination> destinations(NamespaceContents view) {
    return switch (route) {
      case Route.ClusterIp(String ip) -> List.of(new Destination(ip, port));
      case Route.EachPod each ->
          view.service(service).stream()
              .flatMap(
                  selecting -> view.pods().values().stream().filter(pod -> pod.isBehind(selecting)))
              .filter(pod -> pod.serving() && !pod.hostNetwork())
              .sorted(Comparator.comparing(PodState::name))
              .flatMap(
                  pod ->
                      Stream.ofNullable(pod.targetOf(each.port()))
                          .flatMap(
                              number ->
                                  addressIn(each.family(), pod.ips()).stream()
                                      .map(ip -> new Destination(ip, number))))
              .toList();
    };
  }

  public boolean headless() {
    return route instanceof Route.EachPod;
  }

  static Family familyOf(String ip) {
    return ip.contains(":") ? Family.IPv6 : Family.IPv4;
  }

  /** The first address of the family, or of any. */
  static Optional<String> addressIn(@Nullable Family family, List<String> ips) {
    return ips.stream().filter(ip -> family == null || familyOf(ip) == family).findFirst();
  }

  public String hostName() {
    return service + "." + namespace + ".svc";
  }

  public boolean reachesVictims() {
    return victimsBehind > 0;
  }

  /** How many connections make it 99% certain that one met a victim. */
  public int connectionsNeeded() {
    if (headless() && reachesVictims()) {
      // One whole round of the pods.
      return (int) Math.round(victimsBehind / victimShare);
    }
    return victimShare >= 1
        ? 1
        : (int) Math.ceil(Math.log(CHANCE_OF_MISSING) / Math.log(1 - victimShare));
  }
}
