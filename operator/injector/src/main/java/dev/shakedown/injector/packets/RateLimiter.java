package dev.shakedown.injector.packets;

import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.injector.linux.KernelException;
import dev.shakedown.injector.linux.NetworkNamespace;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Passes the packets of its queue over a slow {@link Link}, one for each direction. They wait in
 * the kernel, so a sender in the victim is held back as it would be by its own interface.
 */
public final class RateLimiter extends QueueWorker {
  /** From here on a batch of 64 KiB takes under 6 ms, and single packets would take much CPU. */
  private static final long BATCHES_FROM = 100_000_000;

  private final Link outgoing;
  private final Link incoming;
  private final AtomicLong taken = new AtomicLong();

  public RateLimiter(NetworkNamespace namespace, long bitsPerSecond) throws IOException {
    super(
        namespace,
        bitsPerSecond < BATCHES_FROM
            ? KernelQueue.Detail.SIZES_OF_PACKETS
            : KernelQueue.Detail.SIZES_OF_BATCHES);
    outgoing = new Link(bitsPerSecond, System.nanoTime());
    incoming = new Link(bitsPerSecond, System.nanoTime());
  }

  /** {@code seen} is how many packets the rules sent to the queue. */
  public InjectorCounts evidence(long seen) {
    var links = InjectorCounts.total(List.of(outgoing.evidence(), incoming.evidence()));
    long arrived = taken.get();
    return new InjectorCounts(
        Math.max(seen, arrived), links.affected(), Math.max(0, seen - arrived), 0, links.tallies());
  }

  @Override
  void step() throws KernelException {
    long now = System.nanoTime();
    for (var packet :
        queue.receive(outgoing.timeToNext(now, incoming.timeToNext(now, IDLE_NANOS)))) {
      taken.incrementAndGet();
      var link = packet.outDevice() == 0 ? incoming : outgoing;
      if (!link.admit(packet.id(), packet.size(), System.nanoTime())) {
        queue.drop(packet.id());
      }
    }
    for (var link : List.of(outgoing, incoming)) {
      for (Link.Slot due; (due = link.leave(System.nanoTime())) != null; ) {
        queue.accept(due.id());
      }
    }
  }

  @Override
  void release() throws KernelException {
    for (var link : List.of(outgoing, incoming)) {
      for (var slot : link.empty()) {
        queue.accept(slot.id());
      }
    }
  }
}
