package dev.shakedown.injector.processes;

import dev.shakedown.core.fault.injection.ProcessCounts;
import dev.shakedown.injector.linux.Pidfd;
import java.io.IOException;

/** SIGKILL for every process that a container has at one moment. */
final class KilledContainer implements ProcessDisturbance {
  private final ContainerProcesses container;
  private int killed;

  KilledContainer(ContainerProcesses container) {
    this.container = container;
  }

  /** The main process goes first: a shell that saw its child die would exit with its own code. */
  @Override
  public void start() throws IOException {
    for (Pidfd process : container.require()) {
      killed += process.kill() ? 1 : 0;
    }
  }

  @Override
  public ProcessCounts observe() {
    return new ProcessCounts(killed, 0, 0, 0, 0, false);
  }
}
