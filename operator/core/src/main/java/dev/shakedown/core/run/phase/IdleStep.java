package dev.shakedown.core.run.phase;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.Trigger;
import dev.shakedown.api.experiment.ExperimentStatus.Wait;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.run.guard.Guards;
import dev.shakedown.core.run.guard.PermissionRule;
import dev.shakedown.core.run.guard.StepChain;
import dev.shakedown.core.run.guard.Triggers;
import dev.shakedown.core.run.history.RunHistory;
import dev.shakedown.core.run.state.Cancellation;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides for an experiment with no run in progress: rest, hold, or try to start. */
public record IdleStep(Guards guards, Observation seen) {
  private static final Duration POLL = Duration.ofSeconds(5);

  public Decision decide() {
    return new HealthStep(seen).decide().orElseGet(this::restOrStart);
  }

  private Decision restOrStart() {
    ExperimentStatus stored = seen.status();
    ExperimentStatus status =
        RunHistory.within(stored, seen.experiment().getSpec())
            .withObservedGeneration(seen.generation());
    Optional<String> flaw = SpecFlaws.of(seen);
    if (flaw.isPresent()) {
      return Decision.of(
          status
              .withPhase(Phase.Waiting)
              .withWaiting(null)
              .withNextRunTime(null)
              .withMessage(flaw.get()),
          mayMendItself() ? seen.now().plus(POLL) : null);
    }

    if (seen.spec().afterRollout() && seen.namespace().optedIn() && lacksContents()) {
      return askForContents();
    }
    Trigger trigger = Triggers.known(seen);
    status = status.withTrigger(trigger).withFault(seen.fault().name());
    if (stored.observedGeneration() != seen.generation()) {
      status = status.withBadRuns(0).withNextRunTime(null).withWarnings(SpecWarnings.of(seen));
    }
    if (Triggers.annotated(trigger, seen)) {
      if (seen.requestCancelled()) {
        return new StartStep(guards, seen, status).cancel();
      }
      status = status.withBadRuns(0);
    }

    if (seen.spec().dryRun()) {
      boolean current =
          status.run() != null
              && status.run().generation() == seen.generation()
              && !Triggers.annotated(trigger, seen);
      return current ? rest(status) : start(status);
    }
    boolean requested = Triggers.requested(trigger, seen);
    Optional<Hold> hold = hold();
    Optional<ExperimentStatus.PastRun> pass = new StepChain(seen).newPass(status);
    if (pass.isPresent() && !requested) {
      var step = new StartStep(guards, seen, status);
      if (Cancellation.on(seen.metadata())
          .filter(it -> it.run().equals(pass.get().id()))
          .isPresent()) {
        return step.cancel();
      }
      return hold.isPresent() ? step.skip(hold.get().reason, hold.get().message) : start(status);
    }
    if (hold.isPresent()) {
      return requested ? held(status, hold.get()) : rest(status);
    }
    return requested || Triggers.scheduled(status, seen) ? start(status) : rest(status);
  }

  /** A missing step may only be late, and a target may recover, whatever is wrong with the spec. */
  private boolean mayMendItself() {
    return seen.status().unrecovered() != null
        || (seen.experiment().getSpec() != null && seen.spec().after() != null);
  }

  /** A run that is not permitted is refused without a look into its namespace. */
  private Decision start(ExperimentStatus status) {
    return lacksContents() && PermissionRule.firstObjection(guards.permissions(), seen).isEmpty()
        ? askForContents()
        : new StartStep(guards, seen, status).decide();
  }

  private boolean lacksContents() {
    return seen.snapshot().contents() == null;
  }

  private Decision askForContents() {
    return Decision.of(seen.status(), null).after(Decision.Recheck.CONTENTS);
  }

  /** Nothing is due: says when something will be, or how to ask for it. */
  Decision rest(ExperimentStatus status) {
    ExperimentSpec spec = seen.spec();
    Instant next = status.nextRunTime();
    if (spec.suspend() || spec.dryRun() || Triggers.paused(status, spec)) {
      next = null;
    } else if (next == null || seen.reached(next)) {
      next = Triggers.nextStart(seen, requireNonNull(status.trigger()).scheduledAt());
    }
    Run run = status.run();

    ExperimentStatus resting =
        status
            .withPhase(run == null ? Phase.Waiting : Phase.Finished)
            .withWaiting(null)
            .withNextRunTime(next)
            .withMessage(
                run == null
                    ? SpecWarnings.after(outlook(status, next), status.warnings())
                    : run.message() + " " + holdsBack(status) + outlook(status, next));
    boolean polls =
        (spec.afterRollout() && !spec.suspend())
            || (status.unrecovered() != null && seen.namespace().optedIn());
    Instant poll = polls ? seen.now().plus(POLL) : null;
    return Decision.of(
        resting, poll != null && (next == null || poll.isBefore(next)) ? poll : next);
  }

  private static String holdsBack(ExperimentStatus status) {
    return status.unrecovered() == null
        ? ""
        : "Until %s is healthy again, only a run that a person asks for starts in this namespace. "
            .formatted(Wording.firstFew(status.unrecovered().workloads()));
  }

  private String outlook(ExperimentStatus status, @Nullable Instant next) {
    String annotate =
        "kubectl -n %s annotate --overwrite resilienceexperiment %s %s=$(date +%%s)"
            .formatted(
                seen.metadata().getNamespace(), seen.metadata().getName(), Names.RUN_ANNOTATION);
    if (seen.spec().dryRun()) {
      return "Remove spec.dryRun to run it.";
    }
    if (Triggers.paused(status, seen.spec())) {
      return "The schedule is paused after %s in a row; to resume, edit the spec or run: %s"
          .formatted(Wording.count(status.badRuns(), "bad run"), annotate);
    }
    return hold()
        .map(Hold::message)
        .or(new StepChain(seen)::outlook)
        .orElse(
            next != null ? "The next run is at %s.".formatted(next) : "To run again: " + annotate);
  }

  private record Hold(String reason, String message) {}

  private Optional<Hold> hold() {
    if (seen.spec().suspend()) {
      return Optional.of(new Hold(Reasons.SUSPENDED, "No run starts while spec.suspend is true."));
    }
    return seen.halt()
        .map(
            where ->
                new Hold(
                    Reasons.HALTED,
                    "No run starts until the annotation %s is removed from %s."
                        .formatted(Names.HALT_ANNOTATION, where)));
  }

  /** A held run names no workloads, so that it keeps no other run waiting. */
  private Decision held(ExperimentStatus status, Hold hold) {
    Wait old = status.waiting();
    Wait wait =
        old != null && old.reason().equals(hold.reason)
            ? old
            : new Wait(hold.reason, seen.now(), seen.now(), null, List.of());
    return Decision.of(
        status
            .withPhase(Phase.Waiting)
            .withWaiting(wait)
            .withNextRunTime(null)
            .withMessage(hold.message),
        status.unrecovered() == null ? null : seen.now().plus(POLL));
  }
}
