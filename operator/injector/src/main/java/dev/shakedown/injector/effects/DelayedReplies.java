package dev.shakedown.injector.effects;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.traffic.PacketFilter;
import dev.shakedown.injector.packets.DelayLine;
import dev.shakedown.injector.rules.PacketRules;
import java.io.IOException;

/** A slow server: connections open and requests are acknowledged at once, and the answers wait. */
final class DelayedReplies implements Disturbance {
  private final Site site;
  private final DelayLine line;

  DelayedReplies(Site site, Effect.Delay delay) throws IOException {
    this.site = site;
    site.table().create(PacketRules.delay());
    line = DelayLine.ofAnswers(site.namespace(), delay);
    site.table().attachQueue(line.start());
  }

  @Override
  public void apply(PacketFilter filter) throws IOException {
    site.table().refill(PacketRules.repliesOnly(filter, site.spared()));
  }

  /** A caller may give up on a reply long before its time is up, so each that was held counts. */
  @Override
  public InjectorCounts evidence() throws IOException {
    line.check();
    return new InjectorCounts(line.taken(), line.taken(), 0, line.medianMicros());
  }

  @Override
  public void close() {
    line.close();
  }
}
