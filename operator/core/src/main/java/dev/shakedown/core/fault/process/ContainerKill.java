package dev.shakedown.core.fault.process;

import dev.shakedown.api.experiment.ContainerSpec;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.FaultType.AuthorRight;
import dev.shakedown.core.fault.FaultType.Disruption;
import dev.shakedown.core.fault.FaultType.Lifetime;
import dev.shakedown.core.fault.RequestImpact;
import dev.shakedown.core.fault.injection.Counted;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends SIGKILL to every process of a container. The kubelet starts another in the same pod. */
public record ContainerKill(@Nullable String container) implements ProcessFault {
  public static final FaultType TYPE =
      new FaultType(
          "containerKill",
          Lifetime.ONE_SHOT,
          Disruption.RESTARTS_CONTAINERS,
          AuthorRight.SIGNAL_PROCESSES,
          "containersReplaced",
          FaultSpecBuilder.builder().containerKill(new ContainerSpec(null)).build(),
          spec ->
              Optional.ofNullable(spec.containerKill())
                  .map(it -> new ContainerKill(it.container())));

  @Override
  public FaultType type() {
    return TYPE;
  }

  @Override
  public Effect effect() {
    return new Effect.KillContainer(container);
  }

  @Override
  public RequestImpact impactOn(int podPort, @Nullable String httpMethod, String path) {
    return new RequestImpact(true, false, Duration.ZERO);
  }

  /** The injectors' half: that the signals were sent. {@link KillProgress} adds the kubelet's. */
  @Override
  public Proof proof(Map<String, InjectorCounts> evidence) {
    return new Counted("signal", "sent", "processesFound", "processesKilled")
        .proof(evidence, "No process of %s has been killed.");
  }
}
