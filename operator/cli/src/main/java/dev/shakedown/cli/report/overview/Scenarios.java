package dev.shakedown.cli.report.overview;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.api.audit.WhatIf;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.cli.report.overview.Scenario.Standing;
import dev.shakedown.cli.text.Phrases;
import dev.shakedown.core.map.CallGraph;
import dev.shakedown.core.map.MapRuns;
import dev.shakedown.core.text.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers every scenario once, though an audit and an experiment may both tell of it. */
final class Scenarios {
  private static final Pattern CITED = Pattern.compile("experiment ([a-z0-9.-]*[a-z0-9])");

  private final ReportPeriod period;
  private final Map<String, TrackRecord> records = new LinkedHashMap<>();
  private final boolean qualified;
  private final Set<String> stale = new HashSet<>();
  private final Set<String> mentioned = new HashSet<>();
  private final List<Scenario> all = new ArrayList<>();
  private final List<String> gaps = new ArrayList<>();

  Scenarios(List<ReliabilityAudit> audits, List<TrackRecord> experiments, ReportPeriod period) {
    this.period = period;
    experiments.forEach(it -> records.put(it.name(), it));
    qualified =
        Stream.concat(
                    experiments.stream().map(TrackRecord::namespace),
                    audits.stream().flatMap(Scenarios::namespaces))
                .distinct()
                .count()
            > 1;
    audits.forEach(this::addMatrix);
    experiments.forEach(this::add);
    audits.forEach(this::addCalls);
    audits.forEach(this::addFindings);
    audits.forEach(this::addIdleWorkloads);
  }

