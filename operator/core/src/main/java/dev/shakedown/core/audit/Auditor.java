package dev.shakedown.core.audit;

import static dev.shakedown.api.audit.Severity.Blocker;
import static dev.shakedown.api.audit.Severity.High;
import static dev.shakedown.api.audit.Severity.Low;
import static dev.shakedown.api.audit.Severity.Medium;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.Severity;
import dev.shakedown.api.audit.Summary;
import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.checks.Rule;
import dev.shakedown.core.audit.model.ClusterView;
import dev.shakedown.core.audit.model.NamespaceView;
import dev.shakedown.core.audit.model.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs the rules, keeps one finding for each cause, applies exceptions, and sums up. */
public final class Auditor {
  public static final Comparator<Finding> WORST_FIRST =
      comparing(Finding::severity)
          .thenComparing(Finding::basis, Comparator.reverseOrder())
          .thenComparing(Finding::nature)
          .thenComparing(finding -> requireNonNullElse(finding.resource().namespace(), ""))
          .thenComparing(finding -> finding.resource().name())
          .thenComparing(finding -> finding.resource().kind())
          .thenComparing(Finding::check);

  /** Findings, worst first, and how many more an exception hides. */
  public record Found(List<Finding> findings, int excepted) {}

  private record Explained(String check, Workload workload) {}

  private record Drafted(Check check, DraftFinding draft) {}

  private final List<Rule> rules;

  private final @Nullable AuditMemory memory;
  private final int mostWhatIfs;

  public Auditor(List<Rule> rules) {
    this(rules, null, Integer.MAX_VALUE);
  }

  /** With a memory, an audit gives the same result, and does less work for it. */
  public Auditor(List<Rule> rules, @Nullable AuditMemory memory, int mostWhatIfs) {
    this.rules = rules;
    this.memory = memory;
    this.mostWhatIfs = mostWhatIfs;
  }

  public AuditReport audit(ClusterView view, AuditScope scope, Exemptions exemptions) {
    var found = find(view, scope, exemptions);
    return report(view, scope.workloads(view), found.findings, found.excepted, exemptions);
  }

  /** The first half of an audit, for a caller that sums up several views in one report. */
  public Found find(ClusterView view, AuditScope scope, Exemptions exemptions) {
    var findings = new ArrayList<Finding>();
    int excepted = 0;
    if (memory != null) {
      memory.begin(view);
    }
    for (var namespace : scope.namespaces()) {
      for (var drafted : causes(view.namespace(namespace))) {
        if (scope.includes(drafted.draft)) {
          var subject = drafted.draft.subject().ref();
          var ignore =
              IgnoreAnnotation.parse(
                  view.namespace(subject.namespace()).notes(subject).ignore(), rules);
          ignore.complaint().ifPresent(drafted.draft::addEvidence);
          var finding = drafted.draft.finish(drafted.check);
          if (exemptions.hide(finding) || ignore.hides(finding.check())) {
            excepted++;
          } else {
            findings.add(finding);
          }
        }
      }
    }
    findings.sort(WORST_FIRST);
    return new Found(findings, excepted);
  }

  /** Sums up findings, worst first. They and the workloads may be those of several views. */
  public AuditReport report(
      ClusterView view,
      List<Workload> workloads,
      List<Finding> findings,
      int excepted,
      Exemptions exemptions) {
    var placed = workloads.stream().filter(WhatIfs::hasOne).toList();
    var whatIfs = new WhatIfs().first(mostWhatIfs, placed);
    var summary = summarise(findings, workloads.size(), excepted);
    return new AuditReport(
        summary,
        List.copyOf(findings),
        new Ledger(view, workloads, summary).entries(),
        whatIfs,
        placed.size() - whatIfs.size(),
        exemptions.uses(rules.stream().map(Rule::check).toList()));
  }

  /** What the rules find, less what another finding already explains. */
  private List<Drafted> causes(NamespaceView namespace) {
    var drafts = new ArrayList<Drafted>();
    var explainers = new HashMap<Explained, DraftFinding>();
    var unknown = new UnknownValues(namespace.cluster());
    var found =
        memory == null
            ? rules.stream().map(rule -> rule.inspect(namespace).toList()).toList()
            : memory.inspect(rules, namespace);
    for (int i = 0; i < rules.size(); i++) {
      var check = rules.get(i).check();
      found.get(i).stream()
          .filter(draft -> !unknown.couldChange(check, draft))
          .forEach(
              draft -> {
                drafts.add(new Drafted(check, draft));
                // A Question is too unsure to stand in for another finding.
                for (var other : draft.isQuestion() ? List.<String>of() : check.explains()) {
                  draft
                      .workloads()
                      .forEach(
                          workload ->
                              explainers.putIfAbsent(new Explained(other, workload), draft));
                }
              });
    }
    var causes = new ArrayList<Drafted>();
    for (var drafted : drafts) {
      var workloads = drafted.draft.workloads();
      var others = new ArrayList<DraftFinding>();
      for (var workload : workloads) {
        var explainer = explainers.get(new Explained(drafted.check.id(), workload));
        if (explainer != null) {
          others.add(explainer);
        }
      }
      if (workloads.isEmpty() || others.size() < workloads.size()) {
        causes.add(drafted);
      } else {
        others.forEach(explainer -> explainer.standInFor(drafted.draft));
      }
    }
    return causes;
  }

  private static Summary summarise(List<Finding> findings, int workloads, int excepted) {
    var counts = new TreeMap<String, Map<Severity, Integer>>();
    var totals = new EnumMap<Severity, Integer>(Severity.class);
    for (var finding : findings) {
      counts
          .computeIfAbsent(finding.check(), _ -> new EnumMap<>(Severity.class))
          .merge(finding.severity(), 1, Integer::sum);
      totals.merge(finding.severity(), 1, Integer::sum);
    }
    var checks = new ArrayList<Summary.Count>();
    counts.forEach(
        (check, bySeverity) ->
            bySeverity.forEach(
                (severity, number) -> checks.add(new Summary.Count(check, severity, number))));
    return new Summary(
        workloads,
        findings.size(),
        totals.getOrDefault(Blocker, 0),
        totals.getOrDefault(High, 0),
        totals.getOrDefault(Medium, 0),
        totals.getOrDefault(Low, 0),
        excepted,
        List.copyOf(checks));
  }
}
