package dev.shakedown.core.audit.model;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.core.kube.model.ArgoRollout;
import dev.shakedown.core.kube.model.LabelQuery;
import dev.shakedown.core.kube.model.Meta;
import dev.shakedown.core.kube.model.Pod;
import dev.shakedown.core.kube.model.PodController;
import dev.shakedown.core.kube.model.PodSpec;
import dev.shakedown.core.kube.model.Ref;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** Groups a namespace's controllers and pods into workloads. */
final class Workloads {
  /** Labels by which the pods of one workload differ. */
  private static final Pattern POD_SPECIFIC = Pattern.compile(".*(-hash|/pod-name|/pod-index)");

  private final NamespaceView namespace;
  private final Map<Ref, PodController> controllers = new HashMap<>();
  private final Map<Ref, Workload> workloads = new HashMap<>();

  private Workloads(NamespaceView namespace) {
    this.namespace = namespace;
  }

  static Map<Ref, Workload> of(
      NamespaceView namespace, List<PodController> controllers, List<Pod> pods) {
    var grouping = new Workloads(namespace);
    grouping.addControllers(controllers);
    namespace.all(ArgoRollout.class).forEach(grouping::adopt);
    grouping.addPods(pods);
    return new TreeMap<>(grouping.workloads);
  }

  private void addControllers(List<PodController> all) {
    all.forEach(controller -> controllers.put(controller.ref(), controller));
    var revisions = new HashMap<Ref, List<PodController>>();
    for (var controller : all) {
      var owner = controller.meta().controller();
      if (controller.spec() == null) {
        continue;
      }
      if (owner == null || !controller.ref().kind().equals("ReplicaSet")) {
        add(shapeOf(controller.ref().kind(), controller.spec()), controller, true);
      } else if (!controllers.containsKey(owner)) {
        revisions.computeIfAbsent(owner, _ -> new ArrayList<>()).add(controller);
      }
    }
    revisions.forEach(this::addOwnerOfReplicaSets);
  }

  /** A controller of unknown kind that works through ReplicaSets, as an Argo Rollout does. */
  private void addOwnerOfReplicaSets(Ref owner, List<PodController> sets) {
    ToIntFunction<PodController> size = set -> requireNonNullElse(set.replicas(), 1);
    var largest =
        Collections.max(sets, Comparator.comparingInt(size).thenComparing(PodController::name));
    add(
        Workload.Shape.REPLICATED,
        standIn(
            owner,
            largest.podLabels(),
            requireNonNull(largest.spec()),
            sets.stream().mapToInt(size).sum(),
            largest.revision()),
        true);
  }

  /** The adopted workload's own replicas say nothing about how many pods run. */
  private void adopt(ArgoRollout adopter) {
    var adopted = workloads.remove(adopter.template());
    if (adopted != null && !workloads.containsKey(adopter.ref())) {
      add(
          Workload.Shape.REPLICATED,
          standIn(
              adopter.ref(),
              adopted.podLabels(),
              adopted.spec(),
              adopter.replicas(),
              adopted.revision()),
          true);
    }
  }

  private void addPods(List<Pod> pods) {
    var byOwner = new HashMap<Ref, List<Pod>>();
    Pod previous = null;
    List<Pod> twins = new ArrayList<>();
    for (var pod : pods) {
      if (pod.active()) {
        // Replicas mostly come one after another, which saves looking for their owner again.
        if (previous == null || !areTwins(previous.meta(), pod.meta())) {
          twins = byOwner.computeIfAbsent(topOwner(pod), _ -> new ArrayList<>());
        }
        twins.add(pod);
        previous = pod;
      }
    }
    byOwner.forEach(
        (owner, group) -> {
          var workload = workloads.get(owner);
          if (workload == null) {
            var newest =
                Collections.max(
                    group, Comparator.comparingLong(Pod::created).thenComparing(Pod::name));
            workload =
                add(
                    shapeOf(owner.kind(), newest.spec()),
                    standIn(owner, newest.meta().labels(), newest.spec(), group.size(), ""),
                    false);
          }
          group.sort(comparing(Pod::name));
          workload.pods.addAll(group);
        });
  }

  private static boolean areTwins(Meta one, Meta other) {
    var owner = one.controller();
    return owner != null && owner.equals(other.controller()) && one.labels().equals(other.labels());
  }

  private Ref topOwner(Pod pod) {
    var owner = pod.meta().controller();
    if (owner == null || workloads.containsKey(owner)) {
      return requireNonNullElse(owner, pod.ref());
    }
    var parent = controllers.get(owner);
    if (parent != null) {
      return requireNonNullElse(parent.meta().controller(), owner);
    }
    // The ReplicaSet is not in sight, but a Deployment names it after itself.
    var suffix = "-" + pod.meta().labels().get("pod-template-hash");
    var name = owner.name();
    return owner.kind().equals("ReplicaSet") && name.endsWith(suffix)
        ? new Ref(
            "Deployment", owner.namespace(), name.substring(0, name.length() - suffix.length()))
        : owner;
  }

  private Workload add(Workload.Shape shape, PodController controller, boolean templated) {
    var workload = new Workload(namespace, shape, controller, templated);
    workloads.put(controller.ref(), workload);
    return workload;
  }

  private static PodController standIn(
      Ref ref, Map<String, String> labels, PodSpec spec, int replicas, String revision) {
    var shared = new HashMap<>(labels);
    shared.keySet().removeIf(POD_SPECIFIC.asMatchPredicate());
    return new PodController(
        new Meta(ref, labels, null, true),
        replicas,
        LabelQuery.of(shared),
        shared,
        spec,
        ref.kind().equals("Pod") ? "spec" : "spec.template.spec",
        new PodController.Strategy.Other(),
        false,
        revision,
        false,
        "",
        null);
  }

  private static Workload.Shape shapeOf(String kind, PodSpec spec) {
    if (kind.equals("Node")) {
      return Workload.Shape.STATIC_POD;
    }
    if (spec.runsToCompletion() || kind.endsWith("Job")) {
      return Workload.Shape.BATCH;
    }
    if (kind.endsWith("DaemonSet")) {
      return Workload.Shape.PER_NODE;
    }
    return kind.equals("Pod") ? Workload.Shape.BARE_POD : Workload.Shape.REPLICATED;
  }
}
