package dev.shakedown.injector.processes;

import dev.shakedown.injector.linux.Pidfd;
import dev.shakedown.injector.linux.ProcFs;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A thread that keeps a container stopped for a share of each 100 ms, or for all of it.
 *
 * <p>It never lets go by a call of its own. It ends, and the kernel resumes its tracees, so an
 * orderly end takes the same path as a crash.
 */
final class Tracer {
  private static final long PERIOD = Duration.ofMillis(100).toNanos();

  /** On a busy node, what is resumed runs ahead of its tracer. Only a longer stop makes that up. */
  private static final long LONGEST_STOP = 3 * PERIOD;

  /** A running tracee waits for its tracer at each signal, fork and new thread. */
  private static final long POLL_WHILE_RUNNING = Duration.ofNanos(250_000).toNanos();

  private static final long POLL_WHILE_STOPPED = Duration.ofMillis(10).toNanos();
  private static final Duration END_LIMIT = Duration.ofSeconds(5);

  private final int percent;
  private final Thread thread = Thread.ofPlatform().daemon().name("tracer").unstarted(this::run);
  private final AtomicReference<List<Pidfd>> found = new AtomicReference<>(List.of());
  private volatile Share share = new Share(0, 0, 0);
  private volatile @Nullable String failure;
  private volatile boolean ending;
  private volatile int tid;

  /**
   * Over whole periods in which the container had a process.
   *
   * @param threads the most that were stopped at once
   */
  record Share(long stoppedNanos, long totalNanos, int threads) {}

  Tracer(int percent, List<Pidfd> processes) {
    this.percent = percent;
    include(processes);
    thread.start();
  }

  static String tracedByAnother(int pid, int tracer) {
    return "its process %d is already traced by %d, which is another run's injector or a debugger"
        .formatted(pid, tracer);
  }

  /** Has it look for threads of these that it does not trace yet. */
  void include(List<Pidfd> processes) {
    found.set(processes);
  }

  Share share() {
    return share;
  }

  void check() throws IOException {
    if (failure != null) {
      throw new IOException(failure);
    }
  }

  private void run() {
    try {
      tid = ProcFs.ownThread();
      var threads = new TracedThreads(tid);
      long periodEnd = System.nanoTime();
      while (!ending) {
        long start = System.nanoTime();
        periodEnd = Math.max(periodEnd, start - PERIOD / 2) + PERIOD;
        for (Pidfd process : found.getAndSet(List.of())) {
          threads.add(process);
        }
        period(threads, start, periodEnd);
      }
    } catch (IOException | RuntimeException e) {
      failure = e instanceof IOException ? e.getMessage() : e.toString();
    }
  }

  /** A stop makes up for those that came out short or long, as they do on a busy node. */
  private void period(TracedThreads threads, long start, long end) {
    Share before = share;
    long owed = (before.totalNanos() + end - start) / 100 * percent - before.stoppedNanos();
    long stoppedFor = 0;
    int stopped = 0;
    if (percent == 100) {
      threads.stop();
      serve(threads, end, POLL_WHILE_STOPPED);
      stopped = threads.stopped();
      stoppedFor = System.nanoTime() - start;
    } else {
      if (owed > 0) {
        long from = middleOf(threads::stop);
        serve(threads, from + Math.min(owed, LONGEST_STOP), POLL_WHILE_STOPPED);
        stopped = threads.stopped();
        stoppedFor = middleOf(threads::resume) - from;
      }
      serve(threads, end, POLL_WHILE_RUNNING);
    }
    if (!threads.isEmpty()) {
      share =
          new Share(
              before.stoppedNanos() + (stopped > 0 ? stoppedFor : 0),
              before.totalNanos() + System.nanoTime() - start,
              Math.max(before.threads(), stopped));
    }
  }

  /** When it happened to the average thread. */
  private static long middleOf(Runnable toEachThread) {
    long began = System.nanoTime();
    toEachThread.run();
    return began + (System.nanoTime() - began) / 2;
  }

  private void serve(TracedThreads threads, long until, long poll) {
    while (!ending) {
      boolean busy = threads.serve();
      long left = until - System.nanoTime();
      if (left <= 0) {
        return;
      }
      if (!busy) {
        LockSupport.parkNanos(Math.min(left, threads.isEmpty() ? PERIOD : poll));
      }
    }
  }

  void end() {
    ending = true;
    LockSupport.unpark(thread);
  }

  /** Java calls a thread ended a moment before the kernel does, which is when it lets go. */
  void awaitEnd() throws IOException {
    long giveUpAt = System.nanoTime() + END_LIMIT.toNanos();
    int pid = (int) ProcessHandle.current().pid();
    while (thread.isAlive() || ProcFs.thread(pid, tid).isPresent()) {
      if (System.nanoTime() - giveUpAt > 0) {
        throw new IOException("its tracer did not end");
      }
      LockSupport.parkNanos(1_000_000);
    }
  }
}
