package dev.shakedown.cli.run;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.cli.Exit;
import dev.shakedown.core.run.state.Reasons;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How one experiment ended.
 *
 * @param run null when it got no verdict
 * @param stopped whether someone, or the timeout, stopped it; nothing more should then be run
 */
record RunResult(
    String namespace,
    String name,
    @Nullable Run run,
    String message,
    Duration took,
    boolean stopped) {
  static RunResult none(StoredExperiment experiment, String why) {
    return new RunResult(
        experiment.namespace(), experiment.name(), null, why, Duration.ZERO, false);
  }

  String verdict() {
    return run == null || run.verdict() == null ? "NoVerdict" : run.verdict().name();
  }

  int exitCode() {
    var verdict = run == null ? null : run.verdict();
    if (run == null || verdict == null) {
      return Exit.UNPROVEN;
    }
    if (verdict == Verdict.Passed) {
      return Exit.CLEAN;
    }
    return Reasons.showsWeakness(verdict, requireNonNullElse(run.reason(), ""))
        ? Exit.FAILED
        : Exit.UNPROVEN;
  }
}
