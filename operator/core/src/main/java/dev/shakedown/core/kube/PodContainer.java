package dev.shakedown.core.kube;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Probe;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One container of a pod that is meant to keep running.
 *
 * @param id the runtime's, without its scheme; empty until it has one
 * @param exitCodes by id, of this container and of the one before it
 * @param livenessLimit about how long it may hang before the kubelet restarts it
 */
public record PodContainer(
    String name,
    String id,
    List<Integer> ports,
    Map<String, Integer> exitCodes,
    @Nullable Duration livenessLimit) {
  private static final String DEFAULT_CONTAINER = "kubectl.kubernetes.io/default-container";

  /** The default container comes first: the one that kubectl takes, but never a mesh's proxy. */
  static List<PodContainer> allOf(Pod pod, List<ContainerStatus> statuses, Set<String> proxies) {
    String preferred = pod.getMetadata().getAnnotations().get(DEFAULT_CONTAINER);
    return Stream.concat(
            pod.getSpec().getContainers().stream(),
            pod.getSpec().getInitContainers().stream()
                .filter(init -> "Always".equals(init.getRestartPolicy())))
        .sorted(
            Comparator.<Container, Boolean>comparing(it -> !it.getName().equals(preferred))
                .thenComparing(it -> proxies.contains(it.getName())))
        .map(
            spec ->
                of(
                    spec,
                    statuses.stream()
                        .filter(status -> spec.getName().equals(status.getName()))
                        .findFirst()
                        .orElseGet(ContainerStatus::new)))
        .toList();
  }

  private static PodContainer of(Container spec, ContainerStatus status) {
    Probe liveness = spec.getLivenessProbe();
    return new PodContainer(
        spec.getName(),
        withoutScheme(status.getContainerID()),
        spec.getPorts().stream().map(ContainerPort::getContainerPort).toList(),
        Stream.of(status.getState(), status.getLastState())
            .filter(state -> state != null && state.getTerminated() != null)
            .map(state -> state.getTerminated())
            .collect(
                Collectors.toUnmodifiableMap(
                    end -> withoutScheme(end.getContainerID()),
                    end -> requireNonNullElse(end.getExitCode(), 0),
                    (first, _) -> first)),
        liveness == null
            ? null
            : Duration.ofSeconds(requireNonNullElse(liveness.getPeriodSeconds(), 10))
                .multipliedBy(requireNonNullElse(liveness.getFailureThreshold(), 3)));
  }

  private static String withoutScheme(@Nullable String id) {
    return id == null ? "" : id.substring(id.lastIndexOf('/') + 1);
  }
}
