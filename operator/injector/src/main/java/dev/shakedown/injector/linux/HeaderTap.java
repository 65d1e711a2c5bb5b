package dev.shakedown.injector.linux;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Copies of the headers of a namespace's TCP packets, with the kernel's own times. It is in no
 * packet's way, and the kernel cuts off the payload before anything reaches this process.
 */
public final class HeaderTap implements Closeable {
  /** How much of a TCP header is kept: up to its flags. */
  public static final int TCP_BYTES = 14;

  private static final int AF_PACKET = 17;
  private static final int SOCK_DGRAM = 2;
  private static final int SO_ATTACH_FILTER = 26;
  private static final int SIOCGSTAMPNS = 0x8907;
  private static final int EVERY_PROTOCOL = Short.reverseBytes((short) 3);

  /**
   * Classic BPF, as in linux/filter.h: the operation, the jumps if true and if false, the operand.
   * It marks the start of an HTTP/1 response of 5xx by keeping two more bytes of its TCP header.
   */
  private static final int[][] FILTER = {
    {0x20, 0, 0, -0x1000 + 28}, // The kind of device
    {0x15, 0, 2, 772}, // is loopback, where each packet is seen twice?
    {0x20, 0, 0, -0x1000 + 4}, // Then drop the copy
    {0x15, 30, 0, 4}, // that is outgoing.
    {0x30, 0, 0, 0}, // The IP version
    {0x74, 0, 0, 4},
    {0x15, 0, 4, 4}, // is 4,
    {0x30, 0, 0, 9},
    {0x15, 0, 25, 6}, // with TCP?
    {0xb1, 0, 0, 0}, // X is where TCP begins.
    {0x05, 0, 0, 4},
    {0x15, 0, 22, 6}, // Or it is 6,
    {0x30, 0, 0, 6},
    {0x15, 0, 20, 6}, // with TCP?
    {0x01, 0, 0, 40},
    {0x03, 0, 0, 0}, // Remember X.
    {0x50, 0, 0, 12}, // Move X to the payload.
    {0x54, 0, 0, 0xf0},
    {0x74, 0, 0, 2},
    {0x0c, 0, 0, 0},
    {0x07, 0, 0, 0},
    {0x80, 0, 0, 0}, // Is that
    {0x1c, 0, 0, 0},
    {0x35, 0, 7, 10}, // at least 10 bytes,
    {0x40, 0, 0, 0},
    {0x15, 0, 5, 0x48545450}, // which begin "HTTP"
    {0x50, 0, 0, 9},
    {0x15, 0, 3, '5'}, // and end "5"?
    {0x60, 0, 0, 0},
    {0x04, 0, 0, TCP_BYTES + 2},
    {0x16, 0, 0, 0}, // Keep that much.
    {0x60, 0, 0, 0},
    {0x04, 0, 0, TCP_BYTES},
    {0x16, 0, 0, 0}, // Keep that much.
    {0x06, 0, 0, 0}, // Drop.
  };

  private final NativeSocket socket;
  private final Arena arena = Arena.ofShared();
  private final MemorySegment stamp = arena.allocate(16, 8);

  /** The IP header and the start of the TCP header, with microseconds since 1970. */
  public record Header(long micros, ByteBuffer bytes) {}

  public HeaderTap(NetworkNamespace namespace) throws IOException {
    // With no protocol it gets nothing until it is bound, by when the filter is in place.
    socket = namespace.call(() -> new NativeSocket(AF_PACKET, SOCK_DGRAM, 0));
    try {
      socket.reserve(4 << 20);
      attachFilter();
      // The first such request switches the times on, and finds none.
      Libc.IOCTL.attempt(socket.descriptor(), SIOCGSTAMPNS, stamp.address());
      MemorySegment everywhere = arena.allocate(20, 4);
      everywhere.set(JAVA_SHORT, 0, (short) AF_PACKET);
      everywhere.set(JAVA_SHORT, 2, (short) EVERY_PROTOCOL);
      Libc.BIND.call(socket.descriptor(), everywhere.address(), everywhere.byteSize());
    } catch (KernelException e) {
      close();
      throw e;
    }
  }

  private void attachFilter() throws KernelException {
    MemorySegment steps = arena.allocate(8L * FILTER.length, 8);
    for (int i = 0; i < FILTER.length; i++) {
      steps.set(JAVA_SHORT, 8L * i, (short) FILTER[i][0]);
      steps.set(JAVA_BYTE, 8L * i + 2, (byte) FILTER[i][1]);
      steps.set(JAVA_BYTE, 8L * i + 3, (byte) FILTER[i][2]);
      steps.set(JAVA_INT, 8L * i + 4, FILTER[i][3]);
    }
    MemorySegment program = arena.allocate(16, 8);
    program.set(JAVA_SHORT, 0, (short) FILTER.length);
    program.set(JAVA_LONG, 8, steps.address());
    Libc.SETSOCKOPT.call(
        socket.descriptor(),
        NativeSocket.SOL_SOCKET,
        SO_ATTACH_FILTER,
        program.address(),
        program.byteSize());
  }

  /** The next header, or null when none comes within the time. */
  public @Nullable Header next(Duration wait) throws KernelException {
    byte[] bytes = socket.receive(wait.toNanos());
    if (bytes == null) {
      return null;
    }
    Libc.IOCTL.call(socket.descriptor(), SIOCGSTAMPNS, stamp.address());
    return new Header(
        stamp.get(JAVA_LONG, 0) * 1_000_000 + stamp.get(JAVA_LONG, 8) / 1000,
        ByteBuffer.wrap(bytes));
  }

  @Override
  public void close() {
    socket.close();
    arena.close();
  }
}
