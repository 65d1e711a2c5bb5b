package dev.shakedown.injector;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.injection.Message.Victim;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.fault.traffic.PacketFilter;
import dev.shakedown.injector.effects.Disturbance;
import dev.shakedown.injector.effects.Site;
import dev.shakedown.injector.linux.NetworkNamespace;
import dev.shakedown.injector.rules.Spared;
import dev.shakedown.injector.rules.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hold on one victim's traffic, through a table of rules in its network namespace. */
final class Attachment implements VictimHold {
  private final Victim victim;
  private final NetworkNamespace namespace;
  private final Table table;
  private @Nullable Disturbance disturbance;
  private @Nullable PacketFilter applied;
  private InjectorCounts evidence = InjectorCounts.NONE;

  Attachment(Victim victim, NetworkNamespace namespace, String runId) {
    this.victim = victim;
    this.namespace = namespace;
    this.table = Table.ofRun(namespace, runId);
  }

  /** Removes what earlier runs left, and puts this run's rules in place with no lease. */
  @Override
  public void prepare(Effect effect, List<Cidr> nodeAddresses) throws IOException {
    for (var other : Table.allIn(namespace)) {
      if (other.isLeased()) {
        throw new IOException("another run's fault is active in it");
      }
      other.delete();
    }
    var kubelet = new ArrayList<>(nodeAddresses);
    kubelet.addAll(namespace.gateways());
    var spared = new Spared(kubelet, victim.sparedPorts());
    disturbance =
        Disturbance.prepare(effect, new Site(namespace, victim.addresses(), table, spared));
  }

  @Override
  public void renew(Duration lease, PacketFilter filter) throws IOException {
    table.lease(lease);
    if (disturbance != null && !filter.equals(applied)) {
      disturbance.apply(filter);
      applied = filter;
    }
  }

  @Override
  public void observe() throws IOException {
    if (!namespace.isInUse()) {
      throw new IOException("its network namespace was removed");
    }
    if (disturbance != null) {
      disturbance.keepUp();
      evidence = disturbance.evidence();
    }
  }

  @Override
  public String name() {
    return victim.name();
  }

  @Override
  public InjectorCounts evidence() {
    return evidence;
  }

  @Override
  public void doNoMoreHarm() {
    if (disturbance != null) {
      disturbance.doNoMoreHarm();
    }
  }

  /** The table goes last, because removing a hook makes the kernel drop the packets in a queue. */
  @Override
  public void detach() throws IOException {
    try (namespace) {
      if (disturbance != null) {
        try (var ending = disturbance) {
          ending.windDown();
          table.endLease();
          evidence = ending.evidence();
        } catch (IOException e) {
          Log.say("ending the fault on " + name() + ": " + e.getMessage());
        }
      }
      table.delete();
    }
  }
}
