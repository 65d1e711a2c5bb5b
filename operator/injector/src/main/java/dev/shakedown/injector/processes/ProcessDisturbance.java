package dev.shakedown.injector.processes;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.ProcessCounts;
import dev.shakedown.core.fault.injection.ProcessEffect;
import dev.shakedown.injector.linux.Pidfd;
import dev.shakedown.injector.linux.ProcFs;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** A {@link ProcessEffect} at work on one container. It is set up inert. */
public sealed interface ProcessDisturbance extends Closeable
    permits KilledContainer, StoppedContainer {
  /** Checks that it can be done, and signals nothing. */
  static ProcessDisturbance prepare(ProcessEffect effect, ContainerProcesses container)
      throws IOException {
    List<Pidfd> processes = container.require();
    if (!(effect instanceof Effect.StopContainer stop)) {
      return new KilledContainer(container);
    }
    for (Pidfd process : processes) {
      int tracer = ProcFs.tracerOf(process.pid());
      if (tracer != 0) {
        throw new IOException(Tracer.tracedByAnother(process.pid(), tracer));
      }
    }
    return new StoppedContainer(container, stop.percent());
  }

  /** Called once, after the kill timer has been set. */
  void start() throws IOException;

  /** Called several times a second after that. Throws when it has stopped working. */
  ProcessCounts observe() throws IOException;

  /** It must not wait. */
  default void doNoMoreHarm() {}

  @Override
  default void close() throws IOException {}
}
