package dev.shakedown.cli.audit;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.Severity;
import dev.shakedown.cli.input.Coverage;
import dev.shakedown.cli.input.Location;
import dev.shakedown.cli.repository.DeployedSystem;
import dev.shakedown.cli.repository.FileInventory;
import dev.shakedown.cli.repository.SourceObject;
import dev.shakedown.core.audit.AuditScope;
import dev.shakedown.core.audit.Auditor;
import dev.shakedown.core.audit.Exemptions;
import dev.shakedown.core.audit.Rules;
import dev.shakedown.core.audit.model.ClusterView;
import dev.shakedown.core.audit.model.Inventory;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.kube.model.KubernetesVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Audits one system after another, and sums them up. What several share counts once. */
final class Tally {
  private static final String ACROSS_FOLDERS =
      "This depends on which folders are applied together, which the files do not tell.";
  private static final String INEXACT = "Something that was not seen may change this.";

  private record Found(Finding finding, @Nullable Location location) {}

  private final Auditor auditor = new Auditor(Rules.all());
  private final Coverage coverage;
  private final Map<Found, Set<String>> found = new LinkedHashMap<>();
  private final Set<String> systems = new LinkedHashSet<>();
  private final List<Workload> workloads = new ArrayList<>();
  private final Set<List<Object>> counted = new HashSet<>();
  private ClusterView lastView = new ClusterView(Inventory.ofFiles(List.of()));
  private int ignored;
  private boolean sawWorkloads;

  Tally(Coverage coverage) {
    this.coverage = coverage;
  }

  void add(ClusterView view, AuditScope scope) {
    audit(view, scope).forEach(finding -> found.put(new Found(finding, null), Set.of()));
    workloads.addAll(scope.workloads(view));
  }

  void add(DeployedSystem system, KubernetesVersion version) {
    var files = new FileInventory(system.parts().stream().flatMap(List::stream).toList(), coverage);
    var view = new ClusterView(files.inventory().withVersion(version));
    var scope = AuditScope.everything(view);
    var findings = audit(view, scope);
    boolean partial = system.parts().stream().flatMap(List::stream).anyMatch(SourceObject::partial);
    if (system.parts().size() > 1) {
      findings = reconcile(findings, system.parts(), version);
    }
    for (var finding : findings) {
      var source = files.find(finding.resource());
      // Policies only add, so one that was left out may allow what the others do not.
      boolean unsure =
          isDefect(finding)
              && (source.filter(one -> !one.exact()).isPresent()
                  || (partial && finding.check().startsWith("netpol/")));
      var location =
          source.map(one -> one.manifest().locate(requireNonNullElse(finding.field(), "")));
      found
          .computeIfAbsent(
              new Found(unsure ? question(finding, INEXACT) : finding, location.orElse(null)),
              _ -> new LinkedHashSet<>())
          .add(system.name());
    }
    for (var workload : scope.workloads(view)) {
      var place = files.find(workload.ref()).map(one -> one.manifest().locate(""));
      if (counted.add(List.of(workload.ref(), place))) {
        workloads.add(workload);
      }
    }
    systems.add(system.name());
    sawWorkloads |= system.hasWorkloads();
  }

  Audited finish(List<Exemptions.Scoped> exceptions, Baseline baseline) {
    var exemptions = new Exemptions(exceptions, Instant.now());
    var kept = new ArrayList<Reported>();
    found.forEach(
        (one, names) -> {
          if (!exemptions.hide(one.finding())) {
            kept.add(new Reported(one.finding(), one.location(), named(names)));
          }
        });
    kept.sort(comparing(Reported::finding, Auditor.WORST_FIRST));
    var fresh = baseline.without(kept, systems);
    var report =
        auditor.report(
            lastView,
            workloads,
            fresh.stream().map(Reported::finding).toList(),
            ignored + found.size() - kept.size(),
            exemptions);
    for (var use : report.exceptions()) {
      switch (use.state()) {
        case Expired ->
            coverage.warn(
                "the exception for %s ended on %s"
                    .formatted(use.check(), exceptions.get(use.index()).exemption().until()));
        case UnknownCheck ->
            coverage.warn("an exception names %s, which is not a check".formatted(use.check()));
        case Active, Unused -> {}
      }
    }
    return new Audited(
        report,
        fresh,
        kept.size() - fresh.size(),
        named(systems),
        coverage,
        lastView,
        sawWorkloads || !workloads.isEmpty());
  }

  /** Exceptions wait for {@link #finish}, since one system may hold those for another. */
  private List<Finding> audit(ClusterView view, AuditScope scope) {
    var result = auditor.find(view, scope, new Exemptions(List.of(), Instant.now()));
    ignored += result.excepted();
    lastView = view;
    return result.findings();
  }

  /** What holds whether or not the parts are applied together stays. The rest is a Question. */
  private List<Finding> reconcile(
      List<Finding> together, List<List<SourceObject>> parts, KubernetesVersion version) {
    var apart = new ArrayList<Finding>();
    for (var part : parts) {
      var view =
          new ClusterView(new FileInventory(part, coverage).inventory().withVersion(version));
      var none = new Exemptions(List.of(), Instant.now());
      apart.addAll(auditor.find(view, AuditScope.everything(view), none).findings());
    }
    var causesApart = apart.stream().map(Tally::cause).collect(toSet());
    var subjectsTogether = together.stream().map(one -> cause(one).subList(0, 2)).collect(toSet());
    var findings = new ArrayList<Finding>();
    for (var finding : together) {
      findings.add(
          causesApart.contains(cause(finding)) ? finding : question(finding, ACROSS_FOLDERS));
    }
    for (var finding : apart) {
      if (isDefect(finding) && !subjectsTogether.contains(cause(finding).subList(0, 2))) {
        findings.add(question(finding, ACROSS_FOLDERS));
      }
    }
    return findings;
  }

  private static List<Object> cause(Finding finding) {
    return List.of(finding.check(), finding.resource(), finding.nature(), finding.severity());
  }

  private static boolean isDefect(Finding finding) {
    return finding.nature() == Finding.Nature.Defect;
  }

  /** Only a Defect can be High. A fix for what may not be wrong is not offered as a command. */
  private static Finding question(Finding finding, String why) {
    return new Finding(
        finding.check(),
        finding.severity().isAtLeast(Severity.High) ? Severity.Medium : finding.severity(),
        Finding.Nature.Question,
        finding.basis(),
        finding.resource(),
        finding.field(),
        finding.evidence() + " " + why,
        finding.scenario(),
        finding.impact(),
        new Finding.Fix(finding.fix().summary(), null, null));
  }

  private static List<String> named(Set<String> systems) {
    return systems.stream().filter(name -> !name.isEmpty()).toList();
  }
}
