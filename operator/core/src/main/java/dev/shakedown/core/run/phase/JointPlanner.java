package dev.shakedown.core.run.phase;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.probe.catalogue.ProbeCatalogue;
import dev.shakedown.core.run.guard.Guards;
import dev.shakedown.core.run.limit.LimitRule;
import dev.shakedown.core.run.limit.VictimPicker;
import dev.shakedown.core.run.limit.VictimProposal;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.PlannedFault;
import dev.shakedown.core.run.state.RunParts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * Plans a run with {@code also}. Each fault has victims of its own, and the limits count all of
 * them as down at once, whatever their offsets.
 */
record JointPlanner(Guards guards, Observation seen) {
  /** One fault may draw the only pod that another could have had, so a refusal is drawn again. */
  private static final int DRAWS = 8;

  /** The workloads of every fault. */
  TargetPods everyTarget() {
    return seen.parts().stream()
        .map(part -> TargetPods.resolve(part.spec().target(), seen.view()))
        .reduce(TargetPods::and)
        .orElseThrow();
  }

  Choice<InjectionPlanner.Plan> plan(String faultId) {
    Choice<List<PlannedFault>> choice = draw(faultId);
    for (int again = 1; again < DRAWS && choice instanceof Choice.Refused; again++) {
      choice = draw(faultId + "/" + again);
    }
    return choice.then(
        faults ->
            new Choice.Made<>(
                new InjectionPlanner.Plan(
                    everyTarget(),
                    victimsOf(faults),
                    victimsOf(faults).size(),
                    ProbeCatalogue.forAll(faults.stream().map(PlannedFault::probes).toList()),
                    faults)));
  }

  /** Asks again, at the last moment, whether the {@code due} parts may join those injected. */
  Optional<Ending> lastObjection(TargetPods chosenFrom, Run run, IntPredicate due) {
    List<Run> parts = RunParts.of(run);
    var taken = new ArrayList<PodState>();
    var evicted = new ArrayList<PodState>();
    for (int i = 0; i < parts.size(); i++) {
      Run part = parts.get(i);
      List<PodState> pods =
          part.victims().stream()
              .map(victim -> seen.view().pods().get(victim.uid()))
              .filter(Objects::nonNull)
              .toList();
      if (due.test(i)) {
        Observation alone = seen.parts().get(i);
        Optional<Ending> objection =
            new InjectionPlanner(guards, alone).lastObjection(chosenFrom, part.victims());
        if (objection.isPresent()) {
          return objection;
        }
        evicted.addAll(alone.fault().evicts() ? pods : List.of());
      }
      taken.addAll(due.test(i) || part.injectedAt() != null ? pods : List.of());
    }
    return parts.size() == 1
        ? Optional.empty()
        : overLimits(chosenFrom.in(seen.view()), taken, evicted);
  }

  private Choice<List<PlannedFault>> draw(String seed) {
    Choice<List<PlannedFault>> choice = new Choice.Made<>(List.of());
    for (int i = 0; i <= seen.spec().also().size(); i++) {
      choice = choice.then(earlier -> addNext(earlier, seed));
    }
    return choice.then(
        faults ->
            Choice.unless(
                overLimits(
                    everyTarget(),
                    victimsOf(faults),
                    victimsOf(faults.stream().filter(it -> it.fault().evicts()).toList())),
                faults));
  }

  /** Chooses as if the earlier victims were down, which keeps them apart and counts them. */
  private Choice<List<PlannedFault>> addNext(List<PlannedFault> earlier, String seed) {
    int index = earlier.size();
    Observation part = seen.parts().get(index);
    List<PodState> taken = victimsOf(earlier);
    var pods = new HashMap<>(seen.view().pods());
    taken.forEach(pod -> pods.put(pod.uid(), pod.withReady(false)));
    var planner =
        new InjectionPlanner(
            guards, part.withSnapshot(seen.snapshot().with(seen.view().withPods(pods))));
    TargetPods target = TargetPods.resolve(part.spec().target(), seen.view());
    return switch (planner.target().then(left -> planner.plan(left, seed + "/" + index))) {
      case Choice.Refused<InjectionPlanner.Plan>(Ending ending) ->
          new Choice.Refused<>(index == 0 ? ending : explained(ending, index, target, taken));
      case Choice.Made<InjectionPlanner.Plan>(InjectionPlanner.Plan plan) ->
          ProbeCatalogue.plan(
                  part.spec(),
                  seen.view(),
                  target,
                  plan.victims(),
                  // Each fault may derive a probe, and all of them share the ceiling.
                  seen.ceilings().maxProbeRate()
                      / (seen.spec().probes().isEmpty() ? seen.parts().size() : 1),
                  RunParts.offset(seen.spec(), index))
              .then(
                  probes -> {
                    var next = new PlannedFault(part.fault(), target, plan.victims(), probes);
                    return new Choice.Made<>(
                        Stream.concat(earlier.stream(), Stream.of(next)).toList());
                  });
    };
  }

  private static Ending explained(
      Ending refusal, int index, TargetPods target, List<PodState> taken) {
    String field = RunParts.field(index);
    List<PodState> shared = target.allMembers().filter(taken::contains).toList();
    if (shared.isEmpty()) {
      return Ending.refused(
          refusal.reason(),
          "For %s: %s"
              .formatted(field, refusal.message().replace("spec.target", field + ".target")));
    }
    return Ending.refused(
        refusal.reason(),
        refusal.reason().equals(VictimPicker.NO_VICTIMS)
            ? "%s has too few ready pods to choose from, because another fault has %s and two faults never share a pod; take fewer pods, or aim it at the other end of the call."
                .formatted(field, PodState.names(shared))
            : "For %s, with %s down for another fault: %s"
                .formatted(field, PodState.names(shared), refusal.message()));
  }

  private Optional<Ending> overLimits(
      TargetPods target, List<PodState> victims, List<PodState> evicted) {
    return Stream.of(
            new VictimProposal(target, victims, seen.limits(), List.of()),
            new VictimProposal(target, evicted, seen.limits(), seen.view().budgets()))
        .flatMap(proposal -> LimitRule.firstObjection(guards.limits(), proposal).stream())
        .findFirst();
  }

  private static List<PodState> victimsOf(List<PlannedFault> faults) {
    return faults.stream().flatMap(fault -> fault.victims().stream()).toList();
  }
}
