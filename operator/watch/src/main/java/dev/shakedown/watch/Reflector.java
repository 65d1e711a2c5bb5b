package dev.shakedown.watch;

import dev.shakedown.core.run.state.Action;
import dev.shakedown.watch.ProjectionStore.ObjectKey;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Copies one source into a store: a list, and then the changes since. Fabric8's informer does not
 * fit, since it cannot list without the right to watch, and never recovers from a failed first
 * list.
 */
final class Reflector<T extends HasMetadata, V> {
  /** A connection can die without a sign, so each is replaced after this long. */
  private static final Duration CONNECTION_LIFE = Duration.ofMinutes(5);

  private final Source<T, ? extends V> source;
  private final ProjectionStore<V> store;
  private final Consumer<String> warnings;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile Events current = new Events();
  private volatile String resourceVersion = "";

  Reflector(Source<T, ? extends V> source, ProjectionStore<V> store, Consumer<String> warnings) {
    this.source = source;
    this.store = store;
    this.warnings = warnings;
  }

  /** Returns false for a custom resource that is not installed, of which there are then none. */
  boolean list() {
    var installed = source.installed();
    try {
      // A kind that is not installed would be refused as forbidden, so discovery is asked first.
      if (installed == null || installed.getAsBoolean()) {
        listPages();
        return true;
      }
    } catch (KubernetesClientException e) {
      if (installed == null || e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
        throw e;
      }
    }
    store.retain(source.resource(), Set.of());
    return false;
  }

  /** What was stored before stays until the last page is in. */
  private void listPages() {
    var listed = new HashSet<ObjectKey>();
    var page = page(null);
    while (page != null) {
      // The API server works on the next page while this one is projected.
      String next = page.getMetadata().getContinue();
      var coming =
          SideBySide.<@Nullable KubernetesResourceList<T>>start(
              () -> next == null || next.isEmpty() ? null : page(next));
      page.getItems().forEach(object -> listed.add(put(object)));
      resourceVersion = page.getMetadata().getResourceVersion();
      page = coming.get();
    }
    store.retain(source.resource(), listed);
  }

  private KubernetesResourceList<T> page(@Nullable String token) {
    return source
        .pages()
        .apply(new ListOptionsBuilder().withLimit(source.pageSize()).withContinue(token).build());
  }

  /** Follows the changes since {@link #list}, and returns when it takes a new list to go on. */
  void watch(Runnable connected) throws InterruptedException {
    while (true) {
      var options =
          new ListOptionsBuilder()
              .withResourceVersion(resourceVersion)
              .withAllowWatchBookmarks(true)
              .withTimeoutSeconds(CONNECTION_LIFE.multipliedBy(2).toSeconds());
      var events = new Events();
      current = events;
      if (closed.getCount() == 0) {
        return;
      }
      try (var _ = source.api().watch(options.build(), events)) {
        connected.run();
        if (events.ended.await(CONNECTION_LIFE.toSeconds(), TimeUnit.SECONDS)) {
          return;
        }
      } finally {
        events.onClose();
      }
    }
  }

  /** Returns false once it is closed. */
  boolean pause(Duration length) throws InterruptedException {
    return !closed.await(length.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** It interrupts nothing: Fabric8 would then leave a watch that was just connecting open. */
  void close() {
    closed.countDown();
    // Not onClose: an event holds that monitor while it reports to an owner who may be closing us.
    current.ended.countDown();
  }

  /** A malformed object is left out, so that it neither hides the others nor stays as it was. */
  private ObjectKey put(T object) {
    ObjectKey key = ObjectKey.of(source.resource(), object.getMetadata());
    V projection;
    try {
      projection = source.projection().apply(object);
    } catch (RuntimeException malformed) {
      warnings.accept(
          "%s %s%s is left out: %s"
              .formatted(
                  key.resource(),
                  key.namespace().isEmpty() ? "" : key.namespace() + "/",
                  key.name(),
                  malformed.getMessage()));
      store.remove(key);
      return key;
    }
    store.put(key, projection);
    return key;
  }

  /** Once closed, it lets no late event undo what its successor has stored. */
  private final class Events implements Watcher<T> {
    final CountDownLatch ended = new CountDownLatch(1);

    @Override
    public synchronized void eventReceived(Action action, T object) {
      if (ended.getCount() == 0) {
        return;
      }
      switch (action) {
        case ADDED, MODIFIED -> put(object);
        case DELETED -> store.remove(ObjectKey.of(source.resource(), object.getMetadata()));
        case ERROR -> onClose();
        case BOOKMARK -> {}
      }
      resourceVersion = object.getMetadata().getResourceVersion();
    }

    @Override
    public void onClose(WatcherException cause) {
      onClose();
    }

    @Override
    public synchronized void onClose() {
      ended.countDown();
    }
  }
}