  /** Two audits, or an audit and a team's own experiment, can say the same thing. */
  List<Scenario> all() {
    return all.stream()
        .collect(groupingBy(it -> it.standing() + it.title(), LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(Scenario::merged)
        .sorted(comparing(Scenario::workload))
        .toList();
  }

  /** The workloads that an audit counts and does not name. */
  List<String> gaps() {
    return gaps;
  }

  /** The experiment that a finding names as its evidence, as NAMESPACE/NAME. */
  static Optional<String> cited(Finding finding) {
    return CITED
        .matcher(finding.evidence())
        .results()
        .findFirst()
        .map(found -> qualify(finding.resource().namespace(), found.group(1)));
  }

  String label(ResourceRef workload) {
    return qualified ? qualify(workload.namespace(), workload.name()) : workload.name();
  }

  String label(TrackRecord record) {
    var names = record.workloads().stream().map(it -> it.substring(it.indexOf('/') + 1)).toList();
    String workload =
        names.isEmpty() ? record.experiment().getMetadata().getName() : Wording.firstFew(names);
    return qualified ? qualify(record.namespace(), workload) : workload;
  }

  Scenario scenario(TrackRecord record, Standing standing, String detail) {
    return new Scenario(standing, label(record), Scenario.situation(record), detail, record.name());
  }

  private void add(TrackRecord record) {
    if (record.measures()) {
      return;
    }
    PastRun passed = record.status().lastPassed();
    Optional<PastRun> failure = record.failure();
    if (failure.isEmpty() && record.fault().equals("observe")) {
      return;
    }
    record.workloads().forEach(workload -> mentioned.add(qualify(record.namespace(), workload)));
    if (failure.isPresent()) {
      all.add(scenario(record, Standing.Failed, failure.get().message()));
    } else if (passed == null) {
      all.add(scenario(record, Standing.Untried, whyUntried(record.status())));
    } else {
      Optional<String> doubt =
          stale.contains(record.name())
              ? Optional.of("It passed on an earlier revision of the workload.")
              : record.doubt(passed, period);
      all.add(
          scenario(
              record,
              doubt.isPresent() ? Standing.Untried : Standing.Proven,
              doubt.orElse(passed.message())));
    }
  }

  private static String whyUntried(ExperimentStatus status) {
    if (status.history().isEmpty()) {
      return requireNonNullElse(status.message(), "It has not run.");
    }
    PastRun last = status.history().getFirst();
    return last.verdict() + ": " + last.message();
  }

  private void addMatrix(ReliabilityAudit audit) {
    for (MatrixCell cell : AuditStatus.of(audit).matrix()) {
      ResourceRef workload = placed(cell.resource(), audit);
      String experiment =
          cell.experiment() == null ? "" : qualify(workload.namespace(), cell.experiment());
      Standing standing =
          switch (cell.state()) {
            case Failed, Aborted -> Standing.Failed;
            case Passed -> Standing.Proven;
            case Inconclusive, Refused, Running, Stale, Untried -> Standing.Untried;
          };
      if (records.containsKey(experiment)) {
        if (cell.state() == MatrixCell.State.Stale) {
          stale.add(experiment);
        }
      } else if (standing == Standing.Failed || !MapRuns.FAULTS.contains(cell.fault().name())) {
        add(standing, workload, Scenario.situation(cell.fault().name()), cell.message());
      }
    }
  }

  /** A Hard or Background call is a fact of the map, and neither proof nor failure. */
  private void addCalls(ReliabilityAudit audit) {
    for (Dependency call : AuditStatus.of(audit).dependencies()) {
      ResourceRef caller = placed(call.from(), audit);
      String situation = "when %s is down".formatted(call.to().name());
      switch (CallGraph.needOf(call)) {
        case Soft ->
            add(Standing.Proven, caller, situation, "The probed requests succeeded without it.");
        case Unknown ->
            add(
                Standing.Untried,
                caller,
                situation,
                requireNonNullElse(call.reason(), "The call has not been forced."));
        case Hard, Background -> mentioned.add(key(caller));
      }
    }
  }

  private void addFindings(ReliabilityAudit audit) {
    var failed = new HashSet<@Nullable String>();
    all.stream()
        .filter(it -> it.standing() == Standing.Failed)
        .forEach(it -> failed.add(it.experiment()));
    AuditStatus status = AuditStatus.of(audit);
    status.matrix().stream()
        .filter(cell -> cell.experiment() != null && cell.state() == MatrixCell.State.Failed)
        .map(
            cell -> qualify(cell.resource().namespace(), requireNonNullElse(cell.experiment(), "")))
        .filter(name -> !records.containsKey(name))
        .forEach(failed::add);
    for (Finding finding : status.findings()) {
      if (finding.basis() == Finding.Basis.Forced
          && cited(finding).filter(failed::contains).isEmpty()) {
        add(
            Standing.Failed,
            placed(finding.resource(), audit),
            Scenario.situation(finding),
            finding.evidence());
      }
    }
  }

  private void addIdleWorkloads(ReliabilityAudit audit) {
    AuditStatus status = AuditStatus.of(audit);
    Stream.concat(
            status.whatIf().stream().map(WhatIf::resource),
            status.matrix().stream().map(MatrixCell::resource))
        .map(workload -> placed(workload, audit))
        .filter(workload -> !mentioned.contains(key(workload)))
        .forEach(
            workload ->
                add(Standing.Untried, workload, "under any fault", "No experiment has tried it."));
    Set<String> places = new HashSet<>(namespaces(audit).toList());
    places.add(requireNonNullElse(audit.getMetadata().getNamespace(), ""));
    long named =
        mentioned.stream()
            .filter(key -> places.stream().anyMatch(place -> key.startsWith(qualify(place, ""))))
            .count();
    long unnamed = status.summary() == null ? 0 : status.summary().workloads() - named;
    if (unnamed > 0) {
      gaps.add(
          "Audit %s has %s besides, such as Jobs and DaemonSets, that nothing has tried."
              .formatted(Phrases.nameOf(audit), Wording.count(unnamed, "workload")));
    }
  }

  private void add(Standing standing, ResourceRef workload, String situation, String detail) {
    mentioned.add(key(workload));
    all.add(new Scenario(standing, label(workload), situation, detail, null));
  }

  private static Stream<String> namespaces(ReliabilityAudit audit) {
    AuditStatus status = AuditStatus.of(audit);
    return Stream.concat(
            status.findings().stream().map(Finding::resource),
            status.whatIf().stream().map(WhatIf::resource))
        .map(ResourceRef::namespace)
        .filter(Objects::nonNull);
  }

  private static ResourceRef placed(ResourceRef ref, ReliabilityAudit audit) {
    return ref.namespace() != null
        ? ref
        : new ResourceRef(ref.kind(), audit.getMetadata().getNamespace(), ref.name());
  }

  private static String key(ResourceRef workload) {
    return qualify(workload.namespace(), workload.kind() + "/" + workload.name());
  }

  private static String qualify(@Nullable String namespace, String name) {
    return namespace == null || namespace.isEmpty() ? name : namespace + "/" + name;
  }
}
