package dev.shakedown.core.notify;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.PastProbe;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.notify.Notice.Occasion;
import dev.shakedown.core.notify.Notice.Subject;
import dev.shakedown.core.run.guard.Triggers;
import dev.shakedown.core.run.history.PastRuns;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.text.Digests;
import dev.shakedown.core.text.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * What an experiment's latest finished run gives people to hear. It follows from status, so a new
 * process derives the news that its predecessor had no time to queue.
 */
public final class RunNotices {
  private RunNotices() {}

  /** {@code before} is the status before the run ended if that is known, and else the same. */
  public static List<Notice> of(ExperimentStatus before, ResilienceExperiment experiment) {
    ExperimentStatus status = ExperimentStatus.of(experiment);
    if (status.history().isEmpty()) {
      return List.of();
    }
    PastRun run = status.history().getFirst();
    if (experiment.getMetadata().getLabels().containsKey(Names.WRITTEN_BY_AUDIT_LABEL)) {
      // It breaks things on purpose, and its audit reports what it learnt. Only damage is news.
      return run.reason().equals(Reasons.NO_RECOVERY)
          ? List.of(notice(experiment, run, Occasion.Failed, "left its target unhealthy"))
          : List.of();
    }
    Notice ending = ending(before, experiment, run);
    return pausedBy(run, experiment) ? List.of(ending, paused(experiment, run)) : List.of(ending);
  }

  private static Notice ending(
      ExperimentStatus before, ResilienceExperiment experiment, PastRun run) {
    ExperimentStatus status = ExperimentStatus.of(experiment);
    if (run.verdict() == Verdict.Passed) {
      return before.firstFailed() != null || lastJudgedRunFailed(status)
          ? notice(experiment, run, Occasion.Recovered, "passes again")
          : notice(experiment, run, Occasion.Finished, "passed");
    }
    PastRun first = status.firstFailed();
    return notice(
        experiment,
        run,
        first != null && first.id().equals(run.id()) ? Occasion.Failed : Occasion.Finished,
        run.verdict() == Verdict.Failed
            ? "failed"
            : "was " + run.verdict().name().toLowerCase(Locale.ROOT));
  }

  private static boolean lastJudgedRunFailed(ExperimentStatus status) {
    return status.history().stream()
        .skip(1)
        .takeWhile(earlier -> earlier.verdict() != Verdict.Passed)
        .anyMatch(PastRuns::showsWeakness);
  }

  private static boolean pausedBy(PastRun run, ResilienceExperiment experiment) {
    ExperimentStatus status = ExperimentStatus.of(experiment);
    ExperimentSpec spec = experiment.getSpec();
    return spec != null
        && (run.verdict() == Verdict.Inconclusive || PastRuns.showsWeakness(run))
        && Triggers.paused(status, spec)
        && !Triggers.paused(status.withBadRuns(status.badRuns() - 1), spec);
  }

  private static Notice paused(ResilienceExperiment experiment, PastRun run) {
    return notice(
        experiment,
        run,
        Occasion.Paused,
        "has paused its schedule",
        "It paused after %s in a row; edit its spec or ask for a run to resume it. The last was %s: %s"
            .formatted(
                Wording.count(ExperimentStatus.of(experiment).badRuns(), "bad run"),
                run.verdict(),
                run.message()));
  }

  private static Notice notice(
      ResilienceExperiment experiment, PastRun run, Occasion occasion, String what) {
    return notice(experiment, run, occasion, what, run.message());
  }

  private static Notice notice(
      ResilienceExperiment experiment, PastRun run, Occasion occasion, String what, String text) {
    Subject subject = Subject.of(experiment);
    String fault = Objects.requireNonNullElse(ExperimentStatus.of(experiment).fault(), "unknown");
    return new Notice(
        Digests.of(subject.uid(), run.id(), occasion == Occasion.Paused),
        occasion,
        run.finishedAt(),
        subject,
        "Experiment %s %s".formatted(subject, what),
        text,
        lines(fault, run),
        Map.of("fault", fault, "run", run));
  }

  private static List<String> lines(String fault, PastRun run) {
    var lines = new ArrayList<String>();
    String more = run.moreVictims() == 0 ? "" : " and %d more".formatted(run.moreVictims());
    lines.add(
        "Fault: "
            + fault
            + (run.victims().isEmpty() ? "" : " on " + String.join(", ", run.victims()) + more));
    run.probes()
        .forEach(probe -> lines.add("Probe %s: %s".formatted(probe.name(), figures(probe))));
    if (run.recoveryTime() != null) {
      lines.add("Recovery: " + run.recoveryTime());
    }
    if (!run.images().isEmpty()) {
      lines.add("Images: " + String.join(", ", run.images()));
    }
    return lines;
  }

  private static String figures(PastProbe probe) {
    if (probe.min() != null && probe.max() != null) {
      return "%s to %s".formatted(Wording.number(probe.min()), Wording.number(probe.max()));
    }
    return "%d of %d lost%s"
        .formatted(
            probe.failed(), probe.requests(), probe.p99() == null ? "" : ", p99 " + probe.p99());
  }
}
