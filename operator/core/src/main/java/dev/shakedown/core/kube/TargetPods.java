package dev.shakedown.core.kube;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Selector;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.core.text.Digests;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What an experiment's target stands for in a namespace.
 *
 * @param workloads those that own a matched pod; empty when the target does not exist
 * @param members every pod of those workloads, which is what limits count
 * @param matched the members that victims may be chosen from
 */
public record TargetPods(
    List<ControllerState> workloads,
    Map<WorkloadRef, List<PodState>> members,
    List<PodState> matched) {

  public static TargetPods resolve(Target target, NamespaceContents view) {
    Selector selector = requireNonNullElse(target.selector(), Selector.EVERYTHING);
    Target.NamedWorkload named = target.workload();
    Stream<WorkloadRef> refs =
        named != null
            ? view.workloadRefs().stream().filter(ref -> names(named, ref))
            : view.pods().values().stream()
                .filter(pod -> pod.alive() && !offLimits(pod) && selector.matches(pod.labels()))
                .map(view::workloadOf)
                .filter(Objects::nonNull);
    return of(refs.distinct().toList(), selector, view);
  }

  /** The same workloads as they are in another view. */
  public TargetPods in(NamespaceContents view) {
    return of(workloads.stream().map(ControllerState::ref).toList(), Selector.EVERYTHING, view);
  }

  private static TargetPods of(List<WorkloadRef> refs, Selector selector, NamespaceContents view) {
    var members = new HashMap<WorkloadRef, List<PodState>>();
    refs.forEach(ref -> members.put(ref, new ArrayList<>()));
    for (PodState pod : view.pods().values()) {
      List<PodState> siblings = members.get(view.workloadOf(pod));
      if (siblings != null) {
        siblings.add(pod);
      }
    }
    return new TargetPods(
        refs.stream()
            .sorted(Comparator.comparing(WorkloadRef::toString))
            .map(view::workload)
            .toList(),
        members,
        members.values().stream()
            .flatMap(List::stream)
            .filter(pod -> !offLimits(pod) && selector.matches(pod.labels()))
            .sorted(Comparator.comparing(PodState::name))
            .toList());
  }

  /** Pods that nothing would replace, static pods, and Shakedown's own. */
  private static boolean offLimits(PodState pod) {
    return pod.owner() == null
        || pod.ownedBy("Job")
        || pod.ownedBy("Node")
        || "shakedown".equals(pod.labels().get("app.kubernetes.io/name"))
        || "shakedown".equals(pod.labels().get("app.kubernetes.io/managed-by"));
  }

  private static boolean names(Target.NamedWorkload named, WorkloadRef ref) {
    return ref.kind().equals(named.kind())
        && ref.name().equals(named.name())
        && (named.apiVersion() == null
            || WorkloadRef.groupOf(named.apiVersion()).equals(ref.group()));
  }

  public List<PodState> membersOf(ControllerState workload) {
    return members.getOrDefault(workload.ref(), List.of());
  }

  public Stream<PodState> allMembers() {
    return workloads.stream().flatMap(workload -> membersOf(workload).stream());
  }

  /** The serving pods of a workload, without those whose UID is given. */
  public int serving(ControllerState workload, Set<String> except) {
    return (int)
        membersOf(workload).stream()
            .filter(pod -> pod.serving() && !except.contains(pod.uid()))
            .count();
  }

  public int serving() {
    return (int) allMembers().filter(PodState::serving).count();
  }

  public int desired() {
    return workloads.stream().mapToInt(ControllerState::desired).sum();
  }

  public List<String> names() {
    return workloads.stream().map(workload -> workload.ref().toString()).toList();
  }

  /** The revision of the one workload that owns the pods, or a digest of several. */
  public String revisionOf(List<PodState> pods) {
    List<String> revisions =
        workloads.stream()
            .filter(workload -> pods.stream().anyMatch(membersOf(workload)::contains))
            .map(ControllerState::auditRevision)
            .toList();
    return revisions.size() == 1 ? revisions.getFirst() : Digests.of(revisions);
  }

  /** Changes with each rollout of any of the workloads. */
  public String revision() {
    return Digests.of(workloads.stream().map(ControllerState::revision).toList());
  }

  /** The workloads and pods of both, which must come from one view. */
  public TargetPods and(TargetPods other) {
    var both = new HashMap<>(members);
    both.putAll(other.members);
    return new TargetPods(
        Stream.concat(workloads.stream(), other.workloads.stream()).distinct().toList(),
        both,
        Stream.concat(matched.stream(), other.matched.stream()).distinct().toList());
  }
}
