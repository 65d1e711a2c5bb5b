package dev.shakedown.core.probe.traffic;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.Family;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.model.NetworkPolicy;
import dev.shakedown.core.kube.model.Service;
import dev.shakedown.core.probe.ProbeSite;
import dev.shakedown.core.text.Wording;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Service, as a probe of one run would meet it. */
record ProbedService(Service service, ProbeSite site, @Nullable Family family) {
  /** Keeps probes from reaching anything but the namespace's own pods. */
  Optional<String> flaw() {
    if (service.clusterIps().isEmpty() && !service.headless()) {
      return Optional.of("is an ExternalName");
    }
    List<PodState> backends = backends();
    if (backends.isEmpty()) {
      return Optional.of("selects no pod");
    }
    return backends.stream()
        .filter(PodState::hostNetwork)
        .findFirst()
        .map(pod -> "selects the hostNetwork pod " + pod.name());
  }

  /** The address that says which family is used: its own, or else that of one of its pods. */
  Optional<String> address() {
    if (!service.headless()) {
      return Endpoint.addressIn(family, service.clusterIps());
    }
    // DNS gives only the Service's families, in its order, whatever addresses the pods have.
    List<String> ips = backends().stream().flatMap(pod -> pod.ips().stream()).toList();
    return service.families().isEmpty()
        ? Endpoint.addressIn(family, ips)
        : service.families().stream()
            .map(Family::valueOf)
            .filter(own -> family == null || own == family)
            .flatMap(own -> Endpoint.addressIn(own, ips).stream())
            .findFirst();
  }

  Stream<Service.Port> tcpPorts() {
    return service.ports().stream().filter(port -> port.protocol().equals("TCP"));
  }

  List<PodState> victims() {
    return site.victims().stream().filter(pod -> pod.isBehind(service)).toList();
  }

  long servingPods() {
    return backends().stream().filter(PodState::serving).count();
  }

  Endpoint endpoint(Service.Port port) {
    List<PodState> behind = victims();
    boolean meshed = backends().stream().anyMatch(PodState::meshed);
    long hit = behind.isEmpty() ? site.victims().size() : behind.size();
    long pool = behind.isEmpty() ? site.target().serving() : servingPods();
    String ip = address().orElseThrow();
    return new Endpoint(
        service.name(),
        site.view().name(),
        service.headless()
            ? new Endpoint.Route.EachPod(Endpoint.familyOf(ip), port)
            : new Endpoint.Route.ClusterIp(ip),
        port.number(),
        behind.isEmpty() ? 0 : requireNonNullElse(behind.getFirst().targetOf(port), 0),
        behind.size(),
        (double) hit / Math.max(pool, hit),
        !behind.isEmpty() && hit < pool && !service.headless() ? service.steering() : null,
        meshed,
        obstacle(meshed));
  }

  private String obstacle(boolean meshed) {
    List<String> policies =
        site.view().policies().stream()
            .filter(this::limitsIngress)
            .map(NetworkPolicy::name)
            .sorted()
            .toList();
    if (!policies.isEmpty()) {
      return "NetworkPolicy %s limits who may connect, so allow ingress from the operator's namespace"
          .formatted(Wording.firstFew(policies));
    }
    return meshed
        ? "the pods are in a service mesh, so put the operator in it with the Helm values podLabels"
            + " and podAnnotations"
        : "check that the pods listen on the Service's target port";
  }

  private boolean limitsIngress(NetworkPolicy policy) {
    return policy.ingress() != null
        && backends().stream().anyMatch(pod -> policy.selector().matches(pod.labels()));
  }

  private List<PodState> backends() {
    return site.view().pods().values().stream()
        .filter(pod -> !pod.finished() && pod.isBehind(service))
        .toList();
  }
}
