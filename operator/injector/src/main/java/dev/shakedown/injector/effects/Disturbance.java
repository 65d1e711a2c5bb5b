package dev.shakedown.injector.effects;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.traffic.PacketFilter;
import java.io.Closeable;
import java.io.IOException;

/** An {@link Effect} at work on one victim. It is set up inert, and is closed after its lease. */
public interface Disturbance extends Closeable {
  /** Does everything that can fail for want of a kernel feature, and harms nothing. */
  static Disturbance prepare(Effect effect, Site site) throws IOException {
    return switch (effect) {
      case Effect.Delay delay -> new DelayedPackets(site, delay);
      case Effect.DelayReplies replies -> new DelayedReplies(site, replies.delay());
      case Effect.Measured measured -> new TimedCalls(site, measured.effect());
      case Effect.RecordCalls _ -> new RecordedCalls(site);
      case Effect.Drop drop -> new DroppedPackets(site, drop.percent());
      case Effect.LimitRate limit -> new SlowedPackets(site, limit.bitsPerSecond());
      case Effect.DropLarge large -> new DroppedLargePackets(site, large.size());
      case Effect.KillContainer _, Effect.StopContainer _ ->
          throw new IllegalArgumentException(effect + " does not act on traffic");
      case Effect.Reset _ -> new ResetConnections(site);
      case Effect.AlterRequests alter -> new AlteredRequests(site, alter);
      case Effect.HoldConnections hold -> new HeldConnections(site, hold);
      case Effect.TryConnections attempt -> new TriedConnections(site, attempt);
    };
  }

  /** Called once the lease has begun, and again whenever the filter changes. */
  void apply(PacketFilter filter) throws IOException;

  /** Called several times a second, for work that a rule cannot do. */
  default void keepUp() throws IOException {}

  /** Called on every victim before any of them winds down. It must not wait. */
  default void doNoMoreHarm() {}

  /** Called just before the lease is ended, for what should finish under it. */
  default void windDown() {}

  /** Throws when the disturbance has stopped working. */
  InjectorCounts evidence() throws IOException;
}
