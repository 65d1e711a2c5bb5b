package dev.shakedown.core.kube;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.HTTPGetAction;
import io.fabric8.kubernetes.api.model.HTTPHeader;
import io.fabric8.kubernetes.api.model.Lifecycle;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodIP;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reduces a Pod, as the API server returns it, to a {@link PodState}. */
public final class PodStates {
  private static final Set<String> MESH_PROXIES =
      Set.of("istio-proxy", "linkerd-proxy", "kuma-sidecar", "consul-dataplane", "envoy-sidecar");
  private static final String AMBIENT_MESH = "ambient.istio.io/redirection";

  private PodStates() {}

  public static PodState of(Pod pod) {
    ObjectMeta metadata = pod.getMetadata();
    PodStatus status = requireNonNullElse(pod.getStatus(), new PodStatus());
    List<Container> containers =
        Stream.concat(
                pod.getSpec().getContainers().stream(), pod.getSpec().getInitContainers().stream())
            .toList();
    Optional<PodCondition> ready =
        status.getConditions().stream().filter(c -> "Ready".equals(c.getType())).findFirst();
    Map<String, Integer> namedPorts = namedPorts(containers);
    List<ContainerStatus> statuses =
        Stream.concat(
                status.getContainerStatuses().stream(), status.getInitContainerStatuses().stream())
            .toList();
    return new PodState(
        metadata.getName(),
        metadata.getUid(),
        requireNonNullElse(pod.getSpec().getNodeName(), ""),
        Map.copyOf(metadata.getLabels()),
        ControllerStates.controllerOf(pod),
        Instant.parse(metadata.getCreationTimestamp()),
        ready.filter(condition -> "True".equals(condition.getStatus())).isPresent(),
        ready.map(PodCondition::getLastTransitionTime).map(Instant::parse).orElse(null),
        statuses.stream()
            .map(ContainerStatus::getRestartCount)
            .mapToInt(count -> requireNonNullElse(count, 0))
            .sum(),
        metadata.getDeletionTimestamp() == null
            ? null
            : Instant.parse(metadata.getDeletionTimestamp()),
        "Succeeded".equals(status.getPhase()) || "Failed".equals(status.getPhase()),
        !"Always".equals(pod.getSpec().getRestartPolicy()),
        Boolean.TRUE.equals(pod.getSpec().getHostNetwork()),
        containers.stream().anyMatch(container -> MESH_PROXIES.contains(container.getName()))
            || "enabled".equals(metadata.getAnnotations().get(AMBIENT_MESH)),
        containers.stream().map(Container::getImage).filter(Objects::nonNull).distinct().toList(),
        status.getPodIPs().stream().map(PodIP::getIp).toList(),
        containers.stream()
            .flatMap(it -> it.getPorts().stream())
            .map(ContainerPort::getContainerPort)
            .toList(),
        namedPorts,
        readinessPaths(containers, namedPorts),
        lastRestart(statuses),
        containers.stream().anyMatch(container -> container.getLivenessProbe() != null),
        preStop(pod.getSpec().getContainers()),
        PodContainer.allOf(pod, statuses, MESH_PROXIES));
  }

  private static PodState.@Nullable Restart lastRestart(List<ContainerStatus> statuses) {
    return statuses.stream()
        .map(ContainerStatus::getLastState)
        .filter(Objects::nonNull)
        .map(ContainerState::getTerminated)
        .filter(
            ended -> ended != null && ended.getStartedAt() != null && ended.getFinishedAt() != null)
        .map(
            ended -> {
              Instant at = Instant.parse(ended.getFinishedAt());
              return new PodState.Restart(
                  at, Duration.between(Instant.parse(ended.getStartedAt()), at));
            })
        .max(Comparator.comparing(PodState.Restart::at))
        .orElse(null);
  }

  private static @Nullable Duration preStop(List<Container> containers) {
    return containers.stream()
        .filter(container -> !MESH_PROXIES.contains(container.getName()))
        .map(Container::getLifecycle)
        .filter(Objects::nonNull)
        .map(Lifecycle::getPreStop)
        .filter(Objects::nonNull)
        .map(hook -> Duration.ofSeconds(hook.getSleep() == null ? 0 : hook.getSleep().getSeconds()))
        .max(Comparator.naturalOrder())
        .orElse(null);
  }

  private static Map<String, Integer> namedPorts(List<Container> containers) {
    return Map.copyOf(
        containers.stream()
            .flatMap(container -> container.getPorts().stream())
            .filter(port -> port.getName() != null)
            .collect(
                toMap(
                    port -> port.getName(), port -> port.getContainerPort(), (first, _) -> first)));
  }

  private static List<PodState.ReadinessPath> readinessPaths(
      List<Container> containers, Map<String, Integer> namedPorts) {
    var paths = new ArrayList<PodState.ReadinessPath>();
    for (Container container : containers) {
      HTTPGetAction get =
          container.getReadinessProbe() == null ? null : container.getReadinessProbe().getHttpGet();
      if (get == null || "HTTPS".equals(get.getScheme()) || get.getHost() != null) {
        continue;
      }
      Integer port =
          get.getPort().getIntVal() != null
              ? get.getPort().getIntVal()
              : namedPorts.get(get.getPort().getStrVal());
      String path = requireNonNullElse(get.getPath(), "/");
      if (port != null) {
        paths.add(
            new PodState.ReadinessPath(
                port,
                path.startsWith("/") ? path : "/" + path,
                get.getHttpHeaders().stream()
                    .collect(
                        toMap(HTTPHeader::getName, HTTPHeader::getValue, (first, _) -> first))));
      }
    }
    return List.copyOf(paths);
  }
}
