package dev.shakedown.injector.packets;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.injector.linux.KernelException;
import dev.shakedown.injector.linux.NetworkNamespace;
import java.io.IOException;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.SynchronizedHistogram;
import org.jspecify.annotations.Nullable;

/**
 * Holds each packet of its queue for a time, and measures how long that really was.
 *
 * <p>Most packets simply wait in the kernel for a late verdict. Outgoing TCP cannot: a socket stops
 * sending while a few of its packets are still inside the machine, which would stretch the delay of
 * a busy connection to as much as twice what was asked. Those packets are dropped at once, and a
 * copy is sent when it is due. Handshakes stay in the kernel, where address translation needs them.
 */
public final class DelayLine extends QueueWorker {
  private static final long MAX_BYTES = 32 << 20;

  private final Effect.Delay delay;
  private final Predicate<Packet> chosen;
  private final CopySender copies;
  private final PriorityQueue<Held> held =
      new PriorityQueue<>(Comparator.comparingLong(Held::due).thenComparingInt(Held::id));
  private final Histogram heldMicros = new SynchronizedHistogram(4);
  private final AtomicLong taken = new AtomicLong();
  private long heldBytes;
  private boolean copiesGetThrough = true;

  private record Held(int id, long since, long due, int size, @Nullable Packet copy) {}

  public DelayLine(NetworkNamespace namespace, Effect.Delay delay) throws IOException {
    this(namespace, delay, _ -> true);
  }

  /** Holds only the packets that carry a server's answer. */
  public static DelayLine ofAnswers(NetworkNamespace namespace, Effect.Delay delay)
      throws IOException {
    return new DelayLine(namespace, delay, Answers::isIn);
  }

  private DelayLine(NetworkNamespace namespace, Effect.Delay delay, Predicate<Packet> chosen)
      throws IOException {
    super(namespace);
    this.chosen = chosen;
    this.delay = delay;
    this.copies = new CopySender(namespace);
  }

  /** How many packets were held for their full time. */
  public long delayed() {
    return heldMicros.getTotalCount();
  }

  /** How many packets were taken in, whether or not their time is up. */
  public long taken() {
    return taken.get();
  }

  public long medianMicros() {
    return heldMicros.getValueAtPercentile(50);
  }

  @Override
  void step() throws KernelException {
    var next = held.peek();
    long wait = next == null ? IDLE_NANOS : Math.min(IDLE_NANOS, next.due - System.nanoTime());
    for (var packet : queue.receive(wait)) {
      take(packet);
    }
    while ((next = held.peek()) != null && next.due - System.nanoTime() <= 0) {
      heldMicros.recordValue((System.nanoTime() - next.since) / 1000);
      send(held.remove());
    }
  }

  private void take(Packet packet) throws KernelException {
    if (!chosen.test(packet) || held.size() >= CAPACITY || heldBytes + packet.size() > MAX_BYTES) {
      queue.accept(packet.id());
      return;
    }
    long now = System.nanoTime();
    long jitter =
        ThreadLocalRandom.current().nextLong(-delay.jitterMicros(), delay.jitterMicros() + 1);
    long due = now + (delay.delayMicros() + jitter) * 1000;
    boolean copied = copiesGetThrough && packet.leavesOnOpenConnection();
    held.add(new Held(packet.id(), now, due, packet.size(), copied ? packet : null));
    heldBytes += packet.size();
    taken.incrementAndGet();
    if (copied) {
      queue.drop(packet.id());
    }
  }

  private void send(Held packet) throws KernelException {
    heldBytes -= packet.size;
    if (packet.copy == null) {
      queue.accept(packet.id);
    } else if (!copies.send(packet.copy)) {
      copiesGetThrough = false; // TCP sends it again, and then it waits in the kernel.
    }
  }

  @Override
  void release() throws KernelException {
    try (copies) {
      while (!held.isEmpty()) {
        send(held.remove());
      }
    }
  }
}
