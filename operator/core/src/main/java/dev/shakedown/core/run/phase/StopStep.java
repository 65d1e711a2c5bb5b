package dev.shakedown.core.run.phase;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.core.run.guard.Triggers;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.RunParts;
import dev.shakedown.core.run.state.Timeline;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Ends a run: withdraws its fault, waits until that is confirmed, and gives the verdict. */
record StopStep(RunRecorder recorder) {
  private static final Duration CLEAN_UP_LIMIT = Duration.ofSeconds(30);

  /** {@code breach} is when the cause happened. */
  Decision begin(Run current, Ending cause, Instant breach) {
    Observation seen = recorder.seen();
    Run run = recorder.withFigures(current);
    Ending ending = recorder.judge(run).conclude(asRepetition(cause, run));
    if (run.cleanAt() != null) {
      return finish(run, ending);
    }
    run = Timeline.add(run.withStopping(ending), breach, Timeline.STOPPING, ending.message());
    run = run.withdrawnAt() == null ? run.withWithdrawnAt(seen.now()) : run;
    return recorder
        .enter(
            run.injectedAt() == null ? Phase.Baseline : Phase.Recovering,
            run,
            "Cleaning up: " + ending.message())
        .withdrawing();
  }

  Decision awaitClean(Run run, Ending ending) {
    Observation seen = recorder.seen();
    if (!recorder.live().fault().clean()) {
      return keepWithdrawing(run, Optional.of(ending));
    }
    Run clean = cleaned(run);
    if (wasInPlace(run) && ending.verdict() != Verdict.Refused) {
      clean =
          clean.withBreachToClean(
              Durations.format(
                  Duration.between(
                      Timeline.timeOf(run, Timeline.STOPPING).orElse(seen.now()), seen.now())));
    }
    return finish(recorder.withFigures(clean), ending);
  }

  /**
   * Asks for the withdrawal again, or gives up and says so. A weakness that was shown stays shown.
   */
  Decision keepWithdrawing(Run run, Optional<Ending> pending) {
    Observation seen = recorder.seen();
    Instant deadline =
        Collections.max(List.of(requireNonNull(run.withdrawnAt()), recorder.live().since()))
            .plus(CLEAN_UP_LIMIT);
    if (!seen.reached(deadline)) {
      return recorder.stay(run, deadline).withdrawing();
    }
    String unconfirmed =
        "The end of the fault was not confirmed within %s; its lease is no longer renewed, but check %s."
            .formatted(
                Durations.format(CLEAN_UP_LIMIT),
                Wording.firstFew(run.victims().stream().map(Run.Victim::name).toList()));
    Run last = recorder.withFigures(run);
    Ending ending =
        pending
            .filter(cause -> cause.verdict() != Verdict.Inconclusive)
            .map(
                cause ->
                    new Ending(
                        cause.verdict(),
                        cause.reason(),
                        cause.message() + " " + unconfirmed,
                        cause.outcome()))
            .orElseGet(
                () ->
                    recorder
                        .judge(last)
                        .conclude(Ending.inconclusive("CleanupUnconfirmed", unconfirmed)));
    return finish(last, ending).withdrawing();
  }

  Run cleaned(Run run) {
    Instant now = recorder.seen().now();
    Run clean = run.withCleanAt(now);
    return wasInPlace(run)
        ? Timeline.add(clean, now, "Clean", "Nothing of the fault is left.")
        : clean;
  }

  /** A kill is over at once. This goes by name because the spec may have changed. */
  private static boolean wasInPlace(Run run) {
    return RunParts.injected(run).stream()
        .anyMatch(part -> !FaultCatalogue.isOneShot(part.fault()));
  }

  private Decision finish(Run stopped, Ending cause) {
    Observation seen = recorder.seen();
    SearchEnd end = SearchEnd.of(seen, stopped, cause);
    Run run = end.run();
    Ending ending = end.ending();
    Run last =
        ending.verdict() == Verdict.Refused
            ? run.withVictims(List.of())
                .withAlso(
                    run.also().stream().map(further -> further.withVictims(List.of())).toList())
                .withInjectedAt(null)
                .withProof(null)
            : run;
    last = last.injectedAt() == null ? last.withWithdrawnAt(null).withCleanAt(null) : last;
    ExperimentStatus status =
        History.finish(seen.status(), last, ending, seen.experiment().getSpec(), seen.now(), true)
            .withUnrecovered(HealthStep.leftBy(stopped, cause, seen));
    // A request made during the run knew nothing of how it would end, and overrides nothing of it.
    status =
        status.trigger() == null
            ? status
            : status.withTrigger(Triggers.withRequest(status.trigger(), seen));
    if (seen.generation() == run.generation() && SpecFlaws.of(seen).isEmpty()) {
      status = new IdleStep(recorder.guards(), seen).rest(status).status();
    }
    return Decision.of(status, seen.now());
  }

  /** Refused promises that nothing was injected, which is untrue after the first repetition. */
  private static Ending asRepetition(Ending ending, Run run) {
    if (ending.verdict() != Verdict.Refused || run.repetitions().isEmpty()) {
      return ending;
    }
    return Ending.inconclusive(
        ending.reason(),
        "Repetition %d could not start: %s"
            .formatted(run.repetitions().size() + 1, ending.message()));
  }
}
