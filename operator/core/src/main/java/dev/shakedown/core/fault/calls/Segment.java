package dev.shakedown.core.fault.calls;

import dev.shakedown.core.fault.traffic.Cidr;

/**
 * The header of one TCP packet that a victim sent or received.
 *
 * @param micros when the kernel saw it
 * @param length of its payload
 * @param serverError whether that payload begins an HTTP/1 response with a status of 5xx
 */
public record Segment(
    long micros,
    boolean outgoing,
    Connection connection,
    int flags,
    int sequence,
    int acknowledged,
    int length,
    boolean serverError) {
  public static final int FIN = 0x01;
  public static final int SYN = 0x02;
  public static final int RST = 0x04;
  public static final int ACK = 0x10;

  /** One connection, as the victim sees it. */
  public record Connection(int localPort, Cidr remote, int remotePort) {}

  boolean has(int anyOf) {
    return (flags & anyOf) != 0;
  }

  /**
   * The sequence number that follows its payload. These numbers wrap, so compare by subtracting.
   */
  int end() {
    return sequence + length;
  }
}
