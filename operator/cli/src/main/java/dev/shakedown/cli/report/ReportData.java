package dev.shakedown.cli.report;

import static dev.shakedown.core.text.Wording.listed;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Condition;
import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.cli.report.overview.Overview;
import dev.shakedown.cli.report.overview.ReportPeriod;
import dev.shakedown.cli.report.overview.TrackRecord;
import dev.shakedown.cli.text.Phrases;
import dev.shakedown.core.text.Wording;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Everything that a report shows, gathered before any of it is printed. */
record ReportData(List<ReliabilityAudit> audits, List<TrackRecord> experiments, Overview overview) {
  /** Stands for the verdict of a run that asked a question. */
  static final String MEASURED = "Measured";

  static ReportData of(
      List<ReliabilityAudit> audits, List<ResilienceExperiment> experiments, ReportPeriod period) {
    var sorted = audits.stream().sorted(comparing(Phrases::nameOf)).toList();
    var records =
        experiments.stream()
            .map(TrackRecord::of)
            .sorted(
                comparing(TrackRecord::measures)
                    .thenComparing(ReportData::latest)
                    .thenComparing(TrackRecord::name))
            .toList();
    return new ReportData(sorted, records, Overview.of(sorted, records, period));
  }

  /** The namespaces that the report is about. */
  String scope() {
    var namespaces =
        Stream.concat(audits.stream(), experiments.stream().map(TrackRecord::experiment))
            .map(resource -> resource.getMetadata().getNamespace())
            .filter(Objects::nonNull)
            .distinct()
            .sorted()
            .toList();
    return namespaces.isEmpty() ? "saved results" : Wording.firstFew(namespaces);
  }

  /** Those with a Forced finding, or with an experiment that fails. */
  Set<ResourceRef> failedWorkloads() {
    var failed = new HashSet<ResourceRef>();
    audits.forEach(
        audit ->
            findings(AuditStatus.of(audit), Finding.Basis.Forced)
                .forEach(finding -> failed.add(finding.resource())));
    for (TrackRecord record : experiments) {
      if (!record.measures() && record.failure().isPresent()) {
        record.workloads().stream()
            .map(workload -> workload.split("/", 2))
            .forEach(
                parts ->
                    failed.add(
                        new ResourceRef(parts[0], record.namespace(), parts[parts.length - 1])));
      }
    }
    return failed;
  }

  static String stateOf(TrackRecord record) {
    return stateOf(record, latest(record));
  }

  static String stateOf(TrackRecord record, MatrixCell.State state) {
    boolean answered =
        switch (state) {
          case Passed, Failed, Aborted, Inconclusive -> true;
          case Refused, Running, Stale, Untried -> false;
        };
    return record.measures() && answered ? MEASURED : state.name();
  }

  static String messageOf(TrackRecord record) {
    var run = record.status().run();
    return run != null && run.message() != null
        ? run.message()
        : requireNonNullElse(record.status().message(), "It has not run.");
  }

  static List<Finding> findings(AuditStatus status, Finding.Basis basis) {
    return status.findings().stream().filter(finding -> finding.basis() == basis).toList();
  }

  /** The audit's result in a sentence or three, with whatever it had to leave out. */
  static String headline(AuditStatus status) {
    var summary = status.summary();
    if (summary == null) {
      return status.conditions().stream()
          .map(Condition::message)
          .findFirst()
          .orElse("It has not run yet.");
    }
    var omitted = status.omitted();
    return Phrases.totals(summary)
        + (omitted == null || omitted.findings() == 0
            ? ""
            : " The %d least severe did not fit in status.".formatted(omitted.findings()))
        + (status.notSeen().isEmpty() ? "" : " Not seen: %s.".formatted(listed(status.notSeen())));
  }

  /** The matrix by workload, then by fault. */
  static Map<String, Map<Verify.Fault, MatrixCell>> matrix(AuditStatus status) {
    var rows = new TreeMap<String, Map<Verify.Fault, MatrixCell>>();
    status
        .matrix()
        .forEach(
            cell ->
                rows.computeIfAbsent(
                        cell.resource().kind() + " " + cell.resource().name(),
                        _ -> new EnumMap<>(Verify.Fault.class))
                    .put(cell.fault(), cell));
    return rows;
  }

  static List<Verify.Fault> faults(AuditStatus status) {
    return status.matrix().stream().map(MatrixCell::fault).distinct().sorted().toList();
  }

  private static MatrixCell.State latest(TrackRecord record) {
    var run = record.status().run();
    if (run == null) {
      return MatrixCell.State.Untried;
    }
    return run.verdict() == null
        ? MatrixCell.State.Running
        : MatrixCell.State.valueOf(run.verdict().name());
  }
}
