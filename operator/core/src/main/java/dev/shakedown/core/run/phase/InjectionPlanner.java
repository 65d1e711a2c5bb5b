package dev.shakedown.core.run.phase;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Durations;
import dev.shakedown.api.Selector;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.FurtherFaultResult;
import dev.shakedown.api.experiment.FurtherFaultResultBuilder;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.catalogue.ProbeCatalogue;
import dev.shakedown.core.run.guard.Guards;
import dev.shakedown.core.run.guard.PermissionRule;
import dev.shakedown.core.run.history.PastRuns;
import dev.shakedown.core.run.limit.LimitRule;
import dev.shakedown.core.run.limit.RunLimits;
import dev.shakedown.core.run.limit.VictimPicker;
import dev.shakedown.core.run.limit.VictimProposal;
import dev.shakedown.core.run.state.Action;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.PlannedFault;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.run.state.RunParts;
import dev.shakedown.core.text.Digests;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Works out the victims and probes of an injection, or why there can be none. */
record InjectionPlanner(Guards guards, Observation seen) {

  /** What a run will do. {@code atOnce} of its victims are down together. */
  record Plan(
      TargetPods target,
      List<PodState> victims,
      int atOnce,
      List<ProbePlan> probes,
      List<PlannedFault> faults) {

    Action.Begin begin(Observation seen) {
      return new Action.Begin(faults, probes, seen.view(), target);
    }

    /** Writes the plan into a run. */
    Run into(Run run, Observation seen) {
      RunLimits limits = seen.limits();
      return run.withWorkloads(target.names())
          .withVictims(named(victims))
          .withAlso(
              IntStream.range(1, faults.size()).mapToObj(part -> further(part, seen)).toList())
          .withImages(
              PastRuns.images(
                  victims.stream().flatMap(pod -> pod.images().stream()).distinct().toList()))
          .withRevision(target.revisionOf(victims))
          .withLimits(
              new Run.Headroom(
                  target.desired(),
                  target.serving(),
                  limits.maxPods(),
                  limits.maxPercent(),
                  limits.minReady()));
    }

    private FurtherFaultResult further(int part, Observation seen) {
      PlannedFault planned = faults.get(part);
      return FurtherFaultResultBuilder.builder()
          .fault(planned.fault().name())
          .workloads(planned.target().names())
          .victims(named(planned.victims()))
          .after(Durations.format(RunParts.offset(seen.spec(), part)))
          .build();
    }

    private static List<Run.Victim> named(List<PodState> pods) {
      return pods.stream().map(pod -> new Run.Victim(pod.name(), pod.uid(), pod.node())).toList();
    }
  }

  Choice<TargetPods> target() {
    return Choice.unless(PermissionRule.firstObjection(guards.permissions(), seen), seen)
        .then(_ -> find(seen.view()));
  }

  Choice<Plan> plan(TargetPods target, String faultId) {
    if (!seen.spec().also().isEmpty()) {
      return new JointPlanner(guards, seen).plan(faultId);
    }
    var picker = new VictimPicker(limitRules(), proposal(target, List.of()), Digests.seed(faultId));
    Target asked = seen.spec().target();
    Target.Domain domain = asked.domain() != null ? asked.domain() : seen.fault().impliedDomain();
    if (asked.pod() != null && (domain != null || seen.fault().oneAtATime())) {
      return new Choice.Refused<>(
          VictimPicker.NO_VICTIMS,
          "%s hits more than one pod, so leave out target.pod.".formatted(seen.fault().name()));
    }
    Choice<List<PodState>> picked =
        asked.leader() != null
            ? seen.leaderOf(asked)
                .then(leader -> picker.around(leader, domain, seen.view().nodes()))
            : seen.fault().oneAtATime()
                ? picker.inTurn(domain, seen.view().nodes())
                : domain == null
                    ? asked.pod() != null
                        ? picker.named(asked.pod())
                        : picker.pods(asked.pods(), asked.avoid())
                    : picker.domain(domain, seen.view().nodes());
    return picked
        .then(
            victims ->
                Choice.unless(seen.fault().objection(seen.spec(), victims, seen.view()), victims))
        .then(
            victims -> {
              List<PodState> first = firstDown(victims);
              return ProbeCatalogue.plan(
                      seen.spec(), seen.view(), target, first, seen.ceilings().maxProbeRate())
                  .then(
                      probes ->
                          new Choice.Made<>(
                              new Plan(
                                  target,
                                  victims,
                                  first.size(),
                                  probes,
                                  List.of(
                                      new PlannedFault(seen.fault(), target, victims, probes)))));
            });
  }

