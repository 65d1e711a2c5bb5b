package dev.shakedown.injector.processes;

import dev.shakedown.injector.linux.KernelException;
import dev.shakedown.injector.linux.Pidfd;
import dev.shakedown.injector.linux.ProcFs;
import dev.shakedown.injector.linux.Ptrace;
import dev.shakedown.injector.linux.Ptrace.Event;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The threads of one container, which the thread that made this stops and resumes together. */
final class TracedThreads {
  private final Ptrace ptrace = new Ptrace();
  private final int tracer;
  private final Set<Integer> threads = new HashSet<>();
  private final Map<Integer, Event.Stopped> stopped = new HashMap<>();
  private boolean stopping;

  TracedThreads(int tracer) {
    this.tracer = tracer;
  }

  /** Traces those of its threads that are not traced yet. */
  void add(Pidfd process) throws IOException {
    for (int tid : ProcFs.threads(process.pid())) {
      if (!threads.contains(tid) && !process.hasEnded() && seize(process, tid)) {
        threads.add(tid);
        if (stopping) {
          ptrace.interrupt(tid);
        }
      }
    }
  }

  /**
   * ptrace takes a number and no pidfd. Seizing stops nothing, and keeps the number from changing
   * hands, so it is checked between that and the first stop.
   */
  private boolean seize(Pidfd process, int tid) throws IOException {
    try {
      ptrace.seize(tid);
    } catch (KernelException e) {
      int other = ProcFs.tracerOf(tid);
      // The kernel traces a new thread before it says so.
      if (other == tracer
          || ProcFs.thread(process.pid(), tid).filter(it -> !it.hasEnded()).isEmpty()) {
        return false;
      }
      throw new IOException(
          other != 0
              ? Tracer.tracedByAnother(process.pid(), other)
              : "cannot trace process %d (%s); the node's kernel.yama.ptrace_scope must be below 3, and SELinux must allow it"
                  .formatted(process.pid(), e.getMessage()),
          e);
    }
    if (ProcFs.thread(process.pid(), tid).isPresent() && !process.hasEnded()) {
      return true;
    }
    if (ProcFs.thread(tid, tid).filter(it -> !it.hasEnded()).isPresent()) {
      // Only the tracer's end lets go of a thread without stopping it.
      throw new IOException("the id of its thread %d went to another process".formatted(tid));
    }
    return false;
  }

  void stop() {
    stopping = true;
    threads.removeIf(tid -> !stopped.containsKey(tid) && !ptrace.interrupt(tid));
  }

  void resume() {
    stopping = false;
    stopped.values().forEach(ptrace::resume);
    stopped.clear();
  }

  /** Deals with one event, and returns false if there was none. */
  boolean serve() {
    switch (ptrace.next()) {
      case null -> {
        return false;
      }
      case Event.Ended(int tid) -> {
        threads.remove(tid);
        stopped.remove(tid);
      }
      case Event.Stopped stop -> {
        threads.add(stop.tid());
        if (stopping) {
          stopped.put(stop.tid(), stop);
        } else {
          ptrace.resume(stop);
        }
      }
      case Event.Signalled signal -> {
        // This stop has used up any interrupt, so another keeps the signal's handler from running.
        if (stopping) {
          ptrace.interrupt(signal.tid());
        }
        ptrace.passOn(signal);
      }
    }
    return true;
  }

  /** How many the kernel has reported stopped. */
  int stopped() {
    return stopped.size();
  }

  boolean isEmpty() {
    return threads.isEmpty();
  }
}
