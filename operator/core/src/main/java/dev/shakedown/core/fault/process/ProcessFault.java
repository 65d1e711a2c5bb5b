package dev.shakedown.core.fault.process;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.core.fault.InjectedFault;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodContainer;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.text.Wording;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A fault on the processes of one container in each victim. */
public sealed interface ProcessFault extends InjectedFault
    permits ContainerKill, Freeze, CpuThrottle {
  /** Null for the pod's default container. */
  @Nullable String container();

  @Override
  default Optional<Ending> objection(
      ExperimentSpec spec, List<PodState> victims, NamespaceContents view) {
    return victims.stream().flatMap(pod -> objectionTo(pod).stream()).findFirst();
  }

  private Optional<Ending> objectionTo(PodState pod) {
    if (pod.hostNetwork()) {
      return Optional.of(
          Ending.refused(
              "HostNetwork",
              "%s uses hostNetwork, so %s cannot prove which of the node's processes are its own; use podKill."
                  .formatted(pod.name(), name())));
    }
    if (pod.container(container()).isEmpty()) {
      return Optional.of(
          Ending.refused(
              "ContainerNotFound",
              "%s runs no container named %s, only %s; correct fault.%s.container."
                  .formatted(
                      pod.name(),
                      container(),
                      Wording.firstFew(pod.containers().stream().map(PodContainer::name).toList()),
                      name())));
    }
    return Optional.empty();
  }

  /** A port that no container declares is taken to be the default container's. */
  @Override
  default boolean touchesPort(PodState victim, int podPort) {
    return victim.containers().stream()
        .filter(it -> it.ports().contains(podPort))
        .findFirst()
        .or(() -> victim.container(null))
        .equals(victim.container(container()));
  }
}
