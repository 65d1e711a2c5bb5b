package dev.shakedown.core.run.phase;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.RunBuilder;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.run.history.PastRuns;
import dev.shakedown.core.run.history.RunHistory;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.run.state.Timeline;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Writes a verdict into status. */
final class History {
  private History() {}

  /** A dry run is not {@code real}, and stays out of the history. */
  static ExperimentStatus finish(
      ExperimentStatus status,
      Run run,
      Ending ending,
      @Nullable ExperimentSpec spec,
      Instant now,
      boolean real) {
    String message = SpecWarnings.after(ending.message(), status.warnings());
    Run finished =
        RunBuilder.builder(Timeline.add(run, now, ending.verdict().name(), ending.message()))
            .verdict(ending.verdict())
            .reason(ending.reason())
            .message(message)
            .outcome(ending.outcome())
            .stopping(null)
            .finishedAt(now)
            .observedAt(now)
            .build();
    ExperimentStatus next =
        status
            .withTrigger(status.trigger() == null ? null : status.trigger().withRequest(null))
            .withPhase(Phase.Finished)
            .withRun(finished)
            .withMessage(message);
    if (!real) {
      return next;
    }
    boolean bad =
        ending.verdict() == Verdict.Inconclusive
            || Reasons.showsWeakness(ending.verdict(), ending.reason());
    return RunHistory.add(next, PastRuns.of(finished, ending, spec), RunHistory.limit(status, spec))
        .withBadRuns(ending.verdict() == Verdict.Passed ? 0 : status.badRuns() + (bad ? 1 : 0));
  }
}
