package dev.shakedown.injector.packets;

import dev.shakedown.injector.linux.KernelException;
import dev.shakedown.injector.linux.NetworkNamespace;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A thread that gives a verdict on every packet of one kernel queue. */
public abstract sealed class QueueWorker implements Closeable
    permits DelayLine, QueueDrain, RateLimiter, SizeSieve {
  /** The most packets that wait at once. More pass untouched. */
  static final int CAPACITY = 65_536;

  static final long IDLE_NANOS = Duration.ofMillis(20).toNanos();

  final KernelQueue queue;
  private final Thread thread = Thread.ofPlatform().daemon().name("queue").unstarted(this::work);
  private volatile boolean closing;
  private volatile @Nullable Throwable failure;

  QueueWorker(NetworkNamespace namespace) throws IOException {
    this(namespace, KernelQueue.Detail.WHOLE_PACKETS);
  }

  QueueWorker(NetworkNamespace namespace, KernelQueue.Detail detail) throws IOException {
    queue = KernelQueue.open(namespace, CAPACITY, detail);
  }

  /** Starts the thread, and returns the number that rules must send packets to. */
  public final int start() {
    thread.start();
    return queue.number();
  }

  /** Throws what stopped the thread, if anything did. */
  public final void check() throws IOException {
    if (failure != null) {
      throw new IOException("the packet queue failed: " + failure, failure);
    }
  }

  /** Deals with what is due, waiting for at most {@link #IDLE_NANOS}. */
  abstract void step() throws KernelException;

  /** Lets go of everything held. */
  abstract void release() throws KernelException;

  private void work() {
    try (queue) {
      while (!closing) {
        step();
      }
      release();
      // The kernel drops whatever has no verdict when the queue closes.
      for (var late = queue.receive(0); !late.isEmpty(); late = queue.receive(0)) {
        for (var packet : late) {
          queue.accept(packet.id());
        }
      }
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      failure = e;
    }
  }

  /** Sends every waiting packet on its way. Call it once the lease has ended. */
  @Override
  public void close() {
    closing = true;
    try {
      thread.join(Duration.ofSeconds(2));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
