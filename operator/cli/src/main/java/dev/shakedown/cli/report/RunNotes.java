package dev.shakedown.cli.report;

import static dev.shakedown.core.text.Wording.firstFew;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.FurtherFaultResult;
import dev.shakedown.api.experiment.PastProbe;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.SearchResult;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.cli.report.overview.Regressions;
import dev.shakedown.cli.report.overview.ReportPeriod;
import dev.shakedown.cli.report.overview.TrackRecord;
import dev.shakedown.cli.text.Phrases;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** What both formats say of an experiment besides its verdict. Nothing here is escaped. */
final class RunNotes {
  static final List<String> TIMELINE_COLUMNS = List.of("Time", "Event", "What happened");
  static final List<String> HISTORY_COLUMNS =
      List.of("Started", "Verdict", "Images", "Victims", "Probes", "Recovery", "What happened");

  private RunNotes() {}

  static List<String> of(TrackRecord record) {
    var notes = new ArrayList<String>();
    if (record.measures()) {
      notes.add(
          "An audit ran this to measure a call. Its verdict is a fact for the map, and no"
              + " failure.");
    } else {
      Regressions.onset(record).ifPresent(notes::add);
    }
    if (record.status().unrecovered() != null) {
      notes.add("Its target has not been seen healthy since, so other runs in its namespace wait.");
    }
    var spec = record.experiment().getSpec();
    if (spec != null && spec.after() != null) {
      notes.add(
          "It is a step that runs each time %s has passed.".formatted(spec.after().experiment()));
    }
    Run run = record.status().run();
    if (run == null) {
      return notes;
    }
    run.also().forEach(further -> notes.add(also(run, further)));
    if (run.search() != null) {
      notes.add(search(run.search()));
    }
    if (!run.images().isEmpty()) {
      notes.add("The victims ran %s.".formatted(firstFew(run.images())));
    }
    return notes;
  }

  private static String also(Run run, FurtherFaultResult further) {
    String victims = firstFew(further.victims().stream().map(Run.Victim::name).toList());
    return "Also %s%s, %s.%s"
        .formatted(
            further.fault(),
            victims.isEmpty() ? "" : " on " + victims,
            further.injectedAt() == null
                ? "not injected"
                : "at " + Phrases.offset(run, further.injectedAt()),
            further.proof() == null ? "" : " " + further.proof().message());
  }

  private static String search(SearchResult search) {
    var found =
        new StringJoiner(" and ", "Search: it ", ".").setEmptyValue("Search: no limit is known.");
    Optional.ofNullable(search.holds()).ifPresent(holds -> found.add("holds at " + holds));
    Optional.ofNullable(search.breaks()).ifPresent(breaks -> found.add("breaks at " + breaks));
    return found.toString();
  }

  static List<List<String>> timeline(Run run) {
    return run.timeline().stream()
        .map(
            moment -> List.of(Phrases.offset(run, moment.time()), moment.event(), moment.message()))
        .toList();
  }

  static List<List<String>> history(TrackRecord record, ReportPeriod period) {
    return record.status().history().stream()
        .filter(past -> period.includes(past.finishedAt()))
        .map(RunNotes::row)
        .toList();
  }

  private static List<String> row(PastRun past) {
    return List.of(
        past.startedAt().truncatedTo(ChronoUnit.SECONDS).toString(),
        past.verdict().name(),
        String.join(", ", past.images()),
        String.join(", ", past.victims())
            + (past.moreVictims() == 0 ? "" : " and %d more".formatted(past.moreVictims())),
        past.probes().stream().map(RunNotes::figures).collect(joining("; ")),
        requireNonNullElse(past.recoveryTime(), ""),
        past.verdict() == Verdict.Passed ? "" : past.message());
  }

  private static String figures(PastProbe probe) {
    return probe.max() != null
        ? "%s: %s to %s".formatted(probe.name(), probe.min(), probe.max())
        : "%s: %d of %d lost%s"
            .formatted(
                probe.name(),
                probe.failed(),
                probe.requests(),
                probe.p99() == null ? "" : ", p99 " + probe.p99());
  }
}
