package dev.shakedown.core.fault.process;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.ContainerSpec;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.FaultType.AuthorRight;
import dev.shakedown.core.fault.FaultType.Disruption;
import dev.shakedown.core.fault.FaultType.Lifetime;
import dev.shakedown.core.fault.RequestImpact;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodContainer;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stops every process of a container. Its sockets stay open, and the kernel goes on accepting. */
public record Freeze(@Nullable String container) implements ProcessFault {
  public static final FaultType TYPE =
      new FaultType(
          "freeze",
          Lifetime.INJECTOR_LEASE,
          Disruption.DEGRADES_PODS,
          AuthorRight.SIGNAL_PROCESSES,
          "threadsStopped",
          FaultSpecBuilder.builder().freeze(new ContainerSpec(null)).build(),
          spec -> Optional.ofNullable(spec.freeze()).map(it -> new Freeze(it.container())));

  @Override
  public FaultType type() {
    return TYPE;
  }

  @Override
  public Effect effect() {
    return new Effect.StopContainer(container, 100);
  }

  @Override
  public RequestImpact impactOn(int podPort, @Nullable String httpMethod, String path) {
    return new RequestImpact(true, true, Duration.ZERO);
  }

  @Override
  public Proof proof(Map<String, InjectorCounts> evidence) {
    var seen = new StoppedContainers(evidence);
    var counters = seen.counters();
    counters.put("cpuMillisUsed", seen.total().cpuMillis());
    // The kernel rounds CPU time to ticks, and works a little for a thread that is stopped.
    List<String> running =
        seen.where(it -> it.stoppedMillis() == 0 || it.cpuMillis() * 100 > it.stoppedMillis());
    if (!running.isEmpty()) {
      return new Proof(
          false,
          "The processes of %s were not seen to stand still; run it for longer."
              .formatted(Wording.firstFew(running)),
          counters,
          null);
    }
    return new Proof(
        true,
        "%s stood still, and used %s of CPU time.%s"
            .formatted(
                seen.describe(),
                Durations.format(Duration.ofMillis(seen.total().cpuMillis())),
                seen.ended()),
        counters,
        null);
  }

  @Override
  public List<String> warnings(
      ExperimentSpec spec, List<PodState> victims, NamespaceContents view) {
    return victims.stream()
        .flatMap(pod -> pod.container(container).map(PodContainer::livenessLimit).stream())
        .filter(limit -> spec.restartLimit() == 0 && limit.compareTo(spec.faultLength()) <= 0)
        .limit(1)
        .map(
            limit ->
                "The container's liveness probe gives up after about %s and duration is %s, so the kubelet will restart it, which fails the run; set recovery.maxRestarts if that is meant, or shorten duration."
                    .formatted(Durations.format(limit), Durations.format(spec.faultLength())))
        .toList();
  }

  @Override
  public Optional<String> livenessAdvice() {
    return Optional.of(
        "if a pause this long should be outlasted, raise its liveness probe's failureThreshold, and"
            + " if not, raise recovery.maxRestarts");
  }
}
