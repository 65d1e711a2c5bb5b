package dev.shakedown.core.fault.request;

import dev.shakedown.api.experiment.ConnectionExhaustionSpec;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.FaultType.AuthorRight;
import dev.shakedown.core.fault.FaultType.Disruption;
import dev.shakedown.core.fault.FaultType.Lifetime;
import dev.shakedown.core.fault.InjectedFault;
import dev.shakedown.core.fault.RequestImpact;
import dev.shakedown.core.fault.Strength;
import dev.shakedown.core.fault.StrengthUnit;
import dev.shakedown.core.fault.injection.Counted;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.traffic.KnownPorts;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds idle connections open to a port of the victims. */
public record ConnectionExhaustion(ConnectionExhaustionSpec spec) implements InjectedFault {
  public static final FaultType TYPE =
      new FaultType(
          "connectionExhaustion",
          Lifetime.INJECTOR_LEASE,
          Disruption.DEGRADES_PODS,
          AuthorRight.INJECT_PACKETS,
          "connectionsHeld",
          FaultSpecBuilder.builder()
              .connectionExhaustion(new ConnectionExhaustionSpec(FaultType.EXAMPLE_PORT, 30))
              .build(),
          spec -> Optional.ofNullable(spec.connectionExhaustion()).map(ConnectionExhaustion::new));

  @Override
  public FaultType type() {
    return TYPE;
  }

  @Override
  public Effect effect() {
    return new Effect.HoldConnections(spec.port(), spec.connections());
  }

  @Override
  public Proof proof(Map<String, InjectorCounts> evidence) {
    return new Counted("connection", "held at once", "connectionsWanted", TYPE.proofCounter())
        .proof(
            evidence,
            (pods, _) ->
                "No connection to port %d of %s stayed open; check that its server keeps idle ones."
                    .formatted(spec.port(), pods));
  }

  @Override
  public List<Strength> strengths(FaultSpec options) {
    return List.of(
        Strength.ofNumber(
            "connectionExhaustion.connections",
            StrengthUnit.COUNT,
            spec.connections(),
            ConnectionExhaustionSpec.MOST_CONNECTIONS));
  }

  @Override
  public RequestImpact impactOn(int podPort, @Nullable String httpMethod, String path) {
    return new RequestImpact(podPort == spec.port(), false, Duration.ZERO);
  }

  @Override
  public List<String> warnings(
      ExperimentSpec experiment, List<PodState> victims, NamespaceContents view) {
    return new KnownPorts(view).missing("fault.connectionExhaustion.port", spec.port(), victims);
  }
}
