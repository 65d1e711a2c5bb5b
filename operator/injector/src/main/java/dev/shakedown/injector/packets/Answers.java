package dev.shakedown.injector.packets;

import java.util.Arrays;

/** Tells the packets that a slow server would keep its client waiting for. */
final class Answers {
  /** PostgreSQL's EmptyQueryResponse, and ReadyForQuery outside a transaction. */
  private static final byte[] POOL_CHECK = {'I', 0, 0, 0, 4, 'Z', 0, 0, 0, 5, 'I'};

  private static final int IPV6_HEADER = 40;
  private static final int TCP_HEADER = 20;

  private Answers() {}

  /**
   * A pool checks an idle connection with an empty query, which a slow database answers at once.
   * Holding that would time the pool's check, and never the application's own query.
   */
  static boolean isIn(Packet packet) {
    byte[] bytes = packet.bytes();
    if (bytes.length < IPV6_HEADER) {
      return false;
    }
    int tcp = packet.ipv6() ? IPV6_HEADER : (bytes[0] & 0x0f) * 4;
    if (bytes.length < tcp + TCP_HEADER) {
      return false;
    }
    int payload = bytes.length - tcp - ((bytes[tcp + 12] & 0xf0) >> 2);
    int tail = bytes.length - POOL_CHECK.length;
    return payload > 0
        && !(payload >= POOL_CHECK.length
            && Arrays.equals(bytes, tail, bytes.length, POOL_CHECK, 0, POOL_CHECK.length));
  }
}
