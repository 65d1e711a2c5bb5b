package dev.shakedown.cli.report;

import static dev.shakedown.cli.report.Parts.UNFOLDED;
import static dev.shakedown.cli.report.Parts.badge;
import static dev.shakedown.cli.report.Parts.fold;
import static dev.shakedown.cli.report.Parts.table;
import static dev.shakedown.core.text.Wording.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.shakedown.api.experiment.Run;
import dev.shakedown.cli.report.overview.ReportPeriod;
import dev.shakedown.cli.report.overview.RunTally;
import dev.shakedown.cli.report.overview.TrackRecord;
import dev.shakedown.cli.text.Phrases;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;

/** Each experiment: its latest run as a chart, and its history. */
final class RunSection {
  /** Of the experiments in one state, this many are shown opened. */
  private static final int OPENED = 3;

  private RunSection() {}

  static Html of(ReportData data) {
    if (data.experiments().isEmpty()) {
      return new Html();
    }
    var page = Html.of("<h2>Runs</h2>");
    data.experiments().stream()
        .collect(groupingBy(ReportData::stateOf, LinkedHashMap::new, toList()))
        .forEach(
            (state, alike) -> {
              boolean urgent = state.equals("Failed") || state.equals("Aborted");
              boolean few =
                  data.experiments().size() <= UNFOLDED && !state.equals(ReportData.MEASURED);
              var cards = new Html();
              for (int i = 0; i < alike.size(); i++) {
                cards.add(
                    "{}",
                    card(alike.get(i), (urgent || few) && i < OPENED, data.overview().period()));
              }
              page.add(
                  "{}",
                  urgent || few || alike.size() <= OPENED
                      ? cards
                      : fold(false, state + ": " + count(alike.size(), "experiment"), cards));
            });
    return page;
  }

  private static Html card(TrackRecord record, boolean open, ReportPeriod period) {
    var days = RunTally.byDay(List.of(record), period);
    var card =
        Html.of(
            "<details class=\"card run\" {}><summary>{} <b>{}</b> <small>{} ·"
                + " {}</small></summary><p id=\"{}\">{}</p>",
            open ? "open" : "",
            badge(ReportData.stateOf(record)),
            record.name(),
            record.fault(),
            RunTally.sum(days.values()).outcomes(),
            Parts.anchor(record.name()),
            ReportData.messageOf(record));
    RunNotes.of(record).forEach(note -> card.add("<p class=\"note\">{}</p>", note));
    Run run = record.status().run();
    if (run != null) {
      run.probes()
          .forEach(
              probe ->
                  card.add(
                      "<figure>{}<figcaption>{}</figcaption></figure>",
                      RunChart.of(run, probe),
                      Phrases.probe(probe)));
      card.add(
          "{}",
          fold(
              false,
              "Timeline of run %s, from %s"
                  .formatted(run.id(), run.startedAt().truncatedTo(ChronoUnit.SECONDS)),
              table("", RunNotes.TIMELINE_COLUMNS, RunNotes.timeline(run))));
    }
    var history = RunNotes.history(record, period);
    if (RunTally.sum(days.values()).runs() > 1) {
      card.add(
          "{}",
          fold(
              false,
              "History",
              Html.of(
                  "{}{}",
                  DayChart.of(days, period),
                  table("history", RunNotes.HISTORY_COLUMNS, history))));
    }
    return card.add("</details>");
  }
}
