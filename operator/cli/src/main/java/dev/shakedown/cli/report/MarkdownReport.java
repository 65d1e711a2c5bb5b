package dev.shakedown.cli.report;

import static java.util.stream.Collectors.joining;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.cli.map.MapPhrases;
import dev.shakedown.cli.report.overview.Overview;
import dev.shakedown.cli.report.overview.ReportPeriod;
import dev.shakedown.cli.report.overview.Scenario;
import dev.shakedown.cli.report.overview.TrackRecord;
import dev.shakedown.cli.text.Markdown;
import dev.shakedown.cli.text.Phrases;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The report for a wiki or a pull request. Charts become one line of blocks. */
final class MarkdownReport {
  private static final String BLOCKS = "▁▂▃▄▅▆▇█";
  private static final int MOST_LISTED = 5;

  private MarkdownReport() {}

  static String of(ReportData evidence) {
    var text = new StringWriter();
    var page = new Markdown(new PrintWriter(text));
    page.heading(1, "Shakedown report");
    overview(evidence, page);
    evidence.audits().forEach(audit -> audit(audit, page));
    if (!evidence.experiments().isEmpty()) {
      page.heading(2, "Runs");
      evidence
          .experiments()
          .forEach(experiment -> run(experiment, evidence.overview().period(), page));
    }
    return text.toString();
  }

  private static void overview(ReportData evidence, Markdown page) {
    Overview overview = evidence.overview();
    page.paragraph("For %s, %s.".formatted(evidence.scope(), overview.period()));
    page.heading(2, overview.headline());
    page.paragraph(overview.caveats() + " " + overview.runs().describe());
    page.list(
        3,
        "Fix first",
        overview.priorities().stream()
            .map(
                it ->
                    "%s: %s (%s) %s"
                        .formatted(it.subject(), it.action(), it.grounds(), it.because()))
            .toList());
    scenarios("Failed", overview.with(Scenario.Standing.Failed), page);
    scenarios("Got worse", overview.worse(), page);
    scenarios("Untried", overview.with(Scenario.Standing.Untried), page);
    scenarios("Proven", overview.with(Scenario.Standing.Proven), page);
  }

  private static void scenarios(String title, List<Scenario> scenarios, Markdown page) {
    var lines = new ArrayList<String>();
    scenarios.stream().limit(MOST_LISTED).forEach(it -> lines.add(it.title() + ". " + it.detail()));
    if (scenarios.size() > MOST_LISTED) {
      lines.add(
          "%d more are among the audits and runs below.".formatted(scenarios.size() - MOST_LISTED));
    }
    page.list(3, title + ": " + scenarios.size(), lines);
  }

  private static void audit(ReliabilityAudit audit, Markdown page) {
    var status = AuditStatus.of(audit);
    page.heading(2, "Audit " + Phrases.nameOf(audit));
    page.paragraph(ReportData.headline(status));
    findings("Forced by experiment", ReportData.findings(status, Finding.Basis.Forced), page);
    if (!status.dependencies().isEmpty()) {
      page.heading(3, "Map");
      page.paragraph(MapPhrases.totals(status));
      page.table(MapSection.header(), MapSection.rows(MapPhrases.graph(audit)));
    }
    if (status.plan() != null) {
      page.heading(3, "Plan");
      page.paragraph(MapPhrases.progress(status.plan()));
      status.plan().warnings().forEach(page::paragraph);
    }
    if (!status.matrix().isEmpty()) {
      page.heading(3, "Matrix");
      page.table(
          List.of("Workload", "Fault", "Result", "Detail"),
          status.matrix().stream()
              .map(
                  cell ->
                      List.of(
                          cell.resource().toString(),
                          cell.fault().name(),
                          cell.state().name(),
                          cell.message()))
              .toList());
    }
    findings(
        "Inferred from the objects", ReportData.findings(status, Finding.Basis.Inferred), page);
    page.whatIf(3, status.whatIf());
    if (!status.ledger().isEmpty()) {
      page.ledger(3, status.ledger());
    }
  }

  private static void findings(String title, List<Finding> findings, Markdown page) {
    if (!findings.isEmpty()) {
      page.heading(3, title);
      findings.forEach(finding -> page.finding(4, finding, Optional.empty()));
    }
  }

  private static void run(TrackRecord experiment, ReportPeriod period, Markdown page) {
    page.heading(3, ReportData.stateOf(experiment) + ": " + experiment.name());
    page.paragraph(ReportData.messageOf(experiment));
    RunNotes.of(experiment).forEach(page::paragraph);
    var run = experiment.status().run();
    if (run == null) {
      return;
    }
    for (var probe : run.probes()) {
      page.paragraph(Phrases.probe(probe));
      if (!probe.series().isEmpty()) {
        page.paragraph(sparkline(probe.series()) + " (the peak of each step; ✗ lost requests)");
      }
    }
    page.table(RunNotes.TIMELINE_COLUMNS, RunNotes.timeline(run));
    var history = RunNotes.history(experiment, period);
    if (history.size() > 1) {
      page.table(RunNotes.HISTORY_COLUMNS, history);
    }
  }

  private static String sparkline(List<ProbeResult.Point> series) {
    double top = series.stream().mapToDouble(ProbeResult.Point::peak).max().orElse(0);
    return series.stream()
        .map(
            point ->
                point.failed() > 0
                    ? "✗"
                    : String.valueOf(
                        BLOCKS.charAt(
                            Math.clamp(
                                Math.round(point.peak() / top * (BLOCKS.length() - 1)),
                                0,
                                BLOCKS.length() - 1))))
        .collect(joining());
  }
}
