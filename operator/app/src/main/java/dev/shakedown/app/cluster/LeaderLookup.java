package dev.shakedown.app.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.Leader;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.leader.LeaderAnswers;
import dev.shakedown.core.leader.LeaseHolder;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseSpec;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;

/** Finds the leader of a target, from a fresh look at its Lease or its pods. */
record LeaderLookup(KubernetesClient client, NamespaceContents view) {

  Choice<PodState> find(Target target) {
    Leader leader = requireNonNull(target.leader());
    TargetPods pods = TargetPods.resolve(target, view);
    Leader.Question question = leader.http();
    return question != null
        ? LeaderAnswers.whomToAsk(pods).then(asked -> new LeaderPoll(question).ask(asked).leader())
        : holderOf(requireNonNull(leader.lease()))
            .then(holder -> holder.among(pods, view, Instant.now()));
  }

  private Choice<LeaseHolder> holderOf(String name) {
    Lease lease;
    try {
      lease = client.leases().inNamespace(view.name()).withName(name).get();
    } catch (KubernetesClientException e) {
      return new Choice.Refused<>(
          e.getCode() == HttpURLConnection.HTTP_FORBIDDEN
              ? "NoPermission"
              : LeaderAnswers.NO_LEADER,
          "The operator could not read Lease %s (%s); check its RBAC, and run again."
              .formatted(name, ApiErrors.describe(e)));
    }
    if (lease == null) {
      return new Choice.Refused<>(
          LeaderAnswers.NO_LEADER,
          "Namespace %s has no Lease named %s; correct target.leader.lease."
              .formatted(view.name(), name));
    }
    LeaseSpec spec = requireNonNullElse(lease.getSpec(), new LeaseSpec());
    ZonedDateTime renewed =
        spec.getRenewTime() != null ? spec.getRenewTime() : spec.getAcquireTime();
    Integer seconds = spec.getLeaseDurationSeconds();
    return new Choice.Made<>(
        new LeaseHolder(
            name,
            requireNonNullElse(spec.getHolderIdentity(), ""),
            renewed == null ? null : renewed.toInstant(),
            seconds == null ? null : Duration.ofSeconds(seconds)));
  }
}
