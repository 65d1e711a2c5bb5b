package dev.shakedown.core.kube;

import dev.shakedown.api.Lists;
import dev.shakedown.core.kube.model.Service;
import dev.shakedown.core.text.Wording;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The little that a run needs to know about a pod.
 *
 * @param owner the controller that made it, which for a Deployment's pod is a ReplicaSet
 * @param node empty until the pod is scheduled
 * @param readyChangedAt shows a pod that was unready between two looks
 * @param graceEndsAt set once the pod is being deleted
 * @param lastRestart the latest end of a container that was then started again
 * @param preStop the longest sleep of the application's preStop hooks; zero for a hook whose length
 *     is not stated
 * @param meantToEnd whether it runs a task, such as a step of a workflow, and is not kept running
 * @param containers the default one first
 */
@RecordBuilder
public record PodState(
    String name,
    String uid,
    String node,
    Map<String, String> labels,
    @Nullable WorkloadRef owner,
    Instant createdAt,
    boolean ready,
    @Nullable Instant readyChangedAt,
    int restarts,
    @Nullable Instant graceEndsAt,
    boolean finished,
    boolean meantToEnd,
    boolean hostNetwork,
    boolean meshed,
    List<String> images,
    List<String> ips,
    List<Integer> ports,
    Map<String, Integer> namedPorts,
    List<ReadinessPath> readinessPaths,
    @Nullable Restart lastRestart,
    boolean hasLivenessProbe,
    @Nullable Duration preStop,
    List<PodContainer> containers)
    implements PodStateBuilder.With {

  public PodState {
    images = Lists.orEmpty(images);
    containers = Lists.orEmpty(containers);
  }

  /** The first few by name, for a message. */
  public static String names(List<PodState> pods) {
    return Wording.firstFew(pods.stream().map(PodState::name).toList());
  }

  public boolean terminating() {
    return graceEndsAt != null;
  }

  /** Neither finished, evicted nor on its way out. */
  public boolean alive() {
    return !terminating() && !finished;
  }

  public boolean serving() {
    return ready && alive();
  }

  public boolean isBehind(Service service) {
    return service.selects(labels);
  }

  /** The port of this pod that a Service's port leads to, if it has one. */
  public @Nullable Integer targetOf(Service.Port port) {
    return port.target().isNamed()
        ? namedPorts.get(port.target().name())
        : Integer.valueOf(port.target().number());
  }

  /** The container of this name, or for null the default one. */
  public Optional<PodContainer> container(@Nullable String named) {
    return containers.stream().filter(it -> named == null || it.name().equals(named)).findFirst();
  }

  public boolean ownedBy(String kind) {
    return owner != null && owner.kind().equals(kind);
  }

  /** When a container ended, and how long it had run. */
  public record Restart(Instant at, Duration ranFor) {}

  /** A plain HTTP readiness probe. */
  public record ReadinessPath(int port, String path, Map<String, String> headers) {}
}