  /** A fault that breaks nothing leaves its victims serving, so only their number is limited. */
  private Set<LimitRule> limitRules() {
    return guards.limits().stream()
        .filter(rule -> !seen.fault().breaksNothing() || rule == LimitRule.MAX_PODS)
        .collect(Collectors.toCollection(() -> EnumSet.noneOf(LimitRule.class)));
  }

  /** The victims that the injection itself takes down. */
  private List<PodState> firstDown(List<PodState> victims) {
    return seen.fault().oneAtATime() ? victims.subList(0, 1) : victims;
  }

  /** Asks again, at the last moment, whether the chosen victims may be taken down. */
  Optional<Ending> lastObjection(TargetPods chosenFrom, List<Run.Victim> chosen) {
    NamespaceContents view = seen.view();
    TargetPods target = chosenFrom.in(view);
    var victims = new ArrayList<PodState>();
    for (Run.Victim victim : chosen) {
      PodState pod = view.pods().get(victim.uid());
      if (pod == null || !pod.serving()) {
        return Optional.of(
            Ending.refused(
                Reasons.NO_STEADY_STATE,
                "%s went down before the fault; run again when the target is steady."
                    .formatted(victim.name())));
      }
      if (!stillTargeted(pod, chosenFrom)) {
        return Optional.of(
            Ending.refused(
                "TargetChanged",
                "%s no longer has the labels of the target, so it was left alone; run again."
                    .formatted(victim.name())));
      }
      victims.add(pod);
    }
    return LimitRule.firstObjection(limitRules(), proposal(target, firstDown(victims)))
        .or(() -> seen.fault().objection(seen.spec(), victims, view));
  }

  /** Its controller may not have released a pod yet whose label was changed, to debug it say. */
  private boolean stillTargeted(PodState pod, TargetPods chosenFrom) {
    Selector asked = requireNonNullElse(seen.spec().target().selector(), Selector.EVERYTHING);
    return asked.matches(pod.labels())
        && chosenFrom.workloads().stream()
            .anyMatch(
                workload ->
                    workload.ref().equals(seen.view().workloadOf(pod))
                        && workload.selector().matches(pod.labels()));
  }

  private Choice<TargetPods> find(NamespaceContents view) {
    if (view.unreadable() != null) {
      return new Choice.Refused<>(
          "NoPermission",
          "The operator cannot read namespace %s (%s); check its RBAC."
              .formatted(view.name(), view.unreadable()));
    }
    Target asked = seen.spec().target();
    TargetPods target = TargetPods.resolve(asked, view);
    if (!target.workloads().isEmpty()) {
      return new Choice.Made<>(target);
    }
    Target.NamedWorkload named = asked.workload();
    return new Choice.Refused<>(
        "TargetNotFound",
        named != null
            ? "Namespace %s has no %s%s named %s; correct spec.target.workload."
                .formatted(
                    view.name(),
                    named.apiVersion() == null ? "" : named.apiVersion() + " ",
                    named.kind(),
                    named.name())
            : "No running pod of a workload in namespace %s matches %s (bare pods, Jobs and Shakedown's own are never victims); correct spec.target.selector."
                .formatted(view.name(), asked.selector()));
  }

  private VictimProposal proposal(TargetPods target, List<PodState> victims) {
    return new VictimProposal(
        target, victims, seen.limits(), seen.fault().evicts() ? seen.view().budgets() : List.of());
  }
}
