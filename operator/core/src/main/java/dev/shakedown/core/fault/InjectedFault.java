package dev.shakedown.core.fault;

import dev.shakedown.api.experiment.Direction;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.Traffic;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.traffic.Peers;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A fault that an injector carries out on its victims' nodes. */
public interface InjectedFault extends Fault {
  Effect effect();

  default Traffic traffic() {
    return Traffic.ALL;
  }

  /** The field that names this one of its traffic's peers, for messages. */
  default String peerField(int index) {
    return Peers.inTraffic(index);
  }

  default Direction direction() {
    return Direction.Ingress;
  }

  /** {@code evidence} has an entry for each victim, by name. */
  Proof proof(Map<String, InjectorCounts> evidence);

  @Override
  default Optional<Ending> objection(
      ExperimentSpec spec, List<PodState> victims, NamespaceContents view) {
    return OwnNetwork.objection(name(), victims);
  }
}
