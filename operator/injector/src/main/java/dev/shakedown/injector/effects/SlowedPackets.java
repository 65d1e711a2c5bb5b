package dev.shakedown.injector.effects;

import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.traffic.PacketFilter;
import dev.shakedown.injector.packets.RateLimiter;
import dev.shakedown.injector.rules.PacketRules;
import java.io.IOException;

/** A limit on throughput, with no need for a qdisc. */
final class SlowedPackets implements Disturbance {
  private final Site site;
  private final RateLimiter limiter;

  SlowedPackets(Site site, long bitsPerSecond) throws IOException {
    this.site = site;
    site.table().create(PacketRules.queue());
    limiter = new RateLimiter(site.namespace(), bitsPerSecond);
    site.table().attachQueue(limiter.start());
  }

  @Override
  public void apply(PacketFilter filter) throws IOException {
    site.table().refill(PacketRules.filter(filter, site.spared()));
  }

  @Override
  public InjectorCounts evidence() throws IOException {
    limiter.check();
    return limiter.evidence(site.table().count(PacketRules.MATCHED));
  }

  @Override
  public void close() {
    limiter.close();
  }
}
