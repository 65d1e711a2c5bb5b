package dev.shakedown.injector.linux;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * Calls into the C library.
 *
 * <p>On 64-bit Linux every function used here takes up to six integers or pointers in registers and
 * returns a small integer, so one stub serves them all, which keeps start-up short.
 */
@SuppressWarnings("restricted")
enum Libc {
  OPEN("open"),
  CLOSE("close"),
  SETNS("setns"),
  SOCKET("socket"),
  BIND("bind"),
  IOCTL("ioctl"),
  SETSOCKOPT("setsockopt"),
  SENDTO("sendto"),
  RECV("recv"),
  GETSOCKOPT("getsockopt"),
  PPOLL("ppoll"),
  SYSCALL("syscall"),
  PTRACE("ptrace"),
  WAITPID("waitpid"),
  TIMER_CREATE("timer_create"),
  TIMER_SETTIME("timer_settime"),
  STRERROR("__xpg_strerror_r");

  private static final int EINTR = 4;
  private static final MethodHandle STUB =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
              Linker.Option.captureCallState("errno"));
  private static final ThreadLocal<MemorySegment> ERRNO =
      ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(Linker.Option.captureStateLayout()));

  private final String function;

  @SuppressWarnings("ImmutableEnumChecker") // The address of code.
  private final MemorySegment address;

  Libc(String function) {
    this.function = function;
    this.address = Linker.nativeLinker().defaultLookup().findOrThrow(function);
  }

  /** The function's result. Throws when it fails. */
  int call(long... arguments) throws KernelException {
    int result = attempt(arguments);
    if (result < 0) {
      throw new KernelException(function, -result);
    }
    return result;
  }

  /** The function's result, or its negated error number. */
  int attempt(long... arguments) {
    var a = Arrays.copyOf(arguments, 6);
    var state = ERRNO.get();
    while (true) {
      int result;
      try {
        result = (int) STUB.invokeExact(address, state, a[0], a[1], a[2], a[3], a[4], a[5]);
      } catch (Throwable e) {
        throw new IllegalStateException(function, e);
      }
      if (result >= 0) {
        return result;
      }
      int errno = state.get(JAVA_INT, 0);
      if (errno != EINTR || this == CLOSE) {
        return -errno;
      }
    }
  }

  static String describe(int errno) {
    try (var arena = Arena.ofConfined()) {
      var text = arena.allocate(JAVA_BYTE, 128);
      STRERROR.attempt(errno, text.address(), text.byteSize());
      return text.getString(0);
    }
  }
}
