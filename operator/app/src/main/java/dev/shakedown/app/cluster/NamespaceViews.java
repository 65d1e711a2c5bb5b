package dev.shakedown.app.cluster;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.shakedown.core.kube.ControllerState;
import dev.shakedown.core.kube.ControllerStates;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.PodStates;
import dev.shakedown.core.kube.model.Budget;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.kube.model.NetworkPolicy;
import dev.shakedown.core.kube.model.Node;
import dev.shakedown.core.kube.model.Service;
import dev.shakedown.watch.ProjectedWatch;
import dev.shakedown.watch.ProjectionStore.Contents;
import dev.shakedown.watch.Sight;
import dev.shakedown.watch.Source;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Watches a namespace only while runs keep asking about it, so that an idle operator holds nothing.
 */
final class NamespaceViews {
  private static final Logger LOG = Logger.getLogger(NamespaceViews.class);

  /** Counted in ticks and not by the clock, so that a frozen process keeps its runs' watches. */
  private static final int KEPT_FOR_TICKS = 30;

  /** Shorter than a run checks before it refuses, so that mended RBAC counts at once. */
  private static final Duration RETRY = Duration.ofSeconds(2);

  /**
   * Each watch takes a TLS handshake, on the thread that also carries every abort. Ten namespaces
   * at once would hold that up for a second.
   */
  private static final Duration BETWEEN_STARTS = Duration.ofMillis(30);

  private final KubernetesClient client;
  private final boolean seesNodes;
  private final Consumer<String> changed;
  private final Map<String, Watched<NamespaceContents>> namespaces = new HashMap<>();
  private @Nullable Watched<Map<String, Node>> nodes;
  private long freeToStartAt = System.nanoTime();

  NamespaceViews(KubernetesClient client, boolean seesNodes, Consumer<String> changed) {
    this.client = client;
    this.seesNodes = seesNodes;
    this.changed = changed;
  }

  /** Starts the watches if need be. Nothing until they have listed the namespace. */
  Optional<NamespaceContents> of(String namespace) {
    Watched<NamespaceContents> contents;
    Watched<Map<String, Node>> allNodes;
    synchronized (this) {
      contents = namespaces.computeIfAbsent(namespace, this::watch);
      contents.idleTicks = 0;
      nodes = seesNodes && nodes == null ? watchNodes() : nodes;
      allNodes = nodes;
    }
    Optional<NamespaceContents> view = contents.read().map(it -> flagged(it.value(), it));
    return allNodes == null
        ? view
        : view.flatMap(it -> allNodes.read().map(all -> flagged(it.withNodes(all.value()), all)));
  }

  /** Call it about once a second. */
  synchronized void tick() {
    namespaces.values().removeIf(Watched::closeIfUnused);
    if (namespaces.isEmpty() && nodes != null) {
      nodes.watch.close();
      nodes = null;
    }
  }

  private static NamespaceContents flagged(
      NamespaceContents view, ProjectedWatch.Reading<?> reading) {
    List<String> forbidden = reading.resourcesThatAre(Sight.FORBIDDEN);
    return forbidden.isEmpty()
        ? view
        : view.withUnreadable("it is forbidden to list or watch " + String.join(", ", forbidden));
  }

  private Watched<NamespaceContents> watch(String name) {
    var apps = client.apps();
    return new Watched<>(
        name,
        List.of(
            Source.of("pods", client.pods().inNamespace(name), PodStates::of),
            Source.of("deployments", apps.deployments().inNamespace(name), ControllerStates::of),
            Source.of("replicasets", apps.replicaSets().inNamespace(name), ControllerStates::of),
            Source.of("statefulsets", apps.statefulSets().inNamespace(name), ControllerStates::of),
            Source.of("daemonsets", apps.daemonSets().inNamespace(name), ControllerStates::of),
            Source.of(client, Kind.SERVICE, name),
            Source.of(client, Kind.BUDGET, name),
            Source.of(client, Kind.NETWORK_POLICY, name)),
        _ -> changed.accept(name),
        objects ->
            NamespaceContents.empty(name)
                .withPods(all(PodState.class, objects).collect(toMap(PodState::uid, pod -> pod)))
                .withControllers(
                    all(ControllerState.class, objects)
                        .collect(toMap(ControllerState::ref, it -> it)))
                .withServices(all(Service.class, objects).toList())
                .withBudgets(all(Budget.class, objects).toList())
                .withPolicies(all(NetworkPolicy.class, objects).toList()));
  }

  private Watched<Map<String, Node>> watchNodes() {
    return new Watched<>(
        "",
        List.of(Source.of(client, Kind.NODE, null)),
        _ -> watchedNamespaces().forEach(changed),
        objects -> all(Node.class, objects).collect(toUnmodifiableMap(Node::name, node -> node)));
  }

  private synchronized Duration nextStart() {
    long now = System.nanoTime();
    long wait = Math.max(0, freeToStartAt - now);
    freeToStartAt = now + wait + BETWEEN_STARTS.toNanos();
    return Duration.ofNanos(wait);
  }

  private synchronized List<String> watchedNamespaces() {
    return List.copyOf(namespaces.keySet());
  }

  private static <T> Stream<T> all(Class<T> type, List<Object> objects) {
    return objects.stream().filter(type::isInstance).map(type::cast);
  }

  /** A watch, and what was last made of it, which serves until the version changes. */
  private final class Watched<R> {
    final ProjectedWatch<Object> watch;
    int idleTicks;

    private final String namespace;
    private final Function<List<Object>, R> assemble;
    private long version;
    private @Nullable R assembled;

    Watched(
        String namespace,
        List<Source<?, ?>> sources,
        Consumer<String> changed,
        Function<List<Object>, R> assemble) {
      this.namespace = namespace;
      this.assemble = assemble;
      this.watch = new ProjectedWatch<>(changed, LOG::warn);
      watch.follow(sources, RETRY, NamespaceViews.this::nextStart);
    }

    /** A run waits out lists that fail, but is told of those that are forbidden. */
    synchronized Optional<ProjectedWatch.Reading<R>> read() {
      return watch
          .read(store -> store.in(namespace))
          .filter(reading -> reading.resourcesThatAre(Sight.FAILING).isEmpty())
          .map(reading -> new ProjectedWatch.Reading<>(assembled(reading), reading.sights()));
    }

    boolean closeIfUnused() {
      boolean unused = ++idleTicks > KEPT_FOR_TICKS;
      if (unused) {
        watch.close();
      }
      return unused;
    }

    /** Pods that can no longer be listed must not look deleted, so the last good view stays. */
    private R assembled(ProjectedWatch.Reading<Contents<Object>> reading) {
      Contents<Object> contents = reading.value();
      boolean whole = reading.resourcesThatAre(Sight.FORBIDDEN).isEmpty();
      if (assembled == null || (whole && contents.version() != version)) {
        assembled = assemble.apply(contents.objects());
        version = contents.version();
      }
      return assembled;
    }
  }
}
