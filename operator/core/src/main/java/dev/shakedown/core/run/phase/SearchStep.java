package dev.shakedown.core.run.phase;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.SearchResult.Result;
import dev.shakedown.api.experiment.SearchResult.Step;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.run.search.SearchPlan;
import dev.shakedown.core.run.search.SearchRecord;
import dev.shakedown.core.run.state.Action;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.LiveRun;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.run.state.Timeline;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Carries a run on past the fault's own value, for {@code spec.search}.
 *
 * <p>Each step is an injection like the first, with its own baseline, limits, proof and recovery.
 * Its probes start afresh, so that the losses of a step that broke count against no other.
 */
record SearchStep(RunRecorder recorder) {
  private static final Duration POLL = Duration.ofMillis(200);

  /** When to look at a fault that is held until {@code end}. */
  static Instant nextLook(Run run, Instant now, Instant end) {
    return SearchRecord.trying(run).isPresent()
        ? Collections.min(List.of(end, now.plus(POLL)))
        : end;
  }

  /** Withdraws a step's fault once it is known to have broken the target. The run goes on. */
  Optional<Decision> cutShort(Run run, LiveRun.Watch watch) {
    Step step = SearchRecord.trying(run).orElse(null);
    if (step == null
        || run.injectedAt() == null
        || run.withdrawnAt() != null
        || !watch.injected()
        || !watch.faultId().equals(run.faultId())) {
      return Optional.empty();
    }
    Optional<String> known =
        Optional.ofNullable(step.message())
            .or(
                () ->
                    firstProbe(
                        watch,
                        reading ->
                            Optional.ofNullable(reading.breach()).map(ProbeReading.Breach::what)));
    if (known.isPresent()) {
      return Optional.of(withdraw(SearchRecord.with(run, Step.open(step.strength(), known.get()))));
    }
    // Status hears of this first. Were the write lost after a withdrawal, the step could go on
    // without its fault, and seem to hold.
    return firstProbe(watch, reading -> reading.plan().brokenAlready(reading))
        .filter(_ -> recorder.live().fault().proven())
        .map(
            what ->
                recorder.enter(
                    Phase.Injecting,
                    SearchRecord.with(run, Step.open(step.strength(), what)),
                    what));
  }

  private static Optional<String> firstProbe(
      LiveRun.Watch watch, Function<ProbeReading, Optional<String>> check) {
    return watch.readings().stream()
        .flatMap(
            reading ->
                check
                    .apply(reading)
                    .map(what -> "Probe %s %s.".formatted(reading.plan().name(), what))
                    .stream())
        .findFirst();
  }

  private Decision withdraw(Run run) {
    Instant now = recorder.seen().now();
    return recorder
        .enter(
            Phase.Recovering,
            Timeline.add(
                run.withWithdrawnAt(now), now, "Withdrawn", "This step has broken the target."),
            "Waiting for %s to be steady again.".formatted(Wording.firstFew(run.workloads())))
        .withdrawing();
  }

  /** The target has recovered from an injection, which was judged so. */
  Decision after(Run recovered, Ending ruling) {
    Observation seen = recorder.seen();
    SearchPlan plan = SearchPlan.of(seen.spec()).orElse(null);
    if (plan == null || ruling.outcome() == Outcome.CorruptedState) {
      return recorder.conclude(recovered, ruling);
    }
    Optional<Step> trying = SearchRecord.trying(recovered);
    Step open = trying.orElse(Step.open(plan.ownValue(), null));
    Run run = recorder.withFigures(recovered);
    boolean untouched =
        plan.mayTouchNothing()
            && ruling.reason().equals(Reasons.FAULT_UNPROVEN)
            && open.message() == null;
    if (trying.isEmpty() && ruling.verdict() != Verdict.Passed && !untouched) {
      return recorder.conclude(recovered, ruling);
    }
    Step step =
        untouched
            ? SearchRecord.closed(open, run, Result.Untouched, ruling.message())
            : SearchEnd.close(open, run, ruling);
    run = SearchRecord.with(run, step);
    run =
        trying.isPresent() ? run : SearchRecord.keepOwn(run, recorder.judge(run).conclude(ruling));
    run = Timeline.add(run, seen.now(), "Step", describe(step));
    Optional<String> next = plan.next(requireNonNull(run.search()).steps());
    if (next.isPresent()) {
      Run done = run;
      return new LeaderStep(recorder, requireNonNull(seen.status().run()))
          .awaitElection(requireNonNull(done.podsReadyAt()).plus(seen.spec().recoveryLimit()))
          .orElseGet(() -> begin(done, next.get(), plan.faultAt(next.get())));
    }
    return recorder.conclude(
        run,
        step.result() == Result.Inconclusive
            ? Ending.inconclusive(ruling.reason(), describe(step))
            : SearchEnd.COMPLETE);
  }

  private String describe(Step step) {
    String subject = "%s at %s".formatted(recorder.seen().fault().name(), step.strength());
    return switch (requireNonNull(step.result())) {
      case Held -> subject + " held.";
      case Untouched -> subject + " touched no traffic.";
      case Broke -> subject + " broke the target. " + step.message();
      case Inconclusive -> subject + " could not be judged. " + step.message();
    };
  }

  private Decision begin(Run done, String value, FaultSpec fault) {
    Observation seen = recorder.seen();
    var stronger = new ResilienceExperiment();
    stronger.setMetadata(seen.metadata());
    stronger.setSpec(seen.spec().withFault(fault));
    stronger.setStatus(seen.status());
    var planner = new InjectionPlanner(recorder.guards(), seen.withExperiment(stronger));
    // One seed for all steps keeps to the same victims, for as long as they may be chosen.
    Choice<InjectionPlanner.Plan> choice =
        planner
            .target()
            .then(target -> planner.plan(target, done.id()))
            .then(
                plan ->
                    Choice.unless(
                        overCeiling(done).or(() -> Repetitions.outgrown(plan, done, seen)), plan));
    return switch (choice) {
      case Choice.Refused<InjectionPlanner.Plan>(Ending ending) -> recorder.conclude(done, ending);
      case Choice.Made<InjectionPlanner.Plan>(InjectionPlanner.Plan plan) -> {
        Run run =
            SearchRecord.with(Repetitions.following(done), Step.open(value, null))
                .withRecoveryTime(null)
                .withRepetitions(List.of())
                .withProbes(List.of());
        String message =
            "Measuring the steady state before step %d of the search, %s at %s on %s."
                .formatted(
                    requireNonNull(run.search()).steps().size(),
                    run.fault(),
                    value,
                    PodState.names(plan.victims()));
        yield Decision.of(
            seen.status()
                .withPhase(Phase.Baseline)
                .withRun(Timeline.add(plan.into(run, seen), seen.now(), "Baseline", message))
                .withMessage(message),
            seen.now(),
            new Action.StopProbes(),
            plan.begin(planner.seen()));
      }
    };
  }

  /** All injections of a run share the admin's ceiling, as those of {@code repeat} do. */
  private Optional<Ending> overCeiling(Run done) {
    Observation seen = recorder.seen();
    Duration total = seen.spec().faultLength().multipliedBy(done.repetition() + 1);
    Duration ceiling = seen.ceilings().maxDuration();
    return total.compareTo(ceiling) <= 0
        ? Optional.empty()
        : Optional.of(
            Ending.refused(
                "OverCeiling",
                "One more step would make %s of fault, over the admin's ceiling of %s (Helm value limits.maxDuration); shorten duration."
                    .formatted(Durations.format(total), Durations.format(ceiling))));
  }
}
