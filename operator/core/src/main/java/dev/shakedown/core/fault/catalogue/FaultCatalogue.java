package dev.shakedown.core.fault.catalogue;

import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.calls.Observe;
import dev.shakedown.core.fault.network.PacketFault;
import dev.shakedown.core.fault.network.PolicyFault;
import dev.shakedown.core.fault.pod.NodeDrain;
import dev.shakedown.core.fault.pod.PodKill;
import dev.shakedown.core.fault.pod.RollingRestart;
import dev.shakedown.core.fault.process.ContainerKill;
import dev.shakedown.core.fault.process.CpuThrottle;
import dev.shakedown.core.fault.process.Freeze;
import dev.shakedown.core.fault.request.ConnectionExhaustion;
import dev.shakedown.core.fault.request.RequestFault;
import java.util.List;
import java.util.Optional;

/** Every fault. The contract tests, the crash matrices and {@code doctor --try} go through it. */
public final class FaultCatalogue {
  public static final List<FaultType> ALL =
      List.of(
          PodKill.TYPE,
          NodeDrain.TYPE,
          RollingRestart.TYPE,
          ContainerKill.TYPE,
          Freeze.TYPE,
          CpuThrottle.TYPE,
          PolicyFault.TYPE,
          PacketFault.LATENCY,
          PacketFault.PACKET_LOSS,
          PacketFault.PARTITION,
          PacketFault.CONNECTION_RESET,
          PacketFault.DNS_FAILURE,
          PacketFault.BANDWIDTH,
          PacketFault.MTU_BLACK_HOLE,
          RequestFault.TYPE,
          ConnectionExhaustion.TYPE,
          Observe.TYPE);

  private FaultCatalogue() {}

  public static Fault parse(FaultSpec spec) {
    return ALL.stream()
        .flatMap(type -> type.parser().apply(spec).stream())
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "spec.fault names no fault that this version of the operator knows."));
  }

  /** For a stored run, whose spec may have changed since. Empty for a later version's fault. */
  public static Optional<FaultType> named(String name) {
    return ALL.stream().filter(type -> type.name().equals(name)).findFirst();
  }

  /** How many of a stored run's victims can be down together. */
  public static int victimsAtOnce(Run run) {
    boolean inTurn =
        named(run.fault()).filter(type -> parse(type.example()).oneAtATime()).isPresent();
    return inTurn ? Math.min(1, run.victims().size()) : run.victims().size();
  }

  /** A fault that this version does not know is taken to last. */
  public static boolean isOneShot(String name) {
    return named(name).filter(type -> type.lifetime() == FaultType.Lifetime.ONE_SHOT).isPresent();
  }

  /** Whether a stored run's fault ordered a restart of each victim. */
  public static boolean restartsVictims(String name) {
    return named(name)
        .filter(type -> type.disruption() == FaultType.Disruption.RESTARTS_CONTAINERS)
        .isPresent();
  }
}
