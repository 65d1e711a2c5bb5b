package dev.shakedown.injector;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.fault.traffic.PacketFilter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** The injector's hold on one victim, from the pinning of its namespace to its clean-up. */
interface VictimHold {
  String name();

  /** Does everything that can fail beforehand, and harms nothing. */
  void prepare(Effect effect, List<Cidr> nodeAddresses) throws IOException;

  /** Starts the fault, or prolongs it. The kill timer has been set. */
  void renew(Duration lease, PacketFilter filter) throws IOException;

  /** Reads the evidence again. Throws when the victim or the disturbance is no more. */
  void observe() throws IOException;

  InjectorCounts evidence();

  /** Called on every victim before any of them is detached. It must not wait. */
  void doNoMoreHarm();

  /** Throws when something may be left. */
  void detach() throws IOException;
}
