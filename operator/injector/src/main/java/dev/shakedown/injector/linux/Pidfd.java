package dev.shakedown.injector.linux;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.util.Optional;

/** One process for good. Unlike its pid, this never comes to mean another. */
public final class Pidfd implements AutoCloseable {
  // These calls have the same numbers on every architecture.
  private static final int PIDFD_SEND_SIGNAL = 424;
  private static final int PIDFD_OPEN = 434;
  private static final int POLLIN = 1;
  private static final int SIGKILL = 9;

  private final int pid;
  private final int descriptor;
  private boolean closed;

  private Pidfd(int pid, int descriptor) {
    this.pid = pid;
    this.descriptor = descriptor;
  }

  /** Empty when no process has this pid. */
  public static Optional<Pidfd> open(int pid) throws KernelException {
    int result = Libc.SYSCALL.attempt(PIDFD_OPEN, pid, 0);
    // The last two mean that the number has gone to a thread.
    if (-result == KernelException.ESRCH
        || -result == KernelException.EINVAL
        || -result == KernelException.ENOENT) {
      return Optional.empty();
    }
    if (result < 0) {
      throw new KernelException("pidfd_open, which needs Linux 5.3", -result);
    }
    return Optional.of(new Pidfd(pid, result));
  }

  public int pid() {
    return pid;
  }

  /** While this is false, all that was read under its pid was about this process. */
  public synchronized boolean hasEnded() {
    if (closed) {
      return true;
    }
    try (var arena = Arena.ofConfined()) {
      var poll = arena.allocateFrom(JAVA_INT, descriptor, POLLIN);
      var noWait = arena.allocate(16, 8);
      return Libc.PPOLL.attempt(poll.address(), 1, noWait.address(), 0) != 0;
    }
  }

  /** Sends SIGKILL. Returns false when the process had gone. */
  public synchronized boolean kill() throws KernelException {
    if (closed) {
      return false;
    }
    int result = Libc.SYSCALL.attempt(PIDFD_SEND_SIGNAL, descriptor, SIGKILL, 0, 0);
    if (result < 0 && -result != KernelException.ESRCH) {
      throw new KernelException("killing process " + pid, -result);
    }
    return result == 0;
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      Libc.CLOSE.attempt(descriptor);
    }
  }
}
