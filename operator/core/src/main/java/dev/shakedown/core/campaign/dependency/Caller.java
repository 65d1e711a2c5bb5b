package dev.shakedown.core.campaign.dependency;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.HttpProbeBuilder;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.ProbeBuilder;
import dev.shakedown.core.kube.model.Container;
import dev.shakedown.core.kube.model.ContainerProbe;
import dev.shakedown.core.kube.model.PodSpec;
import dev.shakedown.core.kube.model.PortRef;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.kube.model.Service;
import io.fabric8.kubernetes.api.model.IntOrString;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A workload whose calls are studied.
 *
 * @param services the Services in front of it
 * @param healthChecks its kubelet's HTTP probes, as far as a Service leads to them
 * @param ownRequests the requests that its Services' annotations name
 */
public record Caller(
    ResourceRef ref,
    int replicas,
    List<String> services,
    List<Probe> healthChecks,
    List<Probe> ownRequests) {
  static final String LIVENESS = "kubelet-liveness";
  static final String READINESS = "kubelet-readiness";

  public static Caller of(Ref ref, int replicas, PodSpec pod, List<Service> services) {
    return new Caller(
        new ResourceRef(ref.kind(), ref.namespace(), ref.name()),
        replicas,
        services.stream().map(Service::name).toList(),
        Stream.of(
                healthCheck(LIVENESS, Container::liveness, pod, services),
                healthCheck(READINESS, Container::readiness, pod, services))
            .flatMap(Optional::stream)
            .toList(),
        services.stream()
            .filter(service -> service.probePath() != null && !service.trafficPorts().isEmpty())
            .limit(1)
            .map(
                service ->
                    get(
                        service.name(),
                        service,
                        service.trafficPorts().getFirst(),
                        requireNonNull(service.probePath()),
                        null))
            .toList());
  }

  /** The audit's probes, or else the caller's own. A Job is too slow for runs of a few seconds. */
  List<Probe> probes(Verify verify) {
    List<Probe> given = verify.probes().stream().filter(probe -> probe.job() == null).toList();
    return given.stream().anyMatch(probe -> probe.traffic() != null)
        ? given
        : Stream.concat(ownRequests.stream(), given.stream()).limit(8).toList();
  }

  private static Optional<Probe> healthCheck(
      String name,
      Function<Container, @Nullable ContainerProbe> kind,
      PodSpec pod,
      List<Service> services) {
    for (Container container : pod.containers()) {
      ContainerProbe probe = kind.apply(container);
      PortRef asked = probe == null ? null : probe.handler().port();
      if (probe == null || asked == null || !probe.handler().type().equals("httpGet")) {
        continue;
      }
      Optional<Integer> number = pod.resolve(asked, "TCP");
      for (Service service : services) {
        for (Service.Port port : service.ports()) {
          if (number.isPresent() && number.equals(pod.resolve(port.target(), port.protocol()))) {
            String timeout = Math.min(probe.timeout(), 30) + "s";
            return Optional.of(get(name, service, port, probe.handler().request(), timeout));
          }
        }
      }
    }
    return Optional.empty();
  }

  private static Probe get(
      String name, Service service, Service.Port port, String path, @Nullable String timeout) {
    return ProbeBuilder.builder()
        .name(name)
        .http(
            HttpProbeBuilder.builder()
                .service(service.name())
                .port(new IntOrString(port.number()))
                .path((path.startsWith("/") ? path : "/" + path).replace(" ", "%20"))
                .timeout(timeout)
                .build())
        .build();
  }
}
