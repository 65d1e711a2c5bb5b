package dev.shakedown.core.run.phase;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.run.search.SearchRecord;
import dev.shakedown.core.run.state.Action;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.run.state.RunParts;
import dev.shakedown.core.run.state.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Keeps a run aimed at whichever pod leads now. Each method is empty when the run can go on. */
record LeaderStep(RunRecorder recorder, Run run) {
  private static final int MOST_CHANGES = 3;
  private static final Duration POLL = Duration.ofSeconds(1);

  static Optional<Decision> lookUp(Observation seen) {
    return seen.leaders().keySet().containsAll(seen.ledTargets())
        ? Optional.empty()
        : Optional.of(
            Decision.of(seen.status(), seen.now().plus(POLL)).after(Decision.Recheck.LEADER));
  }

  /** Just before the fault. */
  Optional<Decision> confirm() {
    Observation seen = recorder.seen();
    if (seen.spec().target().leader() == null) {
      return lookUp(seen);
    }
    return lookUp(seen)
        .or(
            () ->
                switch (seen.leaderOf(seen.spec().target())) {
                  case Choice.Refused<PodState>(Ending ending) ->
                      Optional.of(recorder.conclude(run, ending));
                  case Choice.Made<PodState>(PodState leader) ->
                      isVictim(leader, RunParts.of(run).getFirst())
                          ? Optional.empty()
                          : Optional.of(aimAgain(leader));
                });
  }

  /** Why a further fault, which cannot aim again, would no longer hit the leader that it names. */
  static Optional<Ending> moved(Observation alone, Run part) {
    if (alone.spec().target().leader() == null) {
      return Optional.empty();
    }
    return switch (alone.leaderOf(alone.spec().target())) {
      case Choice.Refused<PodState>(Ending ending) -> Optional.of(ending);
      case Choice.Made<PodState>(PodState leader) ->
          isVictim(leader, part)
              ? Optional.empty()
              : Optional.of(
                  Ending.refused(
                      "TargetChanged",
                      "%s has become the leader since the victims were chosen; give this fault a step of its own."
                          .formatted(leader.name())));
    };
  }

  private static boolean isVictim(PodState pod, Run part) {
    return part.victims().stream().anyMatch(victim -> victim.uid().equals(pod.uid()));
  }

  /** Between repetitions: a Lease can name a dead pod for long after its successor is ready. */
  Optional<Decision> awaitElection(Instant deadline) {
    Observation seen = recorder.seen();
    return lookUp(seen)
        .or(
            () ->
                !seen.reached(deadline)
                        && seen.leaders().values().stream()
                            .anyMatch(Choice.Refused.class::isInstance)
                    ? Optional.of(recorder.stay(run, seen.now().plus(POLL)))
                    : Optional.empty());
  }

  /** What was prepared for the old leader is withdrawn, and an election is no baseline. */
  private Decision aimAgain(PodState leader) {
    Observation seen = recorder.seen();
    if (run.leaderChanges() >= MOST_CHANGES) {
      return recorder.conclude(
          run,
          Ending.refused(
              Reasons.NO_STEADY_STATE,
              "The leader changed %d times with no fault, last to %s; run again when it stays put."
                  .formatted(run.leaderChanges() + 1, leader.name())));
    }
    if (SearchRecord.trying(run).isPresent()) {
      return recorder.conclude(
          run,
          Ending.refused(
              Reasons.NO_STEADY_STATE,
              "%s became the leader with no fault; run again when it stays put."
                  .formatted(leader.name())));
    }
    Run next = run.withLeaderChanges(run.leaderChanges() + 1);
    var planner = new InjectionPlanner(recorder.guards(), seen);
    return switch (planner
        .target()
        .then(target -> planner.plan(target, next.faultId()))
        .then(plan -> Choice.unless(Repetitions.outgrown(plan, run, seen), plan))) {
      case Choice.Refused<InjectionPlanner.Plan>(Ending ending) -> recorder.conclude(run, ending);
      case Choice.Made<InjectionPlanner.Plan>(InjectionPlanner.Plan plan) -> {
        String message =
            "%s has become the leader, so the run aims at it.".formatted(leader.name());
        Action[] actions =
            run.repetition() == 1
                ? new Action[] {plan.begin(seen), new Action.Remeasure(plan.probes())}
                : new Action[] {plan.begin(seen)};
        Run aimed = Timeline.add(plan.into(next, seen), seen.now(), "Baseline", message);
        yield recorder.enter(Phase.Baseline, aimed, message, actions).withdrawing();
      }
    };
  }
}
