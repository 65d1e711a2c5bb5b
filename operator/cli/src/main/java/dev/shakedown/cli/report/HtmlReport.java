package dev.shakedown.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.cli.report.overview.TrackRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Set;
import java.util.function.Function;

/** One page with no script and nothing to fetch. Its first screen can stand alone. */
final class HtmlReport {
  private HtmlReport() {}

  static String of(ReportData data) {
    var experiments = new HashMap<String, TrackRecord>();
    data.experiments().forEach(record -> experiments.put(record.name(), record));
    Set<ResourceRef> failed = data.failedWorkloads();
    var overview = new OverviewSection(data.overview());
    var sections = new LinkedHashMap<String, Html>();
    sections.put("Map", each(data, audit -> MapSection.of(audit, failed)));
    sections.put("Scenarios", overview.lists());
    sections.put("Findings", each(data, audit -> AuditSection.of(audit, experiments)));
    sections.put("Runs", RunSection.of(data));
    sections.put("Ledger", each(data, AuditSection::ledger));
    var navigation = new Html();
    var details = new Html();
    sections.forEach(
        (name, section) -> {
          if (!section.toString().isBlank()) {
            navigation.add("<a href=\"#{}\">{}</a>", name, name);
            details.add("<section id=\"{}\">{}</section>", name, section);
          }
        });
    return Html.of(
            """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <title>Shakedown report</title>
            <style>{}</style>
            <header><h1>Shakedown report <small>{} · {}</small></h1><nav>{}</nav></header>
            <main>{}{}</main>
            </html>\
            """,
            Html.of(style()),
            data.scope(),
            data.overview().period(),
            navigation,
            overview.screen(),
            details)
        .toString();
  }

  private static Html each(ReportData data, Function<ReliabilityAudit, Html> section) {
    var all = new Html();
    data.audits().forEach(audit -> all.add("{}", section.apply(audit)));
    return all;
  }

  private static String style() {
    try (var in = requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
