package dev.shakedown.app.fault.lease;

import static java.util.stream.Collectors.toSet;

import dev.shakedown.core.fault.FaultHandle;
import dev.shakedown.core.fault.FaultReport;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.fault.network.Isolation;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.watch.SideBySide;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one networkPolicy fault puts into the cluster. Their names follow from the run's id. */
final class PolicyObjects implements FaultHandle {
  private final KubernetesClient client;
  private final RunContext context;
  private final IdlePod idle;
  private final JobLease lease;
  private volatile boolean clean;

  PolicyObjects(KubernetesClient client, RunContext context, IdlePod idle) {
    this.client = client;
    this.idle = idle;
    this.context = context;
    lease = new JobLease(client, context);
  }

  JobLease lease() {
    return lease;
  }

  /** Throws if the API server would refuse the policy or a label. */
  void prepare(NetworkPolicySpec spec, List<PodState> victims) {
    lease.begin(idle);
    client.resource(policy(spec)).dryRun().create();
    labelAll(victims, /* dryRun= */ true);
  }

  /** The policy comes first, so that a label without its policy is always a leftover. */
  void create(NetworkPolicySpec spec, List<PodState> victims) {
    client.resource(policy(spec)).create();
    labelAll(victims, /* dryRun= */ false);
  }

  private void labelAll(List<PodState> victims, boolean dryRun) {
    for (PodState victim : victims) {
      label(
          client.pods().inNamespace(context.namespace()).withName(victim.name()),
          victim.uid(),
          faultId(),
          dryRun);
    }
  }

  /** Renews the lease, and says whether the policy and the labels are still as they were made. */
  boolean keepUp(NetworkPolicySpec spec, List<PodState> victims) {
    var policy = SideBySide.start(() -> Optional.ofNullable(stored().get()));
    var pods = SideBySide.start(this::labelled);
    lease.renew();
    return policy.get().filter(it -> it.getSpec().equals(spec)).isPresent()
        && pods.get().stream()
            .map(pod -> pod.getMetadata().getUid())
            .collect(toSet())
            .containsAll(victims.stream().map(PodState::uid).toList());
  }

  @Override
  public void withdraw() {
    if (clean) {
      return;
    }
    stored().delete();
    lease.end();
    labelled().forEach(pod -> unlabel(client, pod));
    clean = stored().get() == null;
    if (clean) {
      context.wake().run();
    }
  }

  @Override
  public FaultReport report() {
    return new FaultReport(false, null, clean, null);
  }

  static void unlabel(KubernetesClient client, Pod pod) {
    ObjectMeta metadata = pod.getMetadata();
    try {
      label(
          client.pods().inNamespace(metadata.getNamespace()).withName(metadata.getName()),
          metadata.getUid(),
          null,
          /* dryRun= */ false);
    } catch (KubernetesClientException e) {
      if (e.getCode() != 404) {
        throw e;
      }
    }
  }

  /** The UID makes the patch fail on a successor of the same name. */
  private static void label(PodResource pod, String uid, @Nullable String value, boolean dryRun) {
    String patch =
        "{\"metadata\":{\"uid\":\"%s\",\"labels\":{\"%s\":%s}}}"
            .formatted(uid, Isolation.LABEL, value == null ? "null" : '"' + value + '"');
    PatchContext merge = PatchContext.of(PatchType.JSON_MERGE);
    merge.setDryRun(dryRun ? List.of("All") : null);
    pod.patch(merge, patch);
  }

  private List<Pod> labelled() {
    return client
        .pods()
        .inNamespace(context.namespace())
        .withLabel(Isolation.LABEL, faultId())
        .list()
        .getItems();
  }

  private NetworkPolicy policy(NetworkPolicySpec spec) {
    return new NetworkPolicyBuilder()
        .withMetadata(lease.leased(Isolation.policyName(faultId())))
        .withSpec(spec)
        .build();
  }

  private Resource<NetworkPolicy> stored() {
    return client
        .network()
        .v1()
        .networkPolicies()
        .inNamespace(context.namespace())
        .withName(Isolation.policyName(faultId()));
  }

  private String faultId() {
    return context.run().faultId();
  }
}
