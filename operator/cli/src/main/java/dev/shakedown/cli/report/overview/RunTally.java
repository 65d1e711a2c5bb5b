package dev.shakedown.cli.report.overview;

import static dev.shakedown.core.text.Wording.count;

import dev.shakedown.api.experiment.Day;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Runs, added up over days or experiments.
 *
 * @param failed with those that a limit aborted
 * @param measured those that asked a question, and so neither passed nor failed
 */
public record RunTally(
    long passed, long failed, long undecided, long measured, long requests, long lost) {
  public static final RunTally NONE = new RunTally(0, 0, 0, 0, 0, 0);

  /** By date. */
  public static SortedMap<String, RunTally> byDay(List<TrackRecord> records, ReportPeriod period) {
    var days = new TreeMap<String, RunTally>();
    for (TrackRecord record : records) {
      record
          .days(period)
          .forEach(day -> days.merge(day.date(), of(day, record.measures()), RunTally::plus));
    }
    return days;
  }

  public static RunTally sum(Collection<RunTally> tallies) {
    return tallies.stream().reduce(NONE, RunTally::plus);
  }

  private static RunTally of(Day day, boolean measures) {
    long failed = day.failed() + day.aborted();
    long undecided = day.halted() + day.inconclusive() + day.refused();
    return measures
        ? new RunTally(0, 0, 0, day.runs(), day.requests(), day.lost())
        : new RunTally(day.passed(), failed, undecided, 0, day.requests(), day.lost());
  }

  public RunTally plus(RunTally other) {
    return new RunTally(
        passed + other.passed,
        failed + other.failed,
        undecided + other.undecided,
        measured + other.measured,
        requests + other.requests,
        lost + other.lost);
  }

  public long runs() {
    return passed + failed + undecided + measured;
  }

  /** Such as {@code 12 runs: 9 passed, 3 failed}. */
  public String outcomes() {
    var parts =
        new StringJoiner(
                ", ",
                runs() < 1000 ? count(runs(), "run") + ": " : "%,d runs: ".formatted(runs()),
                "")
            .setEmptyValue("No runs");
    add(parts, passed, "passed");
    add(parts, failed, "failed");
    add(parts, undecided, "proved nothing");
    add(parts, measured, "made for the map");
    return parts.toString();
  }

  /** The outcomes, and what they cost. */
  public String describe() {
    return outcomes()
        + "."
        + (requests == 0 ? "" : " The probes lost %,d of %,d requests.".formatted(lost, requests));
  }

  private static void add(StringJoiner parts, long number, String what) {
    if (number > 0) {
      parts.add("%,d %s".formatted(number, what));
    }
  }
}
