package dev.shakedown.core.audit.status;

import static java.util.Comparator.comparing;

import dev.shakedown.api.Names;
import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.TrafficProbe;
import dev.shakedown.core.audit.model.ClusterView;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.campaign.dependency.Caller;
import dev.shakedown.core.campaign.verify.Beliefs;
import dev.shakedown.core.campaign.verify.VerifyPlan;
import dev.shakedown.core.kube.model.Container;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.kube.model.Namespace;
import dev.shakedown.core.kube.model.Ref;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Says which workloads an audit verifies, in which order, and what stands in the way. */
record VerifyPlanner(ObjectMeta audit, ClusterView view) {

  VerifyPlan plan(Verify verify, List<Workload> workloads) {
    return new VerifyPlan(
        audit,
        verify,
        workloads.stream()
            .filter(workload -> workload.shape() != Workload.Shape.BATCH)
            .sorted(comparing(VerifyPlanner::looksSound))
            .map(this::candidate)
            .toList());
  }

  /** While a list fails, a workload can seem to be gone, or to have another template. */
  boolean seesTargets() {
    return Stream.of(
            Kind.POD, Kind.DEPLOYMENT, Kind.REPLICA_SET, Kind.STATEFUL_SET, Kind.DAEMON_SET)
        .allMatch(view::sees);
  }

  /** Nothing when the namespace has opted in, or its labels are out of sight. */
  Optional<String> missingOptIn() {
    return view.clusterScope()
        .find(Kind.NAMESPACE.kind(), audit.getNamespace())
        .map(Namespace.class::cast)
        .filter(namespace -> !namespace.optedIn())
        .map(Namespace::optInHint);
  }

  /** Names in the spec that match nothing, which are likely slips. */
  List<String> slips(VerifyPlan plan, List<Dependency> calls, Set<Ref> surveyed) {
    var slips = new ArrayList<String>();
    for (Probe probe : plan.verify().probes()) {
      TrafficProbe traffic = probe.traffic();
      if (traffic != null
          && view.sees(Kind.SERVICE)
          && view.service(audit.getNamespace(), traffic.service()).isEmpty()) {
        slips.add(
            "Probe %s names the Service %s, which does not exist."
                .formatted(probe.name(), traffic.service()));
      }
    }
    for (Verify.Belief belief : plan.verify().dependencies()) {
      var from =
          plan.workloads().stream()
              .map(VerifyPlan.Candidate::ref)
              .filter(ref -> ref.name().equals(belief.from()))
              .toList();
      if (from.isEmpty()) {
        slips.add(
            "verify.dependencies names %s, which is no workload in scope."
                .formatted(belief.from()));
      } else if (surveyed.containsAll(from)
          && calls.stream().noneMatch(call -> Beliefs.names(belief, call))) {
        slips.add(
            "verify.dependencies has %s call %s, but no such call was seen."
                .formatted(belief.from(), belief.to()));
      }
    }
    return slips;
  }

  /** Suspects go first. */
  private static boolean looksSound(Workload workload) {
    return workload.servingContainers().stream().allMatch(Container::hasPreStop);
  }

  private VerifyPlan.Candidate candidate(Workload workload) {
    return new VerifyPlan.Candidate(
        workload.ref(),
        workload.revision(),
        Caller.of(workload.ref(), workload.replicas(), workload.spec(), workload.trafficServices()),
        workload.pods(),
        workload.trafficServices(),
        DependencyMap.inferred(workload),
        workload.isReplicated()
            ? unsupported(workload)
            : Optional.of("Only workloads with two or more replicas are verified."),
        notObserved(workload),
        delay(workload));
  }

  private static Optional<String> notObserved(Workload workload) {
    if (workload.spec().hostNetwork()) {
      return Optional.of("It shares its node's network.");
    }
    return workload.shape() == Workload.Shape.REPLICATED && workload.replicas() > 0
        ? unsupported(workload)
        : Optional.of(
            "Only workloads that have replicas are observed; write an experiment for it.");
  }

  private static Optional<String> unsupported(Workload workload) {
    if (workload.is(Kind.REPLICATION_CONTROLLER)) {
      return Optional.of("A ReplicationController is not verified; write an experiment for it.");
    }
    return workload.hasTemplate()
        ? Optional.empty()
        : Optional.of(
            "Its pod template is not in sight, so the audit could not tell when evidence goes"
                + " stale.");
  }

  /** Why no experiment is worth writing yet. The experiment's own guards would refuse it anyway. */
  private Optional<String> delay(Workload workload) {
    if (!seesTargets()) {
      return Optional.of("Not every kind of workload can be listed; see status.notSeen.");
    }
    if (workload.holdsOldPods()) {
      return Optional.of("Not all of its pods run the present template.");
    }
    if (missingOptIn().isPresent()) {
      return missingOptIn();
    }
    if (audit.getAnnotations().containsKey(Names.HALT_ANNOTATION)) {
      return Optional.of(
          "The audit is halted: remove its annotation %s.".formatted(Names.HALT_ANNOTATION));
    }
    return workload.scheduledPods().size() < workload.replicas()
        ? Optional.of("Not all of its replicas have a node.")
        : Optional.empty();
  }
}
