package dev.shakedown.core.run.history;

import dev.shakedown.api.experiment.Day;
import dev.shakedown.api.experiment.DayBuilder;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.PastProbe;
import dev.shakedown.api.experiment.Verdict;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the history, the summary by day, and the two runs between which a failure began. */
public final class RunHistory {
  /** Days without a run take no place, so this reaches back at least as many days. */
  static final int DAYS = 100;

  private RunHistory() {}

  public static ExperimentStatus add(ExperimentStatus status, PastRun run, int limit) {
    ExperimentStatus next = count(counted(status), run);
    return next.withHistory(
        Stream.concat(Stream.of(run), status.history().stream()).limit(limit).toList());
  }

  /** A spec that this version cannot read is null, and the history then keeps its length. */
  public static int limit(ExperimentStatus status, @Nullable ExperimentSpec spec) {
    return Math.max(1, spec == null ? status.history().size() : spec.historyLength());
  }

  /** Drops the entries beyond a limit that was lowered, once they are counted. */
  public static ExperimentStatus within(ExperimentStatus status, @Nullable ExperimentSpec spec) {
    int limit = limit(status, spec);
    return status.history().size() <= limit
        ? status
        : counted(status).withHistory(status.history().subList(0, limit));
  }

  /** An earlier release kept a history and no summary; this counts that history, once. */
  public static ExperimentStatus counted(ExperimentStatus status) {
    ExperimentStatus next = status;
    if (status.days().isEmpty()) {
      for (PastRun run : status.history().reversed()) {
        next = count(next, run);
      }
    }
    return next;
  }

  private static ExperimentStatus count(ExperimentStatus status, PastRun run) {
    var days = new TreeMap<String, Day>(Comparator.reverseOrder());
    status.days().forEach(day -> days.put(day.date(), day));
    String date = LocalDate.ofInstant(run.finishedAt(), ZoneOffset.UTC).toString();
    days.put(date, plus(days.getOrDefault(date, DayBuilder.builder().date(date).build()), run));
    ExperimentStatus next = status.withDays(days.values().stream().limit(DAYS).toList());
    if (run.verdict() == Verdict.Passed) {
      return next.withLastPassed(run).withFirstFailed(null);
    }
    return PastRuns.showsWeakness(run) && status.firstFailed() == null
        ? next.withFirstFailed(run)
        : next;
  }

  private static Day plus(Day day, PastRun run) {
    List<PastProbe> traffic = run.probes().stream().filter(probe -> probe.max() == null).toList();
    Day next =
        day.withRequests(day.requests() + traffic.stream().mapToLong(PastProbe::requests).sum())
            .withLost(day.lost() + traffic.stream().mapToLong(PastProbe::failed).sum());
    return switch (run.verdict()) {
      case Passed ->
          next.withPassed(day.passed() + 1)
              .withRecoveryTime(longer(day.recoveryTime(), run.recoveryTime()));
      case Failed -> next.withFailed(day.failed() + 1);
      case Aborted ->
          PastRuns.showsWeakness(run)
              ? next.withAborted(day.aborted() + 1)
              : next.withHalted(day.halted() + 1);
      case Inconclusive -> next.withInconclusive(day.inconclusive() + 1);
      case Refused -> next.withRefused(day.refused() + 1);
    };
  }

  private static @Nullable String longer(@Nullable String one, @Nullable String other) {
    Duration none = Duration.ofSeconds(-1);
    return PastRuns.duration(one).orElse(none).compareTo(PastRuns.duration(other).orElse(none)) >= 0
        ? one
        : other;
  }
}
