package dev.shakedown.injector.packets;

import dev.shakedown.injector.linux.Attributes;
import dev.shakedown.injector.linux.KernelException;
import dev.shakedown.injector.linux.Netlink;
import dev.shakedown.injector.linux.Netlink.Frame;
import dev.shakedown.injector.linux.NetworkNamespace;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * An NFQUEUE: the kernel keeps each packet until it gets a verdict. When the queue is full, or
 * nobody listens, packets pass untouched.
 */
final class KernelQueue implements Closeable {
  // From linux/netfilter/nfnetlink_queue.h.
  private static final int PACKET = 3 << 8;
  private static final int VERDICT = 3 << 8 | 1;
  private static final int CONFIGURE = 3 << 8 | 2;
  private static final int PACKET_HEADER = 1;
  private static final int VERDICT_HEADER = 2;
  private static final int OUT_DEVICE = 6;
  private static final int PAYLOAD = 10;
  private static final int WHOLE_LENGTH = 13;
  private static final byte[] BIND = {1, 0, 0, 0};
  private static final byte COPY_PACKET = 2;
  private static final int FAIL_OPEN = 1;
  private static final int KEEP_MERGED = 4;

  private static final int FIRST_NUMBER = 0x5344;
  private static final int NUMBERS_TO_TRY = 8;
  private static final int SOCKET_BUFFER = 8 << 20;

  private final Netlink netlink;
  private final int number;

  /**
   * What the kernel hands over. Offloads merge TCP segments into batches of up to 64 KiB, which on
   * a veth are never split. Unless batches are asked for, the queue splits them as a wire would.
   */
  enum Detail {
    WHOLE_PACKETS(0xffff, FAIL_OPEN),
    SIZES_OF_PACKETS(1, FAIL_OPEN),
    SIZES_OF_BATCHES(1, FAIL_OPEN | KEEP_MERGED);

    private final int copiedBytes;
    private final int flags;

    Detail(int copiedBytes, int flags) {
      this.copiedBytes = copiedBytes;
      this.flags = flags;
    }
  }

  private KernelQueue(Netlink netlink, int number) {
    this.netlink = netlink;
    this.number = number;
  }

  /** Binds a queue that nothing else in the namespace has. */
  static KernelQueue open(NetworkNamespace namespace, int capacity, Detail detail)
      throws IOException {
    var netlink = namespace.call(Netlink::netfilter);
    netlink.reserve(SOCKET_BUFFER);
    var settings =
        new Attributes()
            .with(/* CMD */ 1, BIND)
            .with(
                /* PARAMS */ 2,
                ByteBuffer.allocate(5).putInt(detail.copiedBytes).put(COPY_PACKET).array())
            .with(/* MAXLEN */ 3, capacity)
            .with(/* MASK */ 4, detail.flags)
            .with(/* FLAGS */ 5, detail.flags);
    for (int number = FIRST_NUMBER; ; number++) {
      try {
        netlink.ask(
            "opening a packet queue, which needs nfnetlink_queue",
            Frame.netfilter(CONFIGURE, Netlink.ACKNOWLEDGE, 0, number, settings));
        return new KernelQueue(netlink, number);
      } catch (KernelException e) {
        if (e.errno() != KernelException.EPERM || number == FIRST_NUMBER + NUMBERS_TO_TRY) {
          netlink.close();
          throw e;
        }
      }
    }
  }

  int number() {
    return number;
  }

  List<Packet> receive(long waitNanos) throws KernelException {
    var packets = new ArrayList<Packet>(1);
    for (var frame : netlink.receive(waitNanos)) {
      if (frame.type() == PACKET) {
        var found = frame.attributesAfter(4);
        var bytes = found.get(PAYLOAD).orElse(new byte[0]);
        packets.add(
            new Packet(
                number(found, PACKET_HEADER),
                number(found, OUT_DEVICE),
                bytes,
                Math.max(bytes.length, number(found, WHOLE_LENGTH))));
      }
    }
    return packets;
  }

  void accept(int id) throws KernelException {
    decide(id, 1);
  }

  void drop(int id) throws KernelException {
    decide(id, 0);
  }

  private void decide(int id, int verdict) throws KernelException {
    var header = ByteBuffer.allocate(8).putInt(verdict).putInt(id).array();
    netlink.send(
        Frame.netfilter(VERDICT, 0, 0, number, new Attributes().with(VERDICT_HEADER, header)));
  }

  private static int number(Attributes found, int type) {
    return found.get(type).map(value -> ByteBuffer.wrap(value).getInt()).orElse(0);
  }

  @Override
  public void close() {
    netlink.close();
  }
}
