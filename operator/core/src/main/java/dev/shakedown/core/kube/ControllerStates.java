package dev.shakedown.core.kube;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Selector;
import dev.shakedown.core.kube.read.ObjectReader;
import dev.shakedown.core.text.Digests;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reduces a controller, as the API server returns it, to a {@link ControllerState}. */
public final class ControllerStates {
  private ControllerStates() {}

  public static ControllerState of(Deployment deployment) {
    var spec = deployment.getSpec();
    var status = deployment.getStatus();
    boolean rollingOut =
        unobserved(deployment, status.getObservedGeneration())
            || count(status.getUpdatedReplicas()) < count(status.getReplicas());
    return workload(
        deployment, spec.getSelector(), spec.getReplicas(), rollingOut, spec.getTemplate());
  }

  public static ControllerState of(ReplicaSet set) {
    var spec = set.getSpec();
    return workload(set, spec.getSelector(), spec.getReplicas(), false, spec.getTemplate());
  }

  public static ControllerState of(StatefulSet set) {
    var spec = set.getSpec();
    var status = set.getStatus();
    var rolling = spec.getUpdateStrategy().getRollingUpdate();
    int heldBack = rolling == null ? 0 : count(rolling.getPartition());
    boolean replacing =
        !"OnDelete".equals(spec.getUpdateStrategy().getType())
            && !Objects.equals(status.getCurrentRevision(), status.getUpdateRevision())
            && count(status.getUpdatedReplicas()) < count(spec.getReplicas()) - heldBack;
    return workload(
        set,
        spec.getSelector(),
        spec.getReplicas(),
        replacing || unobserved(set, status.getObservedGeneration()),
        spec.getTemplate());
  }

  public static ControllerState of(DaemonSet set) {
    var spec = set.getSpec();
    var status = set.getStatus();
    boolean replacing =
        !"OnDelete".equals(spec.getUpdateStrategy().getType())
            && count(status.getUpdatedNumberScheduled())
                < count(status.getCurrentNumberScheduled());
    return workload(
        set,
        spec.getSelector(),
        status.getDesiredNumberScheduled(),
        replacing || unobserved(set, status.getObservedGeneration()),
        spec.getTemplate());
  }

  static @Nullable WorkloadRef controllerOf(HasMetadata object) {
    return object.getMetadata().getOwnerReferences().stream()
        .filter(owner -> Boolean.TRUE.equals(owner.getController()))
        .map(
            owner ->
                new WorkloadRef(
                    WorkloadRef.groupOf(owner.getApiVersion()), owner.getKind(), owner.getName()))
        .findFirst()
        .orElse(null);
  }

  private static ControllerState workload(
      HasMetadata object,
      LabelSelector selector,
      @Nullable Integer desired,
      boolean rollingOut,
      PodTemplateSpec template) {
    var ref = new WorkloadRef("apps", object.getKind(), object.getMetadata().getName());
    return new ControllerState(
        ref,
        controllerOf(object),
        Selector.of(selector),
        count(desired),
        rollingOut,
        Digests.of(template),
        false,
        requireNonNullElse(object.getMetadata().getGeneration(), 0L),
        ObjectReader.revision(template));
  }

  private static boolean unobserved(HasMetadata object, @Nullable Long observedGeneration) {
    return observedGeneration == null || observedGeneration < object.getMetadata().getGeneration();
  }

  private static int count(@Nullable Integer omittedWhenZero) {
    return requireNonNullElse(omittedWhenZero, 0);
  }
}
