package dev.shakedown.injector.packets;

import dev.shakedown.injector.linux.KernelException;
import dev.shakedown.injector.linux.NetworkNamespace;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;

/** Drops the packets of its queue that would be over a size on the wire. */
public final class SizeSieve extends QueueWorker {
  private final int size;
  private final int mtu;
  private final AtomicLong dropped = new AtomicLong();

  public SizeSieve(NetworkNamespace namespace, int size) throws IOException {
    super(namespace, KernelQueue.Detail.SIZES_OF_PACKETS);
    this.size = size;
    this.mtu = namespace.largestMtu();
  }

  public long dropped() {
    return dropped.get();
  }

  @Override
  void step() throws KernelException {
    for (var packet : queue.receive(IDLE_NANOS)) {
      // A datagram over the MTU is seen whole here, but travels in fragments.
      if (Math.min(packet.size(), mtu) > size) {
        dropped.incrementAndGet();
        queue.drop(packet.id());
      } else {
        queue.accept(packet.id());
      }
    }
  }

  @Override
  void release() {}
}
