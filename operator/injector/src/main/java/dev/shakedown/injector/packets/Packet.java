package dev.shakedown.injector.packets;

import java.util.Arrays;

/**
 * An IP packet that waits in the kernel's queue.
 *
 * @param outDevice the index of the interface that it leaves by, or 0 when it is arriving
 * @param bytes as much of it as the queue copies
 */
@SuppressWarnings("ArrayRecordComponent") // Packets are never compared.
record Packet(int id, int outDevice, byte[] bytes, int size) {
  private static final int TCP = 6;
  private static final int SYN = 0x02;
  private static final int IPV6_HEADER = 40;
  private static final int TCP_FLAGS = 13;

  Packet(int id, int outDevice, byte[] bytes) {
    this(id, outDevice, bytes, bytes.length);
  }

  boolean ipv6() {
    return (bytes[0] & 0xf0) == 0x60;
  }

  byte[] destination() {
    return ipv6() ? Arrays.copyOfRange(bytes, 24, 40) : Arrays.copyOfRange(bytes, 16, 20);
  }

  /** Whether the victim is sending this on a TCP connection that is past its handshake. */
  boolean leavesOnOpenConnection() {
    if (outDevice == 0 || size() < IPV6_HEADER) {
      return false;
    }
    int protocol = bytes[ipv6() ? 6 : 9];
    int flagsAt = (ipv6() ? IPV6_HEADER : (bytes[0] & 0x0f) * 4) + TCP_FLAGS;
    return protocol == TCP && flagsAt < size() && (bytes[flagsAt] & SYN) == 0;
  }
}
