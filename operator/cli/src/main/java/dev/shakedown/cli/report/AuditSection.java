package dev.shakedown.cli.report;

import static dev.shakedown.api.audit.Severity.High;
import static dev.shakedown.cli.report.Parts.UNFOLDED;
import static dev.shakedown.cli.report.Parts.badge;
import static dev.shakedown.cli.report.Parts.fold;
import static dev.shakedown.cli.report.Parts.table;
import static dev.shakedown.core.text.Wording.count;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.VerifyProgress;
import dev.shakedown.cli.map.MapPhrases;
import dev.shakedown.cli.report.overview.TrackRecord;
import dev.shakedown.cli.text.Phrases;
import dev.shakedown.core.text.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One audit: its findings, its matrix, its plan and its ledger. */
final class AuditSection {
  /** More findings of one check are folded into one line. */
  private static final int FEW = 3;

  private final ReliabilityAudit audit;
  private final AuditStatus status;
  private final Map<String, TrackRecord> experiments;
  private final Html page = new Html();

  private AuditSection(ReliabilityAudit audit, Map<String, TrackRecord> experiments) {
    this.audit = audit;
    this.experiments = experiments;
    status = AuditStatus.of(audit);
  }

  static Html of(ReliabilityAudit audit, Map<String, TrackRecord> experiments) {
    var section = new AuditSection(audit, experiments);
    var status = section.status;
    section.page.add(
        "<h2>Audit {}</h2><p>{}</p>", Phrases.nameOf(audit), ReportData.headline(status));
    section.findings(
        "Forced by experiment",
        "These happened when a fault was injected.",
        ReportData.findings(status, Finding.Basis.Forced));
    section.matrix();
    Optional.ofNullable(status.plan()).ifPresent(section::plan);
    section.findings(
        "Inferred from the objects",
        "These follow from the configuration. No experiment has shown them.",
        ReportData.findings(status, Finding.Basis.Inferred));
    var harms = Phrases.harms(status.whatIf());
    if (!harms.isEmpty()) {
      section.page.add(
          "{}",
          fold(
              false,
              "What if a node or zone is lost: " + count(harms.size(), "harmful case"),
              bullets(harms)));
    }
    return section.page;
  }

  static Html ledger(ReliabilityAudit audit) {
    var rows =
        AuditStatus.of(audit).ledger().stream()
            .map(entry -> List.of(entry.area(), badge(entry.state()), entry.detail()))
            .toList();
    return rows.isEmpty()
        ? new Html()
        : Html.of(
            "<h2>Ledger of {}</h2>{}",
            Phrases.nameOf(audit),
            table(
                "",
                List.of("Area", "State", "Evidence, reason, or the experiment that would close it"),
                rows));
  }

  private void findings(String title, String explanation, List<Finding> findings) {
    if (findings.isEmpty()) {
      return;
    }
    page.add("<h3>{} <small>{}</small></h3>", title, explanation);
    for (List<Finding> alike :
        findings.stream()
            .collect(groupingBy(it -> it.severity() + it.check(), LinkedHashMap::new, toList()))
            .values()) {
      Finding first = alike.getFirst();
      boolean urgent = first.severity().isAtLeast(High) || first.basis() == Finding.Basis.Forced;
      var cards = new Html();
      alike.forEach(
          finding ->
              cards.add(
                  "{}", card(finding, urgent && (alike.size() <= FEW || finding.equals(first)))));
      if (alike.size() <= FEW) {
        page.add("{}", cards);
      } else {
        page.add(
            "<details class=\"card {}\" {}><summary>{} <code>{}</code> <b>{}</b>"
                + " <small>{}</small></summary>{}</details>",
            first.basis(),
            urgent && alike.size() <= UNFOLDED ? "open" : "",
            badge(first.severity()),
            first.check(),
            count(alike.size(), "finding"),
            Wording.listed(alike.stream().map(it -> it.resource().name()).toList()),
            cards);
      }
    }
  }

  private static Html card(Finding finding, boolean open) {
    return Html.of(
        "<details class=\"card {}\" {}><summary>{} {} <code>{}</code> <b>{}</b></summary>"
            + "<dl><dt>Seen</dt><dd>{}</dd><dt>When</dt><dd>{}</dd><dt>Then</dt><dd>{}</dd><dt>Fix</dt><dd>{}{}</dd></dl></details>",
        finding.basis(),
        open ? "open" : "",
        badge(finding.severity()),
        finding.nature(),
        finding.check(),
        finding.resource(),
        finding.evidence(),
        finding.scenario(),
        finding.impact(),
        finding.fix().summary(),
        Phrases.command(finding)
            .map(command -> Html.of("<pre>{}</pre>", command))
            .orElseGet(Html::new));
  }

  private void matrix() {
    var faults = ReportData.faults(status);
    if (faults.isEmpty()) {
      return;
    }
    var header = new ArrayList<>(List.of("Workload"));
    faults.forEach(fault -> header.add(fault.name()));
    var rows = new ArrayList<List<Object>>();
    ReportData.matrix(status)
        .forEach(
            (workload, cells) -> {
              var row = new ArrayList<Object>(List.of(workload));
              faults.forEach(fault -> row.add(cell(cells.get(fault), faults.size() == 1)));
              rows.add(row);
            });
    page.add(
        "<h3>Matrix <small>Each workload's present template against each fault.</small></h3>{}",
        rows.size() <= UNFOLDED
            ? table("matrix", header, rows)
            : fold(false, count(rows.size(), "workload"), table("matrix", header, rows)));
  }

  /** There is room for the message only where there is one column. */
  private Html cell(@Nullable MatrixCell cell, boolean withMessage) {
    if (cell == null) {
      return Html.of("-");
    }
    return Html.of(
        "<span title=\"{}\">{}</span>{}",
        cell.message(),
        state(cell.state(), cell.experiment()),
        withMessage ? cell.message() : "");
  }

  private Html state(MatrixCell.State state, @Nullable String experiment) {
    TrackRecord record = experiments.get(audit.getMetadata().getNamespace() + "/" + experiment);
    return record == null
        ? badge(state)
        : Parts.link(badge(ReportData.stateOf(record, state)), record.name());
  }

  private void plan(VerifyProgress plan) {
    page.add(
        "<h3>Plan <small>{}</small></h3><p>{}</p>",
        requireNonNullElse(plan.message(), ""),
        MapPhrases.progress(plan));
    if (!plan.warnings().isEmpty()) {
      page.add(
          "{}",
          fold(
              plan.warnings().size() <= UNFOLDED,
              count(plan.warnings().size(), "warning"),
              bullets(plan.warnings())));
    }
    var rows =
        plan.steps().stream()
            .map(
                step ->
                    List.of(
                        step.workload(),
                        step.fault(),
                        requireNonNullElse(step.peer(), ""),
                        state(step.state(), step.experiment()),
                        step.lostRequests()))
            .toList();
    if (!rows.isEmpty()) {
      page.add(
          "{}",
          fold(
              plan.state() == VerifyProgress.State.Proposed,
              count(rows.size(), "step"),
              table("", List.of("Workload", "Fault", "Call", "State", "Requests lost"), rows)));
    }
  }

  private static Html bullets(List<String> items) {
    var list = Html.of("<ul>");
    items.forEach(item -> list.add("<li>{}</li>", item));
    return list.add("</ul>");
  }
}
