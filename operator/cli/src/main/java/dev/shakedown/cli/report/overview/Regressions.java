package dev.shakedown.cli.report.overview;

import static dev.shakedown.cli.report.overview.ReportPeriod.date;
import static dev.shakedown.core.text.Wording.firstFew;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Day;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.PastProbe;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.run.history.PastRuns;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Says what got worse for one experiment, and with which image. It compares only like with like.
 */
public final class Regressions {
  /** Runs differ by chance, so a figure is worse only once it has doubled, and by this much. */
  private static final Duration RECOVERY_NOISE = Duration.ofSeconds(5);

  private static final Duration LATENCY_NOISE = Duration.ofMillis(100);

  /** The runs on each side that it takes, unless a new revision explains the change. */
  private static final int RUNS_TO_BE_SURE = 3;

  /** Of values that are newest first, the first {@code count} are all worse than all others. */
  private record Step(int count, Duration before, Duration since) {}

  private Regressions() {}

  static Optional<String> within(TrackRecord record, ReportPeriod period) {
    PastRun first = record.status().firstFailed();
    if (first != null) {
      // A delay that an audit raises until it breaks is expected to.
      boolean telling = !record.measures() || record.fault().equals("partition");
      return telling && period.includes(first.finishedAt()) ? onset(record) : Optional.empty();
    }
    return record.measures()
        ? Optional.empty()
        : slowdown(record, period).or(() -> drift(record.days(period)));
  }

  /** For an experiment that once passed and now fails: since when, and what changed. */
  public static Optional<String> onset(TrackRecord record) {
    PastRun passed = record.status().lastPassed();
    PastRun failed = record.status().firstFailed();
    if (passed == null || failed == null || !PastRuns.comparable(passed, failed)) {
      return Optional.empty();
    }
    return Optional.of(
        "%s since %s%s."
            .formatted(
                record.measures() ? "Losing requests" : "Failing",
                date(failed.finishedAt()),
                change(passed, failed)));
  }

  private static Optional<String> slowdown(TrackRecord record, ReportPeriod period) {
    PastRun last = record.status().lastPassed();
    if (last == null) {
      return Optional.empty();
    }
    List<PastRun> runs =
        record.status().history().stream()
            .filter(run -> run.verdict() == Verdict.Passed && PastRuns.comparable(run, last))
            .toList();
    Optional<String> worse =
        worsening(
                "Recovery has taken %s, up from %s,",
                runs, PastRun::recoveryTime, RECOVERY_NOISE, period)
            .or(() -> shrunkMargin(runs, period));
    for (PastProbe probe : last.probes()) {
      String what =
          "The p99 of probe " + probe.name().replace("%", "%%") + " has been %s, up from %s,";
      worse =
          worse.or(
              () -> worsening(what, runs, run -> p99(run, probe.name()), LATENCY_NOISE, period));
    }
    return worse;
  }

  private static Optional<String> worsening(
      String what,
      List<PastRun> all,
      Function<PastRun, @Nullable String> figure,
      Duration noise,
      ReportPeriod period) {
    List<PastRun> runs =
        all.stream().filter(run -> PastRuns.duration(figure.apply(run)).isPresent()).toList();
    return step(
            runs.stream().flatMap(run -> PastRuns.duration(figure.apply(run)).stream()).toList(),
            noise)
        .filter(step -> period.includes(runs.get(step.count - 1).finishedAt()))
        .filter(
            step ->
                sure(step, runs.size())
                    || (runs.size() > 2
                        && rolledOut(runs.get(step.count), runs.get(step.count - 1))))
        .map(
            step ->
                since(
                    what.formatted(Durations.format(step.since), Durations.format(step.before)),
                    runs.get(step.count),
                    runs.get(step.count - 1)));
  }

