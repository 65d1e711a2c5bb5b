package dev.shakedown.core.run.phase;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.Wait;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.RunBuilder;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.run.guard.Guards;
import dev.shakedown.core.run.guard.Triggers;
import dev.shakedown.core.run.guard.WaitRule;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.run.state.RunParts;
import dev.shakedown.core.run.state.Timeline;
import dev.shakedown.core.text.Digests;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides for a run that is due: start it, keep it waiting, or refuse it. */
record StartStep(Guards guards, Observation seen, ExperimentStatus status) {
  /** Objects that were applied together reach the operator one by one, so a refusal has to last. */
  private static final Duration REFUSAL_MUST_LAST = Duration.ofSeconds(3);

  private static final String CHECKING = "Checking";
  private static final Duration POLL = Duration.ofSeconds(5);

  Decision decide() {
    var planner = new InjectionPlanner(guards, seen);
    return switch (planner.target()) {
      case Choice.Refused<TargetPods>(Ending ending) -> refuseIfItLasts(ending, List.of());
      case Choice.Made<TargetPods>(TargetPods target) ->
          LeaderStep.lookUp(seen)
              .orElseGet(
                  () ->
                      takeTurn(
                          new JointPlanner(guards, seen).everyTarget(),
                          planner.plan(target, newRun().id())));
    };
  }

  /** Answers the request with a refusal, so that it cannot start a fault later. */
  Decision cancel() {
    return finish(
        newRun(),
        Ending.refused(
            Reasons.HALTED, "The run was cancelled before it started, and nothing was touched."));
  }

  /** A pass of the step before is not kept for later, so a halt ends a game day. */
  Decision skip(String reason, String why) {
    return finish(newRun(), Ending.refused(reason, "The step was due, and was skipped. " + why));
  }

  /** A refusal waits its turn too, because its cause may be the very thing that is waited for. */
  private Decision takeTurn(TargetPods target, Choice<InjectionPlanner.Plan> choice) {
    int victims =
        choice instanceof Choice.Made<InjectionPlanner.Plan>(InjectionPlanner.Plan plan)
            ? plan.atOnce()
            : 0;
    var request = new WaitRule.Request(seen, target, victims, place().since());
    Optional<WaitRule.Delay> delay =
        guards.waits().stream()
            .filter(turn -> !seen.spec().dryRun() || turn == WaitRule.STEADY_TARGET)
            .flatMap(turn -> turn.delay(request).stream())
            .findFirst();
    if (delay.isPresent()) {
      return await(delay.get(), target);
    }
    return switch (choice) {
      case Choice.Refused<InjectionPlanner.Plan>(Ending ending) ->
          refuseIfItLasts(ending, target.names());
      case Choice.Made<InjectionPlanner.Plan>(InjectionPlanner.Plan plan) ->
          new StartStep(guards, seen, status.withWarnings(SpecWarnings.of(seen, plan.faults())))
              .start(plan);
    };
  }

  private Decision start(InjectionPlanner.Plan plan) {
    return seen.spec().dryRun() ? rehearse(plan) : begin(plan);
  }

  private Decision begin(InjectionPlanner.Plan plan) {
    Run planned = plan.into(newRun(), seen);
    String message =
        "Measuring the steady state before %s.".formatted(RunParts.describe(RunParts.of(planned)));
    Run run = Timeline.add(planned, seen.now(), "Baseline", message);
    for (String warning : status.warnings()) {
      run = Timeline.add(run, seen.now(), "Warning", warning);
    }
    return Decision.of(
        consumed()
            .withPhase(Phase.Baseline)
            .withRun(run)
            .withMessage(SpecWarnings.after(message, status.warnings())),
        seen.now(),
        plan.begin(seen));
  }

  private Decision rehearse(InjectionPlanner.Plan plan) {
    Run run =
        plan.into(newRun(), seen)
            .withProbes(
                plan.probes().stream()
                    .map(
                        probe ->
                            new ProbeResult(
                                probe.name(),
                                probe.describe(),
                                probe.derived(),
                                null,
                                null,
                                null,
                                null,
                                List.of()))
                    .toList());
    String message =
        "This is a dry run: %s would be within the limits, and nothing was touched."
            .formatted(RunParts.describe(RunParts.of(run)));
    return finish(run, Ending.refused(Reasons.DRY_RUN, message));
  }

  private Decision await(WaitRule.Delay delay, TargetPods target) {
    Wait old = place();
    boolean moved = delay.behind() != null && !delay.behind().equals(old.behind());
    boolean queues = !seen.spec().dryRun() && delay.queues();
    var wait =
        new Wait(
            delay.reason(),
            old.since(),
            moved ? seen.now() : old.movedAt(),
            moved ? delay.behind() : old.behind(),
            queues ? target.names() : List.of());
    Duration patience = seen.spec().longestWait();
    if (seen.reached(wait.movedAt().plus(patience))) {
      return finish(
          newRun(),
          Ending.refused(
              "StartTimeout",
              "It waited %s (startWithin) for %s; run it again later, or allow longer."
                  .formatted(Durations.format(patience), delay.what())));
    }
    return waiting(
        wait,
        "Waiting for %s.".formatted(delay.what()),
        Collections.min(List.of(wait.movedAt().plus(patience), seen.now().plus(POLL))));
  }

  private Decision refuseIfItLasts(Ending ending, List<String> workloads) {
    Wait old = place();
    Instant first = old.reason().equals(CHECKING) ? old.movedAt() : seen.now();
    if (seen.reached(first.plus(REFUSAL_MUST_LAST))) {
      return finish(newRun(), ending);
    }
    var wait =
        new Wait(
            CHECKING,
            old.since(),
            first,
            old.behind(),
            seen.spec().dryRun() ? List.of() : workloads);
    return waiting(
        wait,
        "Checking again before it refuses: " + ending.message(),
        first.plus(REFUSAL_MUST_LAST));
  }

  private Decision waiting(Wait wait, String message, Instant wakeAt) {
    return Decision.of(
        status.withPhase(Phase.Waiting).withWaiting(wait).withMessage(message), wakeAt);
  }

  /** Time spent halted or suspended earns no place in the queue, and uses up no patience. */
  private Wait place() {
    Wait old = status.waiting();
    boolean queued =
        old != null && !Set.of(Reasons.HALTED, Reasons.SUSPENDED).contains(old.reason());
    return queued ? requireNonNull(old) : new Wait("", seen.now(), seen.now(), null, List.of());
  }

  private Decision finish(Run run, Ending ending) {
    return new IdleStep(guards, seen)
        .rest(
            History.finish(
                consumed(), run, ending, seen.spec(), seen.now(), !seen.spec().dryRun()));
  }

  private ExperimentStatus consumed() {
    return status
        .withTrigger(Triggers.consumed(status, seen))
        .withWaiting(null)
        .withNextRunTime(null);
  }

  private Run newRun() {
    long number = status.run() == null ? 1 : status.run().number() + 1;
    return RunBuilder.builder()
        .id(Digests.of(seen.metadata().getUid(), number, seen.now().toString()))
        .number(number)
        .generation(seen.generation())
        .fault(seen.fault().name())
        .repetition(1)
        .startedAt(seen.now())
        .observedAt(seen.now())
        .build();
  }
}
