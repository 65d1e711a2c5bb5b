package dev.shakedown.watch;

import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Keeps a small projection of every object of some kinds. Reading it never waits for a list. */
public final class ProjectedWatch<V> implements AutoCloseable {
  private static final Duration AFTER_EXPIRY = Duration.ofMillis(500);
  private static final Duration AFTER_ERROR = Duration.ofSeconds(2);
  private static final int ERRORS_BEFORE_FAILING = 4;

  private final Map<String, Sight> sights = new ConcurrentHashMap<>();
  private final List<Reflector<?, V>> reflectors = new CopyOnWriteArrayList<>();
  private final ProjectionStore<V> store;
  private final Consumer<String> changed;
  private final Consumer<String> warnings;
  private volatile boolean settled;

  /** Something read from the store, and how far each resource could be seen at that moment. */
  public record Reading<R>(R value, Map<String, Sight> sights) {
    public List<String> resourcesThatAre(Sight sight) {
      return sights.keySet().stream().filter(key -> sights.get(key) == sight).sorted().toList();
    }
  }

  /**
   * {@code changed} gets the namespace of each change after the first lists, or the empty name for
   * one that concerns the whole cluster, as a change of sight does. It must not block.
   */
  public ProjectedWatch(Consumer<String> changed, Consumer<String> warnings) {
    this.changed = changed;
    this.warnings = warnings;
    this.store =
        new ProjectionStore<>(
            namespace -> {
              if (settled) {
                changed.accept(namespace);
              }
            });
  }

  /** Follows these in the background. One that is forbidden or absent is tried every so often. */
  public void follow(List<? extends Source<?, ? extends V>> sources, Duration retry) {
    follow(sources, retry, () -> Duration.ZERO);
  }

  /**
   * The same, where {@code delays} says for one source after another how long it waits to start.
   */
  public void follow(
      List<? extends Source<?, ? extends V>> sources, Duration retry, Supplier<Duration> delays) {
    sources.forEach(source -> sights.put(source.resource(), Sight.PENDING));
    for (Source<?, ? extends V> source : sources) {
      Reflector<?, V> reflector = reflectorOf(source);
      reflectors.add(reflector);
      Duration delay = delays.get();
      Thread.ofVirtual()
          .name("watch-" + source.resource())
          .start(() -> keepUp(source.resource(), reflector, delay, retry));
    }
  }

  /** Lists a source once, and waits for it. Any error but a 403 or a 404 is thrown. */
  public Sight list(Source<?, ? extends V> source) {
    Sight sight = Sight.SEEN;
    try {
      reflectorOf(source).list();
    } catch (KubernetesClientException e) {
      if (!isForbidden(e) && e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
        throw e;
      }
      sight = isForbidden(e) ? Sight.FORBIDDEN : Sight.FAILING;
    }
    settle(source.resource(), sight);
    return sight;
  }

  /** Nothing until every source has been listed or given up on: half a cluster would mislead. */
  public <R> Optional<Reading<R>> read(Function<ProjectionStore<V>, R> reader) {
    while (settled) {
      Map<String, Sight> before = Map.copyOf(sights);
      R value = reader.apply(store);
      if (before.equals(sights)) {
        return Optional.of(new Reading<>(value, before));
      }
    }
    return Optional.empty();
  }

  @Override
  public void close() {
    reflectors.forEach(Reflector::close);
  }

  private Reflector<?, V> reflectorOf(Source<?, ? extends V> source) {
    return new Reflector<>(source, store, warnings);
  }

  private void keepUp(String resource, Reflector<?, V> reflector, Duration delay, Duration retry) {
    int errors = 0;
    Duration pause = delay;
    try {
      while (reflector.pause(pause)) {
        pause = retry;
        try {
          if (reflector.list()) {
            reflector.watch(() -> settle(resource, Sight.SEEN));
            pause = AFTER_EXPIRY;
          } else {
            settle(resource, Sight.SEEN);
          }
          errors = 0;
        } catch (RuntimeException e) {
          if (isForbidden(e)) {
            giveUp(resource, Sight.FORBIDDEN);
            continue;
          }
          pause = AFTER_ERROR;
          if (++errors == ERRORS_BEFORE_FAILING) {
            warnings.accept("%s cannot be listed: %s".formatted(resource, e.getMessage()));
            // What was once listed is still the best that is known.
            if (sights.get(resource) != Sight.SEEN) {
              giveUp(resource, Sight.FAILING);
            }
          }
        }
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  /** The sight changes first, so that nobody takes the emptied store for an empty cluster. */
  private void giveUp(String resource, Sight sight) {
    settle(resource, sight);
    store.retain(resource, Set.of());
  }

  private void settle(String resource, Sight sight) {
    if (sights.put(resource, sight) != sight && !sights.containsValue(Sight.PENDING)) {
      settled = true;
      changed.accept("");
    }
  }

  private static boolean isForbidden(Throwable failure) {
    return failure instanceof KubernetesClientException refusal
        && refusal.getCode() == HttpURLConnection.HTTP_FORBIDDEN;
  }
}
