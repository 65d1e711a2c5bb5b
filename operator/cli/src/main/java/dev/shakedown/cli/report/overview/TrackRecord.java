package dev.shakedown.cli.report.overview;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.Day;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.cli.text.Phrases;
import dev.shakedown.core.map.MapRuns;
import dev.shakedown.core.run.history.PastRuns;
import dev.shakedown.core.run.history.RunHistory;
import dev.shakedown.core.run.state.Reasons;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * One experiment's results over time.
 *
 * @param status with its summary, {@code lastPassed} and {@code firstFailed}, whichever release
 *     wrote it
 */
public record TrackRecord(ResilienceExperiment experiment, ExperimentStatus status) {
  public static TrackRecord of(ResilienceExperiment experiment) {
    ExperimentStatus stored = ExperimentStatus.of(experiment);
    ExperimentStatus status = RunHistory.counted(stored.withHistory(history(stored)));
    ExperimentStatus recent = replay(status.history());
    boolean recentSuffices =
        recent.lastPassed() != null
            || (status.firstFailed() == null && recent.firstFailed() != null);
    return new TrackRecord(
        experiment,
        recentSuffices
            ? status
                .withLastPassed(
                    recent.lastPassed() != null ? recent.lastPassed() : status.lastPassed())
                .withFirstFailed(recent.firstFailed())
            : status);
  }

  /** A saved file may have been cut down to the last run. */
  private static List<PastRun> history(ExperimentStatus status) {
    Run run = status.run();
    if (!status.history().isEmpty()
        || run == null
        || run.verdict() == null
        || Reasons.DRY_RUN.equals(run.reason())) {
      return status.history();
    }
    return List.of(
        new PastRun(
            run.id(),
            run.verdict(),
            requireNonNullElse(run.reason(), ""),
            requireNonNullElse(run.message(), ""),
            run.outcome(),
            run.startedAt(),
            requireNonNullElse(run.finishedAt(), run.startedAt()),
            run.recoveryTime()));
  }

  private static ExperimentStatus replay(List<PastRun> history) {
    return RunHistory.counted(ExperimentStatus.NONE.withHistory(history));
  }

  public String name() {
    return Phrases.nameOf(experiment);
  }

  public String namespace() {
    return requireNonNullElse(experiment.getMetadata().getNamespace(), "");
  }

  public String fault() {
    return requireNonNullElse(status.fault(), "");
  }

  /** As KIND/NAME. */
  public List<String> workloads() {
    var spec = experiment.getSpec();
    var named = spec == null || spec.target() == null ? null : spec.target().workload();
    if (named != null) {
      return List.of(named.kind() + "/" + named.name());
    }
    return status.run() == null ? List.of() : status.run().workloads();
  }

  /** Whether both kill a pod of the same workloads. Other faults differ in peer or strength. */
  boolean killsLike(TrackRecord other) {
    return fault().equals("podKill")
        && other.fault().equals(fault())
        && other.namespace().equals(namespace())
        && !workloads().isEmpty()
        && other.workloads().equals(workloads());
  }

  /** Whether its runs were for the map. To stay down afterwards is a failure all the same. */
  public boolean measures() {
    return MapRuns.include(experiment.getMetadata().getLabels(), fault())
        && failure().filter(run -> run.outcome() == Outcome.NoRecovery).isEmpty();
  }

  /** The latest run that showed a weakness, unless one has passed since. */
  public Optional<PastRun> failure() {
    return Optional.ofNullable(status.firstFailed())
        .map(
            first ->
                status.history().stream()
                    .filter(PastRuns::showsWeakness)
                    .findFirst()
                    .orElse(first));
  }

  /** The summary by day. Its first day is cut to the hour if the history reaches that far back. */
  public List<Day> days(ReportPeriod period) {
    List<PastRun> within =
        status.history().stream().filter(run -> period.includes(run.finishedAt())).toList();
    if (within.size() < status.history().size()) {
      return replay(within).days();
    }
    String first = period.days().getFirst();
    return status.days().stream().filter(day -> day.date().compareTo(first) >= 0).toList();
  }

  /** Why its last pass does not count as proof, if it does not. */
  Optional<String> doubt(PastRun passed, ReportPeriod period) {
    Run run = status.run();
    var spec = experiment.getSpec();
    Long generation = experiment.getMetadata().getGeneration();
    if (!period.includes(passed.finishedAt())) {
      return Optional.of(
          "It last passed on %s, before this period."
              .formatted(ReportPeriod.date(passed.finishedAt())));
    }
    if (spec != null
        && generation != null
        && (run == null || run.generation() != generation || !passed.id().equals(run.id()))
        && !PastRuns.tried(passed, spec)) {
      return Optional.of("The experiment has been changed since it last passed.");
    }
    if (run != null
        && Objects.equals(passed.id(), run.id())
        && !run.probes().isEmpty()
        && run.probes().stream().allMatch(probe -> Boolean.FALSE.equals(probe.metFault()))) {
      return Optional.of(
          "It passed, but no probe met the fault, so it says nothing of its target.");
    }
    return Optional.empty();
  }
}
