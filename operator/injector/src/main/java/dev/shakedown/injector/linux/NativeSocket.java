package dev.shakedown.injector.linux;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.io.Closeable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A raw socket, for one thread at a time. It belongs for good to the network namespace of the
 * thread that opened it.
 */
public final class NativeSocket implements Closeable {
  public static final int AF_INET = 2;
  public static final int AF_INET6 = 10;
  static final int AF_NETLINK = 16;

  private static final int SOCK_RAW = 3;
  private static final int SOCK_CLOEXEC = 0x80000;
  static final int SOL_SOCKET = 1;
  private static final int SO_SNDBUF = 7;
  private static final int SO_RCVBUF = 8;
  private static final int SO_SNDBUFFORCE = 32;
  private static final int SO_RCVBUFFORCE = 33;
  static final int SO_MARK = 36;
  private static final int MSG_DONTWAIT = 0x40;
  private static final short POLLIN = 1;

  private final int descriptor;
  private final Arena arena = Arena.ofShared();
  private final MemorySegment buffer = arena.allocate(128 * 1024, 8);
  private final MemorySegment address = arena.allocate(32, 8);
  private final MemorySegment poll = arena.allocate(8, 8);
  private final MemorySegment timeout = arena.allocate(16, 8);

  public NativeSocket(int family, int protocol) throws KernelException {
    this(family, SOCK_RAW, protocol);
  }

  NativeSocket(int family, int type, int protocol) throws KernelException {
    descriptor = Libc.SOCKET.call(family, type | SOCK_CLOEXEC, protocol);
    poll.set(JAVA_INT, 0, descriptor);
    poll.set(JAVA_SHORT, 4, POLLIN);
  }

  int descriptor() {
    return descriptor;
  }

  /** Gives every packet sent this firewall mark. */
  public void mark(int mark) throws KernelException {
    setOption(descriptor, SOL_SOCKET, SO_MARK, mark);
  }

  /** Enlarges both buffers, past the node's limit where that is allowed. */
  public void reserve(int bytes) throws KernelException {
    try {
      setOption(descriptor, SOL_SOCKET, SO_RCVBUFFORCE, bytes);
      setOption(descriptor, SOL_SOCKET, SO_SNDBUFFORCE, bytes);
    } catch (KernelException e) {
      setOption(descriptor, SOL_SOCKET, SO_RCVBUF, bytes);
      setOption(descriptor, SOL_SOCKET, SO_SNDBUF, bytes);
    }
  }

  /** Sends without waiting, to a {@code sockaddr} or, when that is empty, to the kernel. */
  public void send(byte[] data, byte[] to) throws KernelException {
    MemorySegment.copy(data, 0, buffer, JAVA_BYTE, 0, data.length);
    MemorySegment.copy(to, 0, address, JAVA_BYTE, 0, to.length);
    long destination = to.length == 0 ? 0 : address.address();
    Libc.SENDTO.call(
        descriptor, buffer.address(), data.length, MSG_DONTWAIT, destination, to.length);
  }

  /** The next datagram, or null when none comes within the time. */
  byte @Nullable [] receive(long waitNanos) throws KernelException {
    if (waitNanos > 0) {
      timeout.set(JAVA_LONG, 0, waitNanos / 1_000_000_000);
      timeout.set(JAVA_LONG, 8, waitNanos % 1_000_000_000);
      if (Libc.PPOLL.call(poll.address(), 1, timeout.address(), 0) == 0) {
        return null;
      }
    }
    int length = Libc.RECV.attempt(descriptor, buffer.address(), buffer.byteSize(), MSG_DONTWAIT);
    if (length == -KernelException.EAGAIN || length == -KernelException.ENOBUFS) {
      return null;
    }
    if (length < 0) {
      throw new KernelException("recv", -length);
    }
    return buffer.asSlice(0, length).toArray(JAVA_BYTE);
  }

  static void setOption(int descriptor, int level, int option, int value) throws KernelException {
    try (var arena = Arena.ofConfined()) {
      Libc.SETSOCKOPT.call(
          descriptor, level, option, arena.allocateFrom(JAVA_INT, value).address(), Integer.BYTES);
    }
  }

  @Override
  public void close() {
    Libc.CLOSE.attempt(descriptor);
    arena.close();
  }
}
