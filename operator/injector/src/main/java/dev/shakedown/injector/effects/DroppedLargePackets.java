package dev.shakedown.injector.effects;

import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.traffic.PacketFilter;
import dev.shakedown.injector.packets.SizeSieve;
import dev.shakedown.injector.rules.PacketRules;
import java.io.IOException;

/** A path with a small MTU, whose routers do not say so. */
final class DroppedLargePackets implements Disturbance {
  private final Site site;
  private final SizeSieve sieve;

  DroppedLargePackets(Site site, int size) throws IOException {
    this.site = site;
    site.table().create(PacketRules.queueLarge(size));
    sieve = new SizeSieve(site.namespace(), size);
    site.table().attachQueue(sieve.start());
  }

  @Override
  public void apply(PacketFilter filter) throws IOException {
    site.table().refill(PacketRules.filter(filter, site.spared()));
  }

  @Override
  public InjectorCounts evidence() throws IOException {
    sieve.check();
    long dropped = sieve.dropped();
    // The rule counts a batch of segments as one packet, so it can be behind the queue.
    return new InjectorCounts(
        Math.max(dropped, site.table().count(PacketRules.MATCHED)), dropped, 0, 0);
  }

  @Override
  public void close() {
    sieve.close();
  }
}
