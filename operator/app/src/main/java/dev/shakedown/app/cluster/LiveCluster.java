package dev.shakedown.app.cluster;

import static java.util.stream.Collectors.toMap;

import dev.shakedown.api.Selector;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.app.run.Cluster;
import dev.shakedown.app.run.Urgency;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.ControllerState;
import dev.shakedown.core.kube.ControllerStates;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.PodStates;
import dev.shakedown.core.kube.WorkloadRef;
import dev.shakedown.core.run.state.ClusterSnapshot;
import dev.shakedown.core.run.state.Decision.Recheck;
import dev.shakedown.watch.SideBySide;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Listable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The real API server, for the run loop. */
public final class LiveCluster implements Cluster {

  private final KubernetesClient client;
  private final KubernetesClient background;
  private final String ownNamespace;
  private final BiConsumer<ResilienceExperiment, Urgency> wake;
  private final NamespaceViews views;
  private final NamespaceStates namespaces;

  /** It asks nothing of the API server until {@link #start}. The callbacks must not block. */
  public LiveCluster(
      KubernetesClient shared,
      BackgroundClient background,
      String ownNamespace,
      Optional<String> confinedTo,
      BiConsumer<ResilienceExperiment, Urgency> wake,
      Consumer<String> contentsChanged,
      Consumer<Optional<String>> switchChanged) {
    this.client = Clients.prompt(shared);
    this.background = Clients.prompt(background.get());
    KubernetesClient watching = Clients.patient(shared);
    this.ownNamespace = ownNamespace;
    this.wake = wake;
    this.views = new NamespaceViews(watching, confinedTo.isEmpty(), contentsChanged);
    this.namespaces =
        new NamespaceStates(
            watching,
            confinedTo.orElse(null),
            name ->
                switchChanged.accept(
                    Optional.of(name).filter(it -> !it.isEmpty() && !it.equals(ownNamespace))));
  }

  public void start() {
    namespaces.start();
  }

  /** No step may be taken before it is. Every experiment is woken then. */
  public boolean isReady() {
    return namespaces.isKnown();
  }

  @Override
  public ClusterSnapshot snapshot(String namespace) {
    return new ClusterSnapshot(
        namespaces.of(namespace), namespaces.of(ownNamespace).halted(), null);
  }

  @Override
  public Optional<NamespaceContents> contents(String namespace) {
    return views.of(namespace);
  }

  @Override
  public ClusterSnapshot reread(
      NamespaceContents watched, List<ControllerState> targets, Recheck depth) {
    String namespace = watched.name();
    NamespaceContents cached = views.of(namespace).orElse(watched);
    if (depth != Recheck.EVERYTHING) {
      return snapshot(namespace).with(cached.withControllers(readControllers(namespace)));
    }
    var pods = new HashMap<>(cached.pods());
    for (Selector selector : targets.stream().map(ControllerState::selector).distinct().toList()) {
      pods.values().removeIf(pod -> selector.matches(pod.labels()));
      client
          .pods()
          .inNamespace(namespace)
          .withLabelSelector(selector.toString())
          .list()
          .getItems()
          .forEach(pod -> pods.put(pod.getMetadata().getUid(), PodStates.of(pod)));
    }
    return new ClusterSnapshot(
        NamespaceStates.read(client, namespace),
        NamespaceStates.read(client, ownNamespace).halted(),
        cached.withPods(pods));
  }

  @Override
  public Choice<PodState> leader(Target target, NamespaceContents view) {
    return new LeaderLookup(client, view).find(target);
  }

  @Override
  public ResilienceExperiment write(ResilienceExperiment seen, ExperimentStatus status) {
    var next = new ResilienceExperiment();
    next.setMetadata(seen.getMetadata());
    next.setSpec(seen.getSpec());
    next.setStatus(status);
    boolean running = ExperimentStatus.of(seen).activeRun() != null;
    return (running ? client : background).resource(next).updateStatus();
  }

  @Override
  public void wake(ResilienceExperiment experiment, Urgency urgency) {
    wake.accept(experiment, urgency);
  }

  /** Call it about once a second. */
  public void tidy() {
    views.tick();
    namespaces.poll();
  }

  private Map<WorkloadRef, ControllerState> readControllers(String namespace) {
    var apps = client.apps();
    return List.of(
            list(apps.deployments().inNamespace(namespace), ControllerStates::of),
            list(apps.replicaSets().inNamespace(namespace), ControllerStates::of),
            list(apps.statefulSets().inNamespace(namespace), ControllerStates::of),
            list(apps.daemonSets().inNamespace(namespace), ControllerStates::of))
        .stream()
        .flatMap(Supplier::get)
        .collect(toMap(ControllerState::ref, workload -> workload));
  }

  private static <T extends HasMetadata> Supplier<Stream<ControllerState>> list(
      Listable<? extends KubernetesResourceList<T>> kind, Function<T, ControllerState> state) {
    return SideBySide.start(() -> kind.list().getItems().stream().map(state));
  }
}
