package dev.shakedown.core.audit.model;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.shakedown.core.kube.model.Autoscaler;
import dev.shakedown.core.kube.model.Budget;
import dev.shakedown.core.kube.model.ConfigMap;
import dev.shakedown.core.kube.model.ConfigReference;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.kube.model.KubeObject;
import dev.shakedown.core.kube.model.LabelQuery;
import dev.shakedown.core.kube.model.LimitRange;
import dev.shakedown.core.kube.model.ManifestNotes;
import dev.shakedown.core.kube.model.NetworkPolicy;
import dev.shakedown.core.kube.model.Pod;
import dev.shakedown.core.kube.model.PodController;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.kube.model.Resources;
import dev.shakedown.core.kube.model.Service;
import dev.shakedown.core.kube.model.UnknownResource;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The objects of one namespace, linked to each other. Lists are in order of name. */
public final class NamespaceView {
  private static final String POD_NAME_LABEL = "statefulset.kubernetes.io/pod-name";

  private final ClusterView cluster;
  private final String name;
  private final Map<Class<?>, List<KubeObject>> byType;
  private final Map<Ref, KubeObject> byRef = new HashMap<>();
  private final Map<Ref, Workload> byOwner;
  private final List<Workload> workloads;
  private final LabelIndex<Workload> byLabels = new LabelIndex<>();
  private final Map<Ref, List<Workload>> selected = new HashMap<>();
  private final Map<Ref, Long> budgetedPods = new HashMap<>();
  private final Resources defaultRequests;
  private final Set<UnknownResource.Effect> hiddenEffects;

  private final Map<Ref, KubeObject> withNotes = new TreeMap<>();
  private @Nullable Map<String, Long> configUsers;

  NamespaceView(ClusterView cluster, String name, List<KubeObject> objects) {
    this.cluster = cluster;
    this.name = name;
    byType = objects.stream().collect(groupingBy(Object::getClass));
    byType.forEach(
        (type, list) -> {
          if (type != Pod.class) {
            list.sort(comparing(KubeObject::ref));
            if (type != UnknownResource.class) {
              list.forEach(object -> byRef.put(object.ref(), object));
            }
          }
        });
    for (var object : objects) {
      if (!object.meta().notes().equals(ManifestNotes.NONE)) {
        // A custom kind may share its name with a built-in one, as Knative's Service does.
        withNotes.merge(
            object.ref(), object, (one, other) -> one instanceof UnknownResource ? other : one);
      }
    }
    defaultRequests =
        all(LimitRange.class).stream()
            .map(LimitRange::requests)
            .reduce(Resources.NONE, Resources::orElse);
    hiddenEffects =
        all(UnknownResource.class).stream().map(UnknownResource::effect).collect(toSet());
    byOwner = Workloads.of(this, all(PodController.class), all(Pod.class));
    byOwner.values().forEach(this::index);
    link();
    workloads =
        byOwner.values().stream()
            .filter(w -> w.replicas() > 0 && w.shape() != Workload.Shape.STATIC_POD)
            .toList();
  }

  public ClusterView cluster() {
    return cluster;
  }

  public String name() {
    return name;
  }

  /** The workloads to audit: not those scaled to zero, nor the kubelet's static pods. */
  public List<Workload> workloads() {
    return workloads;
  }

  public Collection<Workload> everyWorkload() {
    return byOwner.values();
  }

  public Optional<Workload> workload(Ref ref) {
    return Optional.ofNullable(byOwner.get(ref));
  }

  @SuppressWarnings("unchecked") // They are grouped by their class.
  public <T extends KubeObject> List<T> all(Class<T> type) {
    return Collections.unmodifiableList((List<T>) byType.getOrDefault(type, List.of()));
  }

  public Optional<KubeObject> find(String kind, String objectName) {
    return Optional.ofNullable(byRef.get(new Ref(kind, name, objectName)));
  }

  public Optional<Service> service(String serviceName) {
    return find("Service", serviceName).map(Service.class::cast);
  }

  public Optional<ConfigMap> configMap(String configName) {
    return find(Kind.CONFIG_MAP.kind(), configName).map(ConfigMap.class::cast);
  }

  /** How many workloads use a ConfigMap. */
  public long usersOf(String configName) {
    if (configUsers == null) {
      configUsers =
          byOwner.values().stream()
              .flatMap(
                  workload -> workload.spec().configs().map(ConfigReference::configMap).distinct())
              .collect(groupingBy(used -> used, Collectors.counting()));
    }
    return configUsers.getOrDefault(configName, 0L);
  }

  /** The few objects that have any {@link ManifestNotes}. */
  public Collection<KubeObject> withNotes() {
    return withNotes.values();
  }

