package dev.shakedown.injector;

import static java.util.Objects.requireNonNull;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.injection.Message;
import dev.shakedown.core.fault.injection.ProcessEffect;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.fault.traffic.PacketFilter;
import dev.shakedown.injector.linux.NetworkNamespace;
import dev.shakedown.injector.processes.ContainerProcesses;
import dev.shakedown.injector.processes.ProcessDisturbance;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hold on one container's processes. It leaves nothing that outlasts the injector. */
final class ContainerHold implements VictimHold {
  private final String name;
  private final NetworkNamespace namespace;
  private final ContainerProcesses container;
  private @Nullable ProcessDisturbance disturbance;
  private boolean started;
  private InjectorCounts evidence = InjectorCounts.NONE;

  ContainerHold(Message.Victim victim, NetworkNamespace namespace, Path cgroups)
      throws IOException {
    this.name = victim.name();
    this.namespace = namespace;
    this.container = new ContainerProcesses(namespace, cgroups, victim.containerId());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void prepare(Effect effect, List<Cidr> nodeAddresses) throws IOException {
    disturbance = ProcessDisturbance.prepare((ProcessEffect) effect, container);
  }

  /** Its lease is the injector's life, which the kill timer bounds. */
  @Override
  public void renew(Duration lease, PacketFilter filter) throws IOException {
    if (!started) {
      requireNonNull(disturbance).start();
      started = true;
    }
  }

  @Override
  public void observe() throws IOException {
    if (started) {
      evidence = requireNonNull(disturbance).observe().asCounts();
    }
    if (!namespace.isInUse()) {
      throw new IOException("its network namespace was removed");
    }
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

  @Override
  public void detach() throws IOException {
    try (namespace;
        container) {
      if (disturbance != null) {
        disturbance.close();
      }
    }
  }
}
