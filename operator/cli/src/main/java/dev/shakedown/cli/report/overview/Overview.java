package dev.shakedown.cli.report.overview;

import static dev.shakedown.core.text.Wording.count;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.Severity;
import dev.shakedown.api.audit.Summary;
import dev.shakedown.cli.report.overview.Scenario.Standing;
import dev.shakedown.cli.text.Phrases;
import dev.shakedown.core.text.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * The first screen of a report.
 *
 * @param worse with what changed as their detail
 * @param serious the High and Blocker findings that no experiment has shown
 * @param gaps what the audits could not say
 */
public record Overview(
    ReportPeriod period,
    List<Scenario> scenarios,
    List<Scenario> worse,
    List<Priority> priorities,
    SortedMap<String, RunTally> days,
    long serious,
    List<String> gaps) {

  /** How the headline looks. */
  public enum Tone {
    bad,
    warn,
    good
  }

  public static Overview of(
      List<ReliabilityAudit> audits, List<TrackRecord> records, ReportPeriod period) {
    var scenarios = new Scenarios(audits, records, period);
    List<Finding> findings =
        audits.stream().flatMap(audit -> AuditStatus.of(audit).findings().stream()).toList();
    return new Overview(
        period,
        scenarios.all(),
        records.stream()
            .flatMap(
                record ->
                    Regressions.within(record, period)
                        .map(
                            what ->
                                scenarios.scenario(
                                    record,
                                    record.failure().isPresent()
                                        ? Standing.Failed
                                        : Standing.Proven,
                                    what))
                        .stream())
            .sorted(Comparator.comparing(Scenario::standing))
            .toList(),
        Priorities.of(findings, records, scenarios),
        RunTally.byDay(records, period),
        audits.stream().map(AuditStatus::of).mapToLong(Overview::serious).sum(),
        Stream.concat(
                audits.stream().flatMap(audit -> gap(audit).stream()), scenarios.gaps().stream())
            .toList());
  }

  public List<Scenario> with(Standing standing) {
    return scenarios.stream().filter(scenario -> scenario.standing() == standing).toList();
  }

  public RunTally runs() {
    return RunTally.sum(days.values());
  }

  public Tone tone() {
    if (!with(Standing.Failed).isEmpty()) {
      return Tone.bad;
    }
    boolean clear =
        !scenarios.isEmpty()
            && with(Standing.Untried).isEmpty()
            && worse.isEmpty()
            && serious == 0
            && gaps.isEmpty()
            && runs().failed() == 0;
    return clear ? Tone.good : Tone.warn;
  }

  public String headline() {
    int failed = with(Standing.Failed).size();
    int proven = with(Standing.Proven).size();
    String all = count(scenarios.size(), "scenario");
    if (failed > 0) {
      long workloads = with(Standing.Failed).stream().map(Scenario::workload).distinct().count();
      return "%d of %s failed, in %s.".formatted(failed, all, count(workloads, "workload"));
    }
    if (proven == 0) {
      return "Nothing is proven in this period.";
    }
    String standing = "%d of %s %s proven".formatted(proven, all, proven == 1 ? "is" : "are");
    return runs().failed() == 0
        ? standing + "."
        : "%s, after %s.".formatted(standing, count(runs().failed(), "failed run"));
  }

  /** What the headline must not be read without. */
  public String caveats() {
    var sentences = new ArrayList<String>();
    if (serious > 0) {
      sentences.add(
          "The configuration has %s that no experiment has tested."
              .formatted(count(serious, "High or Blocker finding")));
    }
    sentences.addAll(gaps.stream().limit(2).toList());
    if (gaps.size() > 2) {
      sentences.add("The audits have %d more such gaps.".formatted(gaps.size() - 2));
    }
    sentences.add("A scenario is one workload under one fault.");
    return String.join(" ", sentences);
  }

  private static long serious(AuditStatus status) {
    Summary summary = status.summary();
    long forced =
        status.findings().stream()
            .filter(
                it -> it.basis() == Finding.Basis.Forced && it.severity().isAtLeast(Severity.High))
            .count();
    return summary == null ? 0 : Math.max(0, summary.blocker() + summary.high() - forced);
  }

  private static Optional<String> gap(ReliabilityAudit audit) {
    AuditStatus status = AuditStatus.of(audit);
    String name = "Audit " + Phrases.nameOf(audit);
    var omitted = status.omitted();
    if (status.summary() == null) {
      return Optional.of(name + " has no result.");
    }
    if (omitted != null && omitted.matrix() + omitted.whatIf() + omitted.dependencies() > 0) {
      return Optional.of(
          name + " is too large for its status, so more is untried than is counted here.");
    }
    return status.notSeen().isEmpty()
        ? Optional.empty()
        : Optional.of("%s could not read %s.".formatted(name, Wording.listed(status.notSeen())));
  }
}
