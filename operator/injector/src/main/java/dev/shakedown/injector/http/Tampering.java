package dev.shakedown.injector.http;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.Effect.Alteration;
import dev.shakedown.core.fault.injection.InjectorCounts;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.SynchronizedHistogram;

/** What all connections of one victim share: which requests to alter, and the count of them. */
public final class Tampering {
  /** How long a request is held for another to overtake it. */
  private static final Duration REORDER_WINDOW = Duration.ofSeconds(1);

  /** The most that all copies of requests may hold at once. */
  private static final long MAX_COPIED_BYTES = 16 << 20;

  private final Effect.AlterRequests effect;
  private final AtomicLong matched = new AtomicLong();
  private final AtomicLong altered = new AtomicLong();
  private final AtomicLong tooLarge = new AtomicLong();
  private final AtomicLong copiedBytes = new AtomicLong();
  private final Map<String, Long> connections = new ConcurrentHashMap<>();
  private final Histogram delayMicros = new SynchronizedHistogram(3);
  private final Set<Runnable> releases = ConcurrentHashMap.newKeySet();
  private final AtomicReference<CompletableFuture<Boolean>> waiting = new AtomicReference<>();
  private volatile boolean stopped;

  public Tampering(Effect.AlterRequests effect) {
    this.effect = effect;
  }

  /** Read in this order, no more were altered than matched. */
  public InjectorCounts evidence() {
    long affected = altered.get();
    return new InjectorCounts(
        matched.get(),
        affected,
        tooLarge.get(),
        delayMicros.getValueAtPercentile(50),
        Map.copyOf(connections));
  }

  /** Alters nothing from now on, and lets the held requests go. */
  public void stop() {
    stopped = true;
    releases.forEach(Runnable::run);
  }

  boolean matches(String method, String path) {
    return !stopped
        && (effect.method() == null || effect.method().equals(method))
        && path.startsWith(effect.pathPrefix());
  }

  /** Counts a matching request, and gives its lot once its delay is over. */
  CompletableFuture<Optional<Alteration>> admit(boolean grpc) {
    matched.incrementAndGet();
    if (effect.delayMicros() == 0) {
      return CompletableFuture.completedFuture(draw(grpc));
    }
    if (effect.onlyDelays()) {
      countAltered();
    }
    long start = System.nanoTime();
    return hold(new CompletableFuture<>(), Duration.ofNanos(effect.delayMicros() * 1000))
        .thenApply(
            _ -> {
              if (stopped) {
                return Optional.empty();
              }
              delayMicros.recordValue((System.nanoTime() - start) / 1000);
              return draw(grpc);
            });
  }

  private Optional<Alteration> draw(boolean grpc) {
    boolean hasAnswer = effect.status() != 0 || (grpc && effect.grpcStatus() != 0);
    int lot = ThreadLocalRandom.current().nextInt(100);
    for (var alteration : Alteration.values()) {
      lot -= effect.percents().getOrDefault(alteration, 0);
      if (lot < 0) {
        return Optional.of(alteration).filter(it -> it != Alteration.RESPOND || hasAnswer);
      }
    }
    return Optional.empty();
  }

  int status() {
    return effect.status();
  }

  int grpcStatus() {
    return effect.grpcStatus();
  }

  void countAltered() {
    altered.incrementAndGet();
  }

  void countTooLarge() {
    tooLarge.incrementAndGet();
  }

  /** Adds one to a tally of {@link Effect.AlterRequests}. */
  public void countConnection(String tally) {
    connections.merge(tally, 1L, Long::sum);
  }

  /** Asks for room for copied bytes, or with a negative number gives it back. */
  boolean reserve(long bytes) {
    if (copiedBytes.addAndGet(bytes) > MAX_COPIED_BYTES && bytes > 0) {
      copiedBytes.addAndGet(-bytes);
      return false;
    }
    return true;
  }

  /**
   * Holds a request until a later one is answered. One waits at a time, so that others can pass.
   */
  CompletableFuture<Boolean> holdUntilOvertaken() {
    var turn = new CompletableFuture<Boolean>();
    if (!waiting.compareAndSet(null, turn)) {
      return CompletableFuture.completedFuture(false);
    }
    return hold(turn, REORDER_WINDOW)
        .whenComplete(
            (overtaken, _) -> {
              if (overtaken) {
                countAltered();
              }
              waiting.set(null);
            });
  }

  /** For a request that is being sent now: what to run once it is answered. */
  Runnable overtaking() {
    var earlier = waiting.get();
    return earlier == null ? () -> {} : () -> earlier.complete(true);
  }

  /** Completes it with false after this long, or when the fault stops. */
  private CompletableFuture<Boolean> hold(CompletableFuture<Boolean> request, Duration longest) {
    Runnable release = () -> request.complete(false);
    releases.add(release);
    if (stopped) {
      release.run();
    }
    return request
        .completeOnTimeout(false, longest.toNanos(), TimeUnit.NANOSECONDS)
        .whenComplete((_, _) -> releases.remove(release));
  }
}
