package dev.shakedown.injector.packets;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a slow link: a token bucket with a short queue in front, as in a router. It is
 * told the time, in nanoseconds, and measures the rate from when its packets really left.
 */
final class Link {
  /** An idle link lets this much time's worth pass at once, which also hides a late wake-up. */
  private static final long BURST = Duration.ofMillis(20).toNanos();

  private static final double QUEUE_SECONDS = 0.2;

  /** Room for TCP's first window, however low the rate. */
  private static final int LEAST_QUEUE_BYTES = 32 << 10;

  /** A packet that has been let in, and when it may leave. */
  record Slot(int id, int size, long due, boolean waits) {}

  private final double nanosPerByte;
  private final long queueLimit;
  private final Queue<Slot> waiting = new ArrayDeque<>();
  private long waitingBytes;

  /** When everything that was let in has had its time on the link. */
  private long freeAt;

  private long measuredUntil;
  private long unmeasuredBytes;
  private long busyNanos;
  private long busyBytes;
  private long slowed;
  private long dropped;

  Link(long bitsPerSecond, long now) {
    nanosPerByte = 8e9 / bitsPerSecond;
    queueLimit = Math.max(LEAST_QUEUE_BYTES, (long) (bitsPerSecond / 8.0 * QUEUE_SECONDS));
    freeAt = now - BURST;
    measuredUntil = freeAt;
  }

  /** False when the queue is full, and the packet must be dropped. */
  synchronized boolean admit(int id, int size, long now) {
    boolean full = waitingBytes + size > queueLimit || waiting.size() >= QueueWorker.CAPACITY / 4;
    if (full && !waiting.isEmpty()) {
      dropped++;
      return false;
    }
    if (now - BURST - freeAt > 0) {
      freeAt = now - BURST;
      if (waiting.isEmpty()) {
        // The link was idle, which says nothing about its rate.
        measuredUntil = freeAt;
        unmeasuredBytes = 0;
      }
    }
    freeAt += Math.round(size * nanosPerByte);
    waiting.add(new Slot(id, size, freeAt, freeAt - now > 0));
    waitingBytes += size;
    return true;
  }

  /** How long until the next packet is due, and at most {@code limit}. */
  synchronized long timeToNext(long now, long limit) {
    var next = waiting.peek();
    return next == null ? limit : Math.min(limit, next.due - now);
  }

  /** Takes out the next packet, if it is due. */
  synchronized @Nullable Slot leave(long now) {
    var next = waiting.peek();
    if (next == null || next.due - now > 0) {
      return null;
    }
    waiting.remove();
    waitingBytes -= next.size;
    unmeasuredBytes += next.size;
    if (next.waits) {
      slowed++;
      busyBytes += unmeasuredBytes;
      busyNanos += now - measuredUntil;
      unmeasuredBytes = 0;
      measuredUntil = now;
    }
    return next;
  }

  /** Takes out every packet, due or not. */
  synchronized List<Slot> empty() {
    var all = List.copyOf(waiting);
    waiting.clear();
    waitingBytes = 0;
    return all;
  }

  /** Leaves it to the caller to count the packets that matched. */
  synchronized InjectorCounts evidence() {
    return new InjectorCounts(
        0,
        slowed + dropped,
        0,
        0,
        Map.of(
            Effect.LimitRate.BUSY_BYTES,
            busyBytes,
            Effect.LimitRate.BUSY_MICROS,
            busyNanos / 1000,
            Effect.LimitRate.DROPPED,
            dropped));
  }
}
