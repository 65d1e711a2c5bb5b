package dev.shakedown.core.audit.model;

import dev.shakedown.core.evidence.Evidence;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.kube.model.KubernetesVersion;
import dev.shakedown.core.kube.model.LabelQuery;
import dev.shakedown.core.kube.model.Node;
import dev.shakedown.core.kube.model.Service;
import dev.shakedown.core.kube.model.UnknownResource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An inventory as the rules see it. A namespace is linked when it is first asked for, so a small
 * audit stays cheap in a large cluster. One view serves one audit, on one thread.
 */
public final class ClusterView {
  private static final String NAME_LABEL = "kubernetes.io/metadata.name";
  private static final List<Kind> POD_SOURCES =
      List.of(
          Kind.POD,
          Kind.DEPLOYMENT,
          Kind.STATEFUL_SET,
          Kind.DAEMON_SET,
          Kind.REPLICA_SET,
          Kind.CRON_JOB);
  private static final List<Kind> OTHER_POLICIES =
      List.of(
          Kind.CILIUM_POLICY,
          Kind.CILIUM_CLUSTER_POLICY,
          Kind.CALICO_POLICY,
          Kind.CALICO_CLUSTER_POLICY,
          Kind.ADMIN_POLICY);

  private final Inventory inventory;
  private final Map<String, NamespaceView> namespaces = new HashMap<>();
  private @Nullable ClusterNodes nodes;
  private Evidence evidence = Evidence.NONE;

  private long lookups;

  /** All that can be read of a cluster with no {@link #lookups lookup}. */
  public record Circumstances(
      boolean live,
      Set<Kind> unseen,
      @Nullable String confinedTo,
      KubernetesVersion version,
      List<Node> nodes,
      Evidence evidence) {}

  public ClusterView(Inventory inventory) {
    this.inventory = inventory;
  }

  /** Adds what experiments have shown. Which experiments count depends on the view itself. */
  public void learn(Evidence results) {
    evidence = results;
  }

  public Evidence evidence() {
    return evidence;
  }

  public Circumstances circumstances() {
    return new Circumstances(
        isLive(), inventory.unseen(), inventory.confinedTo(), version(), nodes().all(), evidence);
  }

  /**
   * Rises whenever anything reads beyond one workload's {@link Workload.Parts} and the {@link
   * Circumstances}. Every way to other objects must count itself, or audits would keep stale
   * answers.
   */
  public long lookups() {
    return lookups;
  }

  void countLookup() {
    lookups++;
  }

  public KubernetesVersion version() {
    return inventory.version();
  }

  public boolean isLive() {
    return inventory.live();
  }

  /** False when the cluster refused to list the kind. */
  public boolean sees(Kind kind) {
    return !inventory.unseen().contains(kind);
  }

  public boolean seesNamespace(String name) {
    return inventory.confinedTo() == null || name.equals(inventory.confinedTo());
  }

  public boolean seesWorkloads() {
    return POD_SOURCES.stream().allMatch(this::sees);
  }

  /** Whether NetworkPolicies are, as far as can be seen, all that decides a namespace's traffic. */
  public boolean seesAllPolicies(NamespaceView namespace) {
    return OTHER_POLICIES.stream().allMatch(this::sees)
        && !namespace.mayHide(UnknownResource.Effect.ALLOWS_TRAFFIC)
        && !clusterScope().mayHide(UnknownResource.Effect.ALLOWS_TRAFFIC);
  }

  public NamespaceView namespace(String name) {
    countLookup();
    return namespaces.computeIfAbsent(name, _ -> new NamespaceView(this, name, inventory.in(name)));
  }

  public NamespaceView clusterScope() {
    return namespace("");
  }

  /** The namespaces that hold anything, in order. */
  public List<String> namespaceNames() {
    countLookup();
    return inventory.objects().keySet().stream().filter(name -> !name.isEmpty()).sorted().toList();
  }

  /** A namespace's labels, when its object is in sight. */
  public Optional<Map<String, String>> namespaceLabels(String name) {
    return clusterScope()
        .find("Namespace", name)
        .map(
            namespace -> {
              var labels = new HashMap<>(namespace.meta().labels());
              labels.put(NAME_LABEL, name);
              return labels;
            });
  }

  /**
   * Whether a selector picks a namespace. Nothing when that depends on labels that are not in
   * sight.
   */
  public Optional<Boolean> selects(LabelQuery selector, String namespace) {
    var labels = namespaceLabels(namespace);
    if (labels.isPresent()) {
      return labels.map(selector::matches);
    }
    var name = Map.of(NAME_LABEL, namespace);
    var onName = selector.terms().stream().filter(term -> term.key().equals(NAME_LABEL)).toList();
    if (!new LabelQuery(onName).matches(name)) {
      return Optional.of(false);
    }
    return onName.size() == selector.terms().size() ? Optional.of(true) : Optional.empty();
  }

  public boolean holdsAnything(String namespace) {
    countLookup();
    return !namespace.isEmpty() && inventory.objects().containsKey(namespace);
  }

  public Optional<Service> service(String namespace, String name) {
    return holdsAnything(namespace) ? namespace(namespace).service(name) : Optional.empty();
  }

  public ClusterNodes nodes() {
    if (nodes == null) {
      nodes = new ClusterNodes(clusterScope().all(Node.class), inventory, this::countLookup);
    }
    return nodes;
  }
}