  public ManifestNotes notes(Ref ref) {
    var object = withNotes.get(ref);
    return object == null ? ManifestNotes.NONE : object.meta().notes();
  }

  /** The workloads that keep pods running behind a Service. */
  public List<Workload> backends(Service service) {
    return selectedBy(service).stream()
        .filter(w -> w.replicas() > 0 && w.shape() != Workload.Shape.BATCH)
        .toList();
  }

  /** The workloads of which a Service, budget or policy selects the template or any pod. */
  public List<Workload> selectedBy(KubeObject selecting) {
    return selected.getOrDefault(selecting.ref(), List.of());
  }

  public List<Workload> matching(LabelQuery query) {
    var found = byLabels.matching(query);
    return found.isEmpty() ? statefulSetOfPod(query) : found;
  }

  /** The one workload behind a Service, when it has one pod and nothing else is behind it. */
  public Optional<Workload> onlyPodBehind(Service service) {
    var running =
        selectedBy(service).stream()
            .filter(w -> w.replicas() > 0 && w.shape() != Workload.Shape.BATCH)
            .limit(2)
            .toList();
    return running.size() == 1
            && (running.getFirst().isSingle()
                || running.getFirst().shape() == Workload.Shape.BARE_POD)
        ? Optional.of(running.getFirst())
        : Optional.empty();
  }

  /** How many pods a budget counts, or nothing when its arithmetic cannot be known from here. */
  public OptionalInt podsUnder(Budget budget) {
    long pods = budgetedPods.getOrDefault(budget.ref(), 0L);
    return pods > 0 ? OptionalInt.of(Math.clamp(pods, 0, Integer.MAX_VALUE)) : OptionalInt.empty();
  }

  /** Whether a custom resource here may do something that the audit cannot see. */
  public boolean mayHide(UnknownResource.Effect effect) {
    return hiddenEffects.contains(effect);
  }

  Resources defaultRequests() {
    return defaultRequests;
  }

  private void index(Workload workload) {
    byLabels.add(workload.podLabels(), workload);
    var previous = workload.podLabels();
    for (var pod : workload.pods) {
      if (!pod.meta().labels().equals(previous)) {
        previous = pod.meta().labels();
        byLabels.add(previous, workload);
      }
    }
  }

  private void link() {
    for (var autoscaler : all(Autoscaler.class)) {
      workload(autoscaler.target()).ifPresent(workload -> workload.autoscaler = autoscaler);
    }
    for (var service : all(Service.class)) {
      boolean traffic = service.carriesTraffic();
      for (var workload : select(service, service.selector())) {
        workload.services.add(service);
        if (traffic) {
          workload.trafficServices.add(service);
        }
      }
    }
    for (var budget : all(Budget.class)) {
      var covered = select(budget, budget.selector());
      covered.forEach(workload -> workload.budgets.add(budget));
      // A Job that shares the labels counts only while it runs, which a chart's test pod in a file
      // does not.
      var counted =
          covered.stream()
              .filter(
                  workload ->
                      workload.shape() != Workload.Shape.BATCH
                          || workload.pods.stream().anyMatch(pod -> pod.meta().stored()))
              .toList();
      if (counted.stream().allMatch(workload -> isCountable(workload, budget))) {
        budgetedPods.put(budget.ref(), counted.stream().mapToLong(Workload::replicas).sum());
      }
    }
    for (var policy : all(NetworkPolicy.class)) {
      select(policy, policy.selector()).forEach(workload -> workload.policies.add(policy));
    }
  }

  private static boolean isCountable(Workload workload, Budget budget) {
    boolean whole =
        requireNonNull(budget.selector()).matches(workload.podLabels())
            && workload.pods.stream()
                .allMatch(pod -> requireNonNull(budget.selector()).matches(pod.meta().labels()));
    return whole
        && (workload.shape() == Workload.Shape.REPLICATED
            || (workload.shape() == Workload.Shape.BARE_POD && !budget.needsScale()));
  }

  private List<Workload> select(KubeObject selecting, @Nullable LabelQuery query) {
    var found =
        query == null
            ? List.<Workload>of()
            : matching(query).stream().sorted(comparing(Workload::ref)).toList();
    selected.put(selecting.ref(), found);
    return found;
  }

  /** A StatefulSet's pods get a label with their name, which its template does not show. */
  private List<Workload> statefulSetOfPod(LabelQuery query) {
    return query.terms().stream()
        .filter(term -> term.isEquality() && term.key().equals(POD_NAME_LABEL))
        .map(
            term ->
                new Ref("StatefulSet", name, term.values().getFirst().replaceFirst("-\\d+$", "")))
        .flatMap(ref -> workload(ref).stream())
        .toList();
  }
}
