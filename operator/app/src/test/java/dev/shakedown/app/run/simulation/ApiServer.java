package dev.shakedown.app.run.simulation;

import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.app.run.Cluster;
import dev.shakedown.app.run.Urgency;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.ControllerState;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.run.state.ClusterSnapshot;
import dev.shakedown.core.run.state.Decision;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Stores experiments, and serves them and the namespace through caches that lag. */
final class ApiServer implements Cluster {
  /** No watch is more than this many seconds behind. */
  static final int LAG = 2;

  final Map<String, ResilienceExperiment> stored = new TreeMap<>();
  final Map<String, ResilienceExperiment> cached = new TreeMap<>();
  long downUntil = -1;
  long listedAt;
  ClusterSnapshot watched;
  Consumer<ExperimentStatus> duringWrite = _ -> {};

  private final World world;
  private long version;

  ApiServer(World world) {
    this.world = world;
    this.watched = world.shop.snapshot();
  }

  boolean up() {
    return world.second > downUntil;
  }

  /** Lets each watch catch up, or not. */
  void deliver(boolean everything) {
    if (!up()) {
      return;
    }
    boolean overdue = everything || world.second % LAG == 0 || world.second == downUntil + 1;
    if (overdue || world.random.nextBoolean()) {
      watched = world.shop.snapshot();
    }
    if (overdue || world.random.nextBoolean()) {
      cached.clear();
      cached.putAll(stored);
      world.cacheChanged();
    }
  }

  ResilienceExperiment put(ObjectMeta metadata, ExperimentSpec spec, ExperimentStatus status) {
    var next = new ResilienceExperiment();
    var copy = new ObjectMeta();
    copy.setName(metadata.getName());
    copy.setNamespace("shop");
    copy.setUid(metadata.getName());
    copy.setGeneration(metadata.getGeneration());
    copy.setAnnotations(metadata.getAnnotations());
    copy.setResourceVersion(Long.toString(++version));
    next.setMetadata(copy);
    next.setSpec(spec);
    next.setStatus(status);
    stored.put(metadata.getName(), next);
    return next;
  }

  @Override
  public ClusterSnapshot snapshot(String namespace) {
    return new ClusterSnapshot(watched.namespace(), false, null);
  }

  @Override
  public Optional<NamespaceContents> contents(String namespace) {
    NamespaceContents contents = watched.contents();
    world.letAnotherThreadRun();
    return world.second < listedAt ? Optional.empty() : Optional.of(contents);
  }

  @Override
  public ClusterSnapshot reread(
      NamespaceContents seen, List<ControllerState> targets, Decision.Recheck depth) {
    reachable();
    return world.mechanisms.contains(Mechanism.FRESH_READ) ? world.shop.snapshot() : watched;
  }

  @Override
  public Choice<PodState> leader(Target target, NamespaceContents view) {
    throw new UnsupportedOperationException("No simulated experiment names a leader.");
  }

  @Override
  public ResilienceExperiment write(ResilienceExperiment seen, ExperimentStatus status) {
    reachable();
    ResilienceExperiment current = stored.get(seen.getMetadata().getName());
    boolean stale =
        current != null
            && !current
                .getMetadata()
                .getResourceVersion()
                .equals(seen.getMetadata().getResourceVersion());
    if (current == null || (stale && world.mechanisms.contains(Mechanism.RESOURCE_VERSION))) {
      throw new Unanswered();
    }
    ResilienceExperiment written = put(current.getMetadata(), current.getSpec(), status);
    world.referee.written(current, written);
    duringWrite.accept(status);
    world.maybeCrash();
    if (world.rarely(40)) {
      throw new Unanswered();
    }
    if (world.rarely(150)) {
      world.freeze();
    }
    return written;
  }

  @Override
  public void wake(ResilienceExperiment experiment, Urgency urgency) {}

  void reachable() {
    world.maybeCrash();
    if (!up() || world.rarely(60)) {
      throw new Unanswered();
    }
  }

  /** A request that failed, whether or not it took effect. */
  static final class Unanswered extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unanswered() {
      super("no answer", null, false, false);
    }
  }
}
