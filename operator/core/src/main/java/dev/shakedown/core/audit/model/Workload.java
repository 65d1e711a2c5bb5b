package dev.shakedown.core.audit.model;

import static dev.shakedown.core.text.Wording.count;
import static dev.shakedown.core.text.Wording.named;
import static java.util.Objects.requireNonNull;

import dev.shakedown.api.audit.Verify;
import dev.shakedown.core.evidence.Subject;
import dev.shakedown.core.evidence.Trial;
import dev.shakedown.core.kube.model.Autoscaler;
import dev.shakedown.core.kube.model.Budget;
import dev.shakedown.core.kube.model.Container;
import dev.shakedown.core.kube.model.JobSpec;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.kube.model.LabelQuery;
import dev.shakedown.core.kube.model.Meta;
import dev.shakedown.core.kube.model.NetworkPolicy;
import dev.shakedown.core.kube.model.Pod;
import dev.shakedown.core.kube.model.PodController;
import dev.shakedown.core.kube.model.PodSpec;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.kube.model.Resources;
import dev.shakedown.core.kube.model.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pods of one kind, with everything that selects or scales them. */
public final class Workload {
  /** How its number of pods is decided. */
  public enum Shape {
    REPLICATED,
    PER_NODE,
    BATCH,
    BARE_POD,
    STATIC_POD
  }

  private final NamespaceView namespace;
  private final Meta meta;
  private final Shape shape;
  private final PodController template;
  private final PodSpec spec;
  private final boolean templated;

  // Filled in by the NamespaceView while it links its objects.
  final List<Pod> pods = new ArrayList<>();
  final List<Service> services = new ArrayList<>();
  final List<Service> trafficServices = new ArrayList<>();
  final List<Budget> budgets = new ArrayList<>();
  final List<NetworkPolicy> policies = new ArrayList<>();
  @Nullable Autoscaler autoscaler;

  private @Nullable List<HostMention> mentions;
  private @Nullable List<Container> servingContainers;
  private @Nullable List<Pod> scheduledPods;
  @Nullable Map<FailureDomain, List<Pod>> outages;

  Workload(NamespaceView namespace, Shape shape, PodController template, boolean templated) {
    this.namespace = namespace;
    this.meta = template.meta();
    this.shape = shape;
    this.template = template;
    this.spec = requireNonNull(template.spec());
    this.templated = templated;
  }

  /** All that can be read of a workload with no {@link ClusterView#lookups lookup}. */
  public record Parts(
      Shape shape,
      PodController template,
      boolean templated,
      List<Pod> pods,
      List<Service> services,
      List<Budget> budgets,
      List<NetworkPolicy> policies,
      @Nullable Autoscaler autoscaler,
      Resources defaultRequests) {}

  public Parts parts() {
    return new Parts(
        shape,
        template,
        templated,
        pods,
        services,
        budgets,
        policies,
        autoscaler,
        namespace.defaultRequests());
  }

  public NamespaceView namespace() {
    cluster().countLookup();
    return namespace;
  }

  public ClusterView cluster() {
    return namespace.cluster();
  }

  public Meta meta() {
    return meta;
  }

  public Ref ref() {
    return meta.ref();
  }

  public String name() {
    return ref().name();
  }

  public boolean is(Kind kind) {
    return template.builtIn() && ref().kind().equals(kind.kind());
  }

  public Shape shape() {
    return shape;
  }

  public PodSpec spec() {
    return spec;
  }

  /** False when the spec is only that of one pod, whose twins may differ from it. */
  public boolean hasTemplate() {
    return templated;
  }

  public Map<String, String> podLabels() {
    return template.podLabels();
  }

  public LabelQuery selector() {
    return template.selector();
  }

  public PodController.Strategy strategy() {
    return template.strategy();
  }

  /** Whether a rollout must start one pod more than its replicas before it may stop any. */
  public boolean surgesFirst() {
    return strategy() instanceof PodController.Strategy.Rolling rolling
        && rolling.maxUnavailable().roundedDown(replicas()) == 0
        && rolling.maxSurge().roundedUp(replicas()) > 0;
  }

  public String revision() {
    return template.revision();
  }

  public boolean holdsOldPods() {
    return template.holdsOldPods();
  }

  /** The Service that gives the pods of a StatefulSet their names, or empty. */
  public String serviceName() {
    return template.serviceName();
  }

  /** How it runs, if it is a Job or a CronJob that is not suspended. */
  public Optional<JobSpec> activeJob() {
    return Optional.ofNullable(template.job()).filter(job -> !job.suspended());
  }

  /** The path to a field of its pod spec. */
  public String field(String field) {
    return template.specPath() + (field.isEmpty() ? "" : "." + field);
  }

