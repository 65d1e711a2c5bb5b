package dev.shakedown.injector.linux;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The calls of ptrace(2) that stop and resume threads. A tracer is a thread, so only the one that
 * made this may use it. When that thread ends, in any way, the kernel resumes all that it traced.
 */
public final class Ptrace {
  private static final int CONT = 7;
  private static final int SEIZE = 0x4206;
  private static final int INTERRUPT = 0x4207;
  private static final int LISTEN = 0x4208;
  private static final int FOLLOW_FORK_VFORK_AND_CLONE = 0x2 | 0x4 | 0x8;
  private static final int EVENT_STOP = 128;
  private static final int SIGTRAP = 5;
  private static final int WNOHANG = 1;
  private static final int OWN_TRACEES_ONLY = 0x20000000;
  private static final int THREADS_TOO = 0x40000000;

  private final MemorySegment status = Arena.ofAuto().allocate(JAVA_INT);

  /** What has happened to a traced thread. */
  public sealed interface Event {
    /** {@code byJobControl} says that somebody else's SIGSTOP holds it too. */
    record Stopped(int tid, boolean byJobControl) implements Event {}

    /** It has stopped with a signal in hand, which is lost unless it is passed on. */
    record Signalled(int tid, int signal) implements Event {}

    record Ended(int tid) implements Event {}
  }

  /** Traces the thread and all that it starts from now on, and does not stop it. */
  public void seize(int tid) throws KernelException {
    Libc.PTRACE.call(SEIZE, tid, 0, FOLLOW_FORK_VFORK_AND_CLONE);
  }

  /** It runs none of its own code after this. Returns false if it is not traced any more. */
  public boolean interrupt(int tid) {
    return Libc.PTRACE.attempt(INTERRUPT, tid, 0, 0) == 0;
  }

  /** Leaves it as it would be with no tracer. */
  public void resume(Event.Stopped stop) {
    Libc.PTRACE.attempt(stop.byJobControl() ? LISTEN : CONT, stop.tid(), 0, 0);
  }

  public void passOn(Event.Signalled stop) {
    Libc.PTRACE.attempt(CONT, stop.tid(), 0, stop.signal());
  }

  /** The next event, or null at once. A parent learns of its child's end only after this has. */
  public @Nullable Event next() {
    int tid = Libc.WAITPID.attempt(-1, status.address(), WNOHANG | OWN_TRACEES_ONLY | THREADS_TOO);
    if (tid <= 0) {
      return null;
    }
    int word = status.get(JAVA_INT, 0);
    int signal = (word >> 8) & 0xff;
    int event = word >> 16;
    if ((word & 0xff) != 0x7f) {
      return new Event.Ended(tid);
    }
    return event == 0
        ? new Event.Signalled(tid, signal)
        : new Event.Stopped(tid, event == EVENT_STOP && signal != SIGTRAP);
  }
}
