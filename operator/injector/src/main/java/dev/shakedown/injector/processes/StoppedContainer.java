package dev.shakedown.injector.processes;

import static java.util.Objects.requireNonNull;

import dev.shakedown.core.fault.injection.ProcessCounts;
import dev.shakedown.injector.linux.Pidfd;
import dev.shakedown.injector.linux.ProcFs;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A container that is frozen or throttled. If it ends, as after a failed liveness probe, its
 * successor has another id and is left alone.
 */
final class StoppedContainer implements ProcessDisturbance {
  /**
   * The kernel traces what tracees start. A search finds the rest: what an exec starts, and what
   * was being started while its parent was seized.
   */
  private static final Duration SEARCH_EVERY = Duration.ofSeconds(1);

  private final ContainerProcesses container;
  private final int percent;
  private @Nullable Tracer tracer;
  private List<Pidfd> processes = List.of();
  private int mostProcesses;
  private long searchedAt;

  /** The CPU time of each process at the last search, if none of them ran then. */
  private Map<Pidfd, Long> cpuWhenStill = Map.of();

  private long stillNanos;
  private long cpuMillisWhileStill;

  StoppedContainer(ContainerProcesses container, int percent) {
    this.container = container;
    this.percent = percent;
  }

  @Override
  public void start() throws IOException {
    processes = container.require();
    tracer = new Tracer(percent, processes);
  }

  @Override
  public ProcessCounts observe() throws IOException {
    Tracer running = requireNonNull(tracer);
    running.check();
    Tracer.Share share = running.share();
    long now = System.nanoTime();
    boolean young = share.totalNanos() < SEARCH_EVERY.toNanos();
    if (!processes.isEmpty() && (young || now - searchedAt > SEARCH_EVERY.toNanos())) {
      processes = container.find();
      mostProcesses = Math.max(mostProcesses, processes.size());
      running.include(processes);
      if (percent == 100) {
        measureStillness(now - searchedAt);
      }
      searchedAt = now;
    }
    return new ProcessCounts(
        mostProcesses,
        share.threads(),
        (percent == 100 ? stillNanos : share.stoppedNanos()) / 1_000_000,
        share.totalNanos() / 1_000_000,
        cpuMillisWhileStill,
        processes.isEmpty());
  }

  /** A freeze is not taken on the tracer's word, but read from the kernel's accounts. */
  private void measureStillness(long sinceLast) {
    var cpu = new HashMap<Pidfd, Long>();
    if (processes.stream().allMatch(StoppedContainer::isStill)) {
      processes.forEach(
          it -> ProcFs.process(it.pid()).ifPresent(stat -> cpu.put(it, stat.cpuMillis())));
    }
    var both = cpu.keySet().stream().filter(cpuWhenStill::containsKey).toList();
    if (!both.isEmpty()) {
      stillNanos += sinceLast;
      both.forEach(
          it ->
              cpuMillisWhileStill +=
                  requireNonNull(cpu.get(it)) - requireNonNull(cpuWhenStill.get(it)));
    }
    cpuWhenStill = cpu;
  }

  /** A thread that waits in the kernel, for a disk or a vfork, stops as it comes out. */
  private static boolean isStill(Pidfd process) {
    return ProcFs.threads(process.pid()).stream()
        .flatMap(tid -> ProcFs.thread(process.pid(), tid).stream())
        .allMatch(thread -> thread.state() == 't' || thread.state() == 'D' || thread.hasEnded());
  }

  @Override
  public void doNoMoreHarm() {
    if (tracer != null) {
      tracer.end();
    }
  }

  @Override
  public void close() throws IOException {
    if (tracer != null) {
      tracer.end();
      tracer.awaitEnd();
    }
  }
}
