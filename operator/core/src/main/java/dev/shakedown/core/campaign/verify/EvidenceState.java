package dev.shakedown.core.campaign.verify;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Names;
import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.evidence.Trial;
import dev.shakedown.core.run.guard.WaitRule;
import dev.shakedown.core.text.Digests;
import java.time.Instant;
import java.util.Optional;

/** Where one of an audit's experiments stands. */
sealed interface EvidenceState {
  record Running(String progress) implements EvidenceState {}

  /** It has not been written yet, or could not start in its window. */
  record Untried(RunRequest first) implements EvidenceState {}

  /** It has no verdict, and is suspended, halted or unreadable. */
  record Held() implements EvidenceState {}

  /** Its verdict is about another template, or another experiment. */
  record Stale(Verdict verdict, RunRequest again) implements EvidenceState {}

  /** It passed, or showed a weakness. */
  record Proven(Run run, Trial trial) implements EvidenceState {}

  record Unproven(Run run, RunRequest last) implements EvidenceState {}

  /** A step of a survey or a study has ended. They say for themselves what it showed. */
  record Answered(Run run) implements EvidenceState {}

  static EvidenceState of(
      ResilienceExperiment experiment, RunRequest wanted, boolean unedited, Instant now) {
    var status = ExperimentStatus.of(experiment);
    var annotation =
        experiment.getMetadata().getAnnotations().getOrDefault(Names.RUN_ANNOTATION, "");
    boolean answered =
        status.trigger() != null && Digests.of(annotation).equals(status.trigger().annotation());
    var last = RunRequest.parse(annotation);
    if (missedItsWindow(experiment, answered, now)) {
      return new Untried(last.subject().equals(wanted.subject()) ? last.again() : wanted);
    }
    if (status.activeRun() != null || (!answered && !annotation.isEmpty() && !isHeld(experiment))) {
      return new Running(
          status.waiting() == null
              ? "See the experiment for its progress."
              : requireNonNullElse(status.message(), ""));
    }
    var run = status.run();
    var verdict = run == null ? null : run.verdict();
    if (run == null || verdict == null || experiment.getSpec() == null) {
      return new Held();
    }
    if (!last.subject().equals(wanted.subject())) {
      return new Stale(verdict, wanted);
    }
    if (!answered || !unedited) {
      return new Stale(verdict, last.again());
    }
    return Trial.of(experiment.getMetadata().getName(), run)
        .<EvidenceState>map(trial -> new Proven(run, trial))
        .orElseGet(() -> new Unproven(run, last));
  }

  /** It queued for so long that its run would no longer fit, and it will not start by itself. */
  private static boolean missedItsWindow(
      ResilienceExperiment experiment, boolean answered, Instant now) {
    var status = ExperimentStatus.of(experiment);
    if (answered) {
      return status.run() != null && WaitRule.OUTSIDE_WINDOW.equals(status.run().reason());
    }
    return status.waiting() != null
        && status.waiting().reason().equals(WaitRule.OUTSIDE_WINDOW)
        && WaitRule.missedItsStart(experiment.getMetadata(), now);
  }

  /** The run, if it has ended and is about the present template. */
  default Optional<Run> finished() {
    return switch (this) {
      case Proven(Run run, Trial _) -> Optional.of(run);
      case Unproven(Run run, RunRequest _) -> Optional.of(run);
      case Answered(Run run) -> Optional.of(run);
      case Running _, Untried _, Held _, Stale _ -> Optional.empty();
    };
  }

  static boolean isHeld(ResilienceExperiment experiment) {
    // The spec is null when this version cannot read it.
    return experiment.getSpec() == null
        || experiment.getSpec().suspend()
        || experiment.getMetadata().getAnnotations().containsKey(Names.HALT_ANNOTATION);
  }

  default MatrixCell.State state() {
    return switch (this) {
      case Running _ -> MatrixCell.State.Running;
      case Untried _, Held _ -> MatrixCell.State.Untried;
      case Stale _ -> MatrixCell.State.Stale;
      case Proven(Run run, Trial _) -> stateOf(run);
      case Unproven(Run run, RunRequest _) -> stateOf(run);
      case Answered(Run run) -> stateOf(run);
    };
  }

  /** {@code obstacle} is why no new run can be asked for. */
  default String message(Optional<String> obstacle) {
    return switch (this) {
      case Untried _ -> obstacle.orElse("It waits its turn.");
      case Running(String progress) -> progress;
      case Held _ -> "The experiment is held; see its status.";
      case Stale(Verdict verdict, RunRequest _) ->
          "The last run, which was %s, is out of date. %s"
              .formatted(verdict, obstacle.orElse("A new one waits its turn."));
      case Proven(Run run, Trial _) -> requireNonNullElse(run.message(), "");
      case Answered(Run run) -> requireNonNullElse(run.message(), "");
      case Unproven(Run run, RunRequest _) ->
          requireNonNullElse(run.message(), "")
              + (mayGoBetter(run) ? "" : " This is no evidence about the workload.");
    };
  }

  /** After an abort a person must look first, and a probe that missed the fault would again. */
  static boolean mayGoBetter(Run run) {
    return run.verdict() == Verdict.Refused || run.verdict() == Verdict.Inconclusive;
  }

  private static MatrixCell.State stateOf(Run run) {
    return MatrixCell.State.valueOf(requireNonNull(run.verdict()).name());
  }
}