  /** Whether a strategic merge patch applies to it, and no controller would undo one. */
  public boolean isPatchable() {
    return template.builtIn() && meta.controller() == null && !is(Kind.JOB);
  }

  public OptionalInt declaredReplicas() {
    var declared = template.replicas();
    return declared == null ? OptionalInt.empty() : OptionalInt.of(declared);
  }

  /** The fewest pods that it runs with: the autoscaler's minimum, if it has one. */
  public int replicas() {
    int declared = declaredReplicas().orElse(1);
    return autoscaler == null || declared == 0 ? declared : Math.max(1, autoscaler.minReplicas());
  }

  public int maxReplicas() {
    return autoscaler == null || replicas() == 0 ? replicas() : autoscaler.maxReplicas();
  }

  /** {@code 3 replicas}, and where the figure comes from if that is not obvious. */
  public String describeReplicas() {
    return count(replicas(), "replica")
        + (autoscaler == null ? "" : " at the minimum of " + autoscaler.ref());
  }

  /**
   * Whether pods are still to be made from its template. A Job in a cluster may have run long ago.
   */
  public boolean makesNewPods() {
    return templated
        && (shape != Shape.BATCH
            || (activeJob().isPresent()
                && (is(Kind.CRON_JOB) || !pods.isEmpty() || !cluster().isLive())));
  }

  public boolean isReplicated() {
    return shape == Shape.REPLICATED && replicas() > 1;
  }

  public boolean isSingle() {
    return shape == Shape.REPLICATED && replicas() == 1;
  }

  public Optional<Autoscaler> autoscaler() {
    return Optional.ofNullable(autoscaler);
  }

  /** Its pods that have neither finished nor begun to stop. */
  public List<Pod> pods() {
    return pods;
  }

  public List<Pod> scheduledPods() {
    if (scheduledPods == null) {
      scheduledPods = pods.stream().filter(pod -> !pod.node().isEmpty()).toList();
    }
    return scheduledPods;
  }

  /** The template's spec, then those of its pods, to which admission may have added. */
  public Stream<PodSpec> specs() {
    return Stream.concat(Stream.of(spec), pods.stream().map(Pod::spec));
  }

  public List<Service> services() {
    return services;
  }

  /** The Services that bring it requests, as opposed to scrapes. */
  public List<Service> trafficServices() {
    return trafficServices;
  }

  public boolean isServing() {
    return !trafficServices.isEmpty() && shape != Shape.BATCH;
  }

  public String describeServices() {
    return named("Service", trafficServices.stream().map(Service::name).toList());
  }

  /** The containers that own a port to which a Service sends requests. */
  public List<Container> servingContainers() {
    if (servingContainers == null) {
      servingContainers = findServingContainers();
    }
    return servingContainers;
  }

  private List<Container> findServingContainers() {
    var targets =
        trafficServices.stream()
            .flatMap(s -> s.trafficPorts().stream())
            .map(Service.Port::target)
            .toList();
    var owners =
        spec.containers().stream()
            .filter(c -> targets.stream().anyMatch(target -> c.port(target).isPresent()))
            .toList();
    // A port need not be declared. Then the first container is the best guess.
    return owners.isEmpty() && isServing() ? spec.containers().stream().limit(1).toList() : owners;
  }

  /** The result of a pod kill on its present template, if the audit has run one. */
  public Optional<Trial> trial() {
    return cluster()
        .evidence()
        .about(new Subject(ref(), Verify.Fault.podKill.name(), null, revision()));
  }

  public List<Budget> budgets() {
    return budgets;
  }

  /** The NetworkPolicies that select it. They do not apply on the host's network. */
  public List<NetworkPolicy> policies() {
    return spec.hostNetwork() ? List.of() : policies;
  }

  /** What a container asks for once the namespace's LimitRange has had its say. */
  public Resources requests(Container container) {
    return container.requests().orElse(namespace.defaultRequests());
  }

  /**
   * Whether it is one pod that a second could not simply join: a database, or one that no Service
   * balances requests to, such as an operator.
   */
  public boolean isSingleton() {
    return isSingle()
        && (trafficServices.stream().allMatch(Service::headless)
            || servingContainers().stream().map(Datastore::of).anyMatch(Optional::isPresent));
  }

  /** The hosts that its variables, arguments and ConfigMaps name, other than itself. */
  public List<HostMention> mentions() {
    cluster().countLookup();
    if (mentions == null) {
      mentions = HostMention.in(this);
    }
    return mentions;
  }

  /** The nodes of its pods, once every replica has one. Until then it is too early to judge. */
  public List<String> settledNodes() {
    var nodes = scheduledPods().stream().map(Pod::node).toList();
    return isReplicated() && nodes.size() >= replicas() ? nodes : List.of();
  }

  @Override
  public String toString() {
    return ref().toString();
  }
}
