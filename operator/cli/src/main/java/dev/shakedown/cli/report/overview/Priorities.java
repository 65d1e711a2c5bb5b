package dev.shakedown.cli.report.overview;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.Severity;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.core.text.Wording;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Picks what to fix first. What was seen to happen comes before what is inferred, and a fix counts
 * once.
 */
final class Priorities {
  private static final int MOST = 3;

  /** Most urgent first. */
  private enum Rank {
    LASTING_HARM,
    BLOCKER,
    REGRESSION,
    FAILURE,
    INFERRED_HIGH,
    FORCED_MINOR,
    INFERRED_MINOR
  }

  private record Candidate(Rank rank, Severity severity, int reach, Priority priority) {}

  private record Cause(String check, Finding.Basis basis, Severity severity) {}

  private Priorities() {}

  static List<Priority> of(List<Finding> findings, List<TrackRecord> records, Scenarios scenarios) {
    var failing = new LinkedHashMap<String, TrackRecord>();
    records.stream()
        .filter(it -> !it.measures() && it.failure().isPresent())
        .forEach(it -> failing.put(it.name(), it));
    var candidates = new ArrayList<Candidate>();
    findings.stream()
        .filter(
            finding ->
                finding.basis() == Finding.Basis.Forced
                    || finding.nature() != Finding.Nature.Question)
        .distinct()
        .collect(
            groupingBy(
                it -> new Cause(it.check(), it.basis(), it.severity()),
                LinkedHashMap::new,
                toList()))
        .values()
        .forEach(alike -> candidates.add(ofFindings(alike, failing, scenarios)));
    findings.stream()
        .flatMap(finding -> Scenarios.cited(finding).stream())
        .forEach(failing::remove);
    failing.values().stream()
        .collect(
            groupingBy(
                it -> it.namespace() + it.workloads() + (it.workloads().isEmpty() ? it.name() : ""),
                LinkedHashMap::new,
                toList()))
        .values()
        .forEach(alike -> candidates.add(ofFailures(alike, scenarios)));
    return candidates.stream()
        .sorted(
            comparing(Candidate::rank)
                .thenComparing(Candidate::severity)
                .thenComparing(Candidate::reach, Comparator.reverseOrder()))
        .limit(MOST)
        .map(Candidate::priority)
        .toList();
  }

  private static Candidate ofFindings(
      List<Finding> alike, Map<String, TrackRecord> failing, Scenarios scenarios) {
    Finding first = alike.getFirst();
    Optional<TrackRecord> worst =
        alike.stream()
            .flatMap(finding -> Scenarios.cited(finding).map(failing::get).stream())
            .min(comparing(Priorities::rank));
    Rank rank =
        Collections.min(
            List.of(rank(first), worst.map(Priorities::rank).orElse(Rank.INFERRED_MINOR)));
    List<String> workloads =
        alike.stream().map(finding -> scenarios.label(finding.resource())).distinct().toList();
    // The words of a finding are about its own object, so the others are named apart.
    String others =
        workloads.size() == 1
            ? ""
            : " Also in %s.".formatted(Wording.firstFew(workloads.subList(1, workloads.size())));
    String because =
        first.basis() == Finding.Basis.Forced
            ? first.evidence()
            : first.evidence() + " " + first.impact();
    return new Candidate(
        rank,
        first.severity(),
        workloads.size(),
        new Priority(
            first.severity().name(),
            workloads.getFirst(),
            first.fix().summary(),
            because + others,
            Scenarios.cited(first).filter(failing::containsKey).orElse(null)));
  }

  private static Candidate ofFailures(List<TrackRecord> alike, Scenarios scenarios) {
    TrackRecord worst = Collections.min(alike, comparing(Priorities::rank));
    String message = worst.failure().orElseThrow().message();
    Scenario scenario = scenarios.scenario(worst, Scenario.Standing.Failed, message);
    // A run's message is what happened, then perhaps a semicolon and what to do.
    int cut = message.lastIndexOf("; ");
    boolean advises = cut > 0 && cut + 3 < message.length();
    String action =
        advises
            ? message.substring(cut + 2, cut + 3).toUpperCase(Locale.ROOT)
                + message.substring(cut + 3)
            : "Find out why it fails %s.".formatted(scenario.situation());
    return new Candidate(
        rank(worst),
        Severity.High,
        alike.size(),
        new Priority(
            "Failed",
            scenario.workload(),
            action,
            advises ? message.substring(0, cut) + "." : message,
            worst.name()));
  }

  private static Rank rank(Finding finding) {
    if (finding.severity() == Severity.Blocker) {
      return Rank.BLOCKER;
    }
    boolean high = finding.severity() == Severity.High;
    if (finding.basis() == Finding.Basis.Forced) {
      return high ? Rank.FAILURE : Rank.FORCED_MINOR;
    }
    return high ? Rank.INFERRED_HIGH : Rank.INFERRED_MINOR;
  }

  private static Rank rank(TrackRecord failing) {
    Outcome outcome = failing.failure().map(PastRun::outcome).orElse(null);
    if (outcome == Outcome.CorruptedState || outcome == Outcome.NoRecovery) {
      return Rank.LASTING_HARM;
    }
    return Regressions.onset(failing).isPresent() ? Rank.REGRESSION : Rank.FAILURE;
  }
}
