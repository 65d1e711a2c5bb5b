package dev.shakedown.core.kube;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.shakedown.api.Selector;
import dev.shakedown.core.kube.model.Budget;
import dev.shakedown.core.kube.model.NetworkPolicy;
import dev.shakedown.core.kube.model.Node;
import dev.shakedown.core.kube.model.Service;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The contents of one namespace at one moment.
 *
 * @param pods by UID
 * @param controllers Deployments, ReplicaSets, StatefulSets and DaemonSets
 * @param nodes by name; empty where the operator may not read Nodes
 * @param unreadable why the namespace could not be read, if it could not
 */
@RecordBuilder
public record NamespaceContents(
    String name,
    Map<String, PodState> pods,
    Map<WorkloadRef, ControllerState> controllers,
    List<Service> services,
    List<Budget> budgets,
    List<NetworkPolicy> policies,
    Map<String, Node> nodes,
    @Nullable String unreadable)
    implements NamespaceContentsBuilder.With {

  private static final String REPLICA_SET = "ReplicaSet";

  public static NamespaceContents empty(String name) {
    return new NamespaceContents(
        name, Map.of(), Map.of(), List.of(), List.of(), List.of(), Map.of(), null);
  }

  public Optional<Service> service(String serviceName) {
    return services.stream().filter(service -> service.name().equals(serviceName)).findFirst();
  }

  /** What keeps this pod running: its controller, or its ReplicaSet's. */
  public @Nullable WorkloadRef workloadOf(PodState pod) {
    ControllerState replicaSet = pod.ownedBy(REPLICA_SET) ? controllers.get(pod.owner()) : null;
    return replicaSet != null && replicaSet.owner() != null ? replicaSet.owner() : pod.owner();
  }

  public List<PodState> podsOf(WorkloadRef ref) {
    return pods.values().stream().filter(pod -> ref.equals(workloadOf(pod))).toList();
  }

  /** Every workload, those of unknown kinds included. */
  public Set<WorkloadRef> workloadRefs() {
    var refs = new HashSet<WorkloadRef>();
    for (ControllerState controller : controllers.values()) {
      boolean standsIn = controller.ref().kind().equals(REPLICA_SET);
      refs.add(
          standsIn ? requireNonNullElse(controller.owner(), controller.ref()) : controller.ref());
    }
    pods.values().stream().map(this::workloadOf).filter(Objects::nonNull).forEach(refs::add);
    return refs;
  }

  /** A workload of an unknown kind is known only by the ReplicaSets or pods that it owns. */
  public ControllerState workload(WorkloadRef ref) {
    ControllerState known = controllers.get(ref);
    if (known != null) {
      return known;
    }
    List<ControllerState> owned =
        controllers.values().stream()
            .filter(set -> set.ref().kind().equals(REPLICA_SET) && ref.equals(set.owner()))
            .toList();
    if (owned.isEmpty()) {
      int alive = (int) podsOf(ref).stream().filter(PodState::alive).count();
      return new ControllerState(ref, null, Selector.EVERYTHING, alive, false, "", true, 0, "");
    }
    List<ControllerState> inUse = owned.stream().filter(set -> set.desired() > 0).toList();
    return new ControllerState(
        ref,
        null,
        Selector.EVERYTHING,
        inUse.stream().mapToInt(ControllerState::desired).sum(),
        inUse.size() > 1,
        inUse.stream().map(ControllerState::revision).sorted().collect(joining()),
        false,
        owned.stream().mapToLong(ControllerState::generation).sum(),
        inUse.stream().map(ControllerState::auditRevision).sorted().collect(joining()));
  }
}
