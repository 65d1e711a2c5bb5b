package dev.shakedown.app.fault.lease;

import static java.util.stream.Collectors.toMap;

import dev.shakedown.api.Selector;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.fault.pod.Drain;
import dev.shakedown.core.kube.ControllerState;
import dev.shakedown.core.kube.ControllerStates;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodStates;
import dev.shakedown.core.kube.WorkloadRef;
import dev.shakedown.core.text.Digests;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.PodAffinityTermBuilder;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.PodResource;
import java.net.HttpURLConnection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The pods that keep a drain's nodes empty. The scheduler honours the anti-affinity of a pod that
 * is already on a node, so one idle pod does what a cordon would, for the target alone.
 */
final class Placeholders {
  private static final String TRIAL = "-trial";

  private final KubernetesClient client;
  private final RunContext context;
  private final IdlePod idle;
  private final JobLease lease;
  private final Set<String> nodesWithRoom = new HashSet<>();
  private boolean roomIsFree;

  Placeholders(KubernetesClient client, RunContext context, IdlePod idle) {
    this.client = client;
    this.idle = idle;
    this.context = context;
    lease = new JobLease(client, context);
  }

  JobLease lease() {
    return lease;
  }

  /**
   * Throws if the API server would refuse them. Only a kubelet knows whether its node has room, so
   * each is first sent a trial pod that repels nothing.
   */
  void prepare(Drain drain) {
    lease.begin(idle);
    nodes().forEach(node -> client.resource(pod(name(node), node, drain)).dryRun().create());
    nodes()
        .forEach(
            node ->
                client
                    .resource(
                        pod(name(node) + TRIAL, node, drain)
                            .edit()
                            .editSpec()
                            .withAffinity(null)
                            .endSpec()
                            .build())
                    .create());
  }

  /** Removes each trial pod that its node has admitted. Gives the refusal if a node did not. */
  Optional<Ending> followTrials() {
    // A kubelet frees a deleted pod's place a moment later, so that counts from the next call.
    roomIsFree = nodes().allMatch(nodesWithRoom::contains);
    for (String node : nodes().filter(node -> !nodesWithRoom.contains(node)).toList()) {
      PodResource trial = stored(name(node) + TRIAL);
      PodStatus status = trial.require().getStatus();
      if ("Failed".equals(status.getPhase())) {
        return Optional.of(
            Ending.refused(
                "NodeFull",
                "Node %s rejected the idle pod that would keep it empty (%s: %.300s); make room there, or drain another node."
                    .formatted(node, status.getReason(), status.getMessage())));
      }
      if (status.getStartTime() != null) {
        trial.delete();
        nodesWithRoom.add(node);
      }
    }
    return Optional.empty();
  }

  boolean haveRoom() {
    return roomIsFree;
  }

  void create(Drain drain) {
    nodes().forEach(node -> client.resource(pod(name(node), node, drain)).create());
  }

  boolean areInPlace() {
    return nodes()
        .map(node -> stored(name(node)).get())
        .allMatch(pod -> pod != null && PodStates.of(pod).alive());
  }

  /** Returns whether they are gone, and hold no pod back any more. */
  boolean remove(boolean werePlaced) {
    List<PodResource> pods =
        nodes()
            .map(this::name)
            .flatMap(name -> Stream.of(name, name + TRIAL))
            .map(this::stored)
            .toList();
    try {
      pods.forEach(PodResource::delete);
    } finally {
      lease.end(); // Kubernetes then collects those that were not reached.
    }
    return pods.stream().allMatch(pod -> pod.get() == null)
        && (!werePlaced || restartWaitingSuccessors());
  }

  /**
   * The scheduler does not look at a waiting pod again when the pod that repelled it goes, only
   * after five minutes. A pod that never had a node loses nothing by being replaced, and its
   * replacement is scheduled at once.
   */
  private boolean restartWaitingSuccessors() {
    var pods = client.pods().inNamespace(context.namespace());
    List<Pod> waiting =
        pods.withField("spec.nodeName", "").list().getItems().stream()
            .filter(Placeholders::isUnschedulable)
            .toList();
    if (waiting.isEmpty()) {
      return true;
    }
    NamespaceContents owners = readReplicaSets();
    for (Pod pod : waiting) {
      WorkloadRef workload = owners.workloadOf(PodStates.of(pod));
      if (workload != null && context.run().workloads().contains(workload.toString())) {
        try {
          client.resource(pod).lockResourceVersion().delete();
        } catch (KubernetesClientException e) {
          if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
            throw e;
          }
          return false; // It may have just got a node.
        }
      }
    }
    return true;
  }

  /** Not from the watches, which have listed nothing yet when a restarted operator ends a drain. */
  private NamespaceContents readReplicaSets() {
    return NamespaceContents.empty(context.namespace())
        .withControllers(
            client.apps().replicaSets().inNamespace(context.namespace()).list().getItems().stream()
                .map(ControllerStates::of)
                .collect(toMap(ControllerState::ref, set -> set)));
  }

  private static boolean isUnschedulable(Pod pod) {
    return pod.getStatus().getConditions().stream()
        .anyMatch(condition -> "Unschedulable".equals(condition.getReason()));
  }

  private Pod pod(String name, String node, Drain drain) {
    return new PodBuilder()
        .withMetadata(lease.leased(name))
        .editMetadata()
        .addToLabels("sidecar.istio.io/inject", "false")
        .addToAnnotations("linkerd.io/inject", "disabled")
        .endMetadata()
        .withNewSpecLike(idle.spec())
        .withNodeName(node)
        .addNewToleration()
        .withOperator("Exists")
        .endToleration()
        .withNewAffinity()
        .withNewPodAntiAffinity()
        .withRequiredDuringSchedulingIgnoredDuringExecution(
            drain.successors().stream().map(it -> repelling(it, drain.domainKey())).toList())
        .endPodAntiAffinity()
        .endAffinity()
        .endSpec()
        .build();
  }

  private static PodAffinityTerm repelling(Selector selector, String domainKey) {
    var expressions =
        selector.matchExpressions().stream()
            .map(it -> new LabelSelectorRequirement(it.key(), it.operator().name(), it.values()))
            .toList();
    return new PodAffinityTermBuilder()
        .withTopologyKey(domainKey)
        .withLabelSelector(new LabelSelector(expressions, selector.matchLabels()))
        .build();
  }

  private Stream<String> nodes() {
    return context.run().victims().stream().map(Run.Victim::node).distinct();
  }

  private PodResource stored(String name) {
    return client.pods().inNamespace(context.namespace()).withName(name);
  }

  private String name(String node) {
    return "shakedown-drain-%s-%.6s".formatted(context.run().faultId(), Digests.of(node));
  }
}