  /** A search is exact to a tenth, so two of them are enough. */
  private static Optional<String> shrunkMargin(List<PastRun> runs, ReportPeriod period) {
    Optional<Duration> now =
        runs.stream().findFirst().flatMap(run -> PastRuns.duration(run.holds()));
    for (int i = 1;
        now.isPresent() && i < runs.size() && period.includes(runs.get(i - 1).finishedAt());
        i++) {
      Duration then = PastRuns.duration(runs.get(i).holds()).orElse(Duration.ZERO);
      if (then.compareTo(now.get().multipliedBy(2)) >= 0
          && rolledOut(runs.get(i), runs.get(i - 1))) {
        String what =
            "It has held up to %s, down from %s,"
                .formatted(runs.getFirst().holds(), runs.get(i).holds());
        return Optional.of(since(what, runs.get(i), runs.get(i - 1)));
      }
    }
    return Optional.empty();
  }

  /** The summary by day reaches further back than the history, but names no image. */
  private static Optional<String> drift(List<Day> all) {
    List<Day> days =
        all.stream().filter(day -> PastRuns.duration(day.recoveryTime()).isPresent()).toList();
    return step(
            days.stream().flatMap(day -> PastRuns.duration(day.recoveryTime()).stream()).toList(),
            RECOVERY_NOISE)
        .filter(step -> sure(step, days.size()))
        .map(
            step ->
                "Recovery has taken %s, up from %s, since %s. The history does not reach back to its image; raise historyLimit."
                    .formatted(
                        Durations.format(step.since),
                        Durations.format(step.before),
                        days.get(step.count - 1).date()));
  }

  private static Optional<Step> step(List<Duration> values, Duration noise) {
    for (int count = values.size() - 1; count > 0; count--) {
      Duration since = Collections.min(values.subList(0, count));
      Duration before = Collections.max(values.subList(count, values.size()));
      if (since.compareTo(before.multipliedBy(2)) >= 0
          && since.minus(before).compareTo(noise) >= 0) {
        return Optional.of(new Step(count, before, since));
      }
    }
    return Optional.empty();
  }

  private static boolean sure(Step step, int values) {
    return step.count >= RUNS_TO_BE_SURE && values - step.count >= RUNS_TO_BE_SURE;
  }

  private static boolean rolledOut(PastRun before, PastRun after) {
    return before.revision() != null && !before.revision().equals(after.revision());
  }

  private static String since(String what, PastRun before, PastRun after) {
    return "%s since %s%s.".formatted(what, date(after.finishedAt()), change(before, after));
  }

  private static String change(PastRun before, PastRun after) {
    if (after.images().isEmpty()) {
      return ", with an image that was not recorded";
    }
    List<String> added = without(after.images(), before.images());
    List<String> removed = without(before.images(), after.images());
    if (!added.isEmpty()) {
      return ", with image "
          + firstFew(added)
          + (removed.isEmpty()
              ? ""
              : " (before: %s)"
                  .formatted(
                      firstFew(removed.stream().map(old -> tagIfSame(old, added)).toList())));
    }
    return (rolledOut(before, after)
            ? ", when its pod template changed but not its image %s"
            : ", with no change of its image %s or its pod template")
        .formatted(firstFew(after.images()));
  }

  /** {@code 2.3.1}, where the other image has the same repository. */
  private static String tagIfSame(String image, List<String> others) {
    int colon = image.lastIndexOf(':');
    boolean tagged = colon > image.lastIndexOf('/') && others.size() == 1;
    return tagged && others.getFirst().startsWith(image.substring(0, colon + 1))
        ? image.substring(colon + 1)
        : image;
  }

  private static List<String> without(List<String> images, List<String> others) {
    return images.stream().filter(image -> !others.contains(image)).toList();
  }

  private static @Nullable String p99(PastRun run, String probe) {
    return run.probes().stream()
        .filter(it -> it.name().equals(probe))
        .findFirst()
        .map(PastProbe::p99)
        .orElse(null);
  }
}
