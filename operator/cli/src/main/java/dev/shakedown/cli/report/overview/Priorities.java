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
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;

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
    List<TrackRecord> explained = findings.stream().flatMap(it -> shown(it, failing)).toList();
    explained.forEach(it -> failing.remove(it.name()));
    failing.values().stream()
        .sorted(comparing(Priorities::rank))
        .collect(groupingBy(it -> remedy(it, scenarios), LinkedHashMap::new, toList()))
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

  /** The experiment that a finding cites, and any other in which the same kill fails. */
  private static Stream<TrackRecord> shown(Finding finding, Map<String, TrackRecord> failing) {
    return Scenarios.cited(finding).map(failing::get).stream()
        .flatMap(
            cited ->
                failing.values().stream()
                    .filter(it -> it.name().equals(cited.name()) || it.killsLike(cited)));
  }

  private static Candidate ofFindings(
      List<Finding> alike, Map<String, TrackRecord> failing, Scenarios scenarios) {
    Function<Finding, Rank> urgency =
        finding ->
            shown(finding, failing)
                .map(Priorities::rank)
                .reduce(rank(finding), BinaryOperator.minBy(Comparator.naturalOrder()));
    List<Finding> sorted = alike.stream().sorted(comparing(urgency)).toList();
    Finding first = sorted.getFirst();
    List<String> workloads =
        sorted.stream().map(finding -> scenarios.label(finding.resource())).distinct().toList();
    String because =
        first.basis() == Finding.Basis.Forced
            ? first.evidence()
            : first.evidence() + " " + first.impact();
    return new Candidate(
        urgency.apply(first),
        first.severity(),
        workloads.size(),
        new Priority(
            first.severity().name(),
            workloads.getFirst(),
            first.fix().summary(),
            because + others(workloads),
            Scenarios.cited(first).filter(failing::containsKey).orElse(null)));
  }

  /** The failures are sorted, with the most urgent first. */
  private static Candidate ofFailures(List<TrackRecord> alike, Scenarios scenarios) {
    TrackRecord worst = alike.getFirst();
    String message = worst.failure().orElseThrow().message();
    Optional<String> advice = advice(worst);
    List<String> workloads = alike.stream().map(scenarios::label).distinct().toList();
    return new Candidate(
        rank(worst),
        Severity.High,
        alike.size(),
        new Priority(
            "Failed",
            workloads.getFirst(),
            advice.orElse("Find out why it fails %s.".formatted(Scenario.situation(worst))),
            (advice.isPresent() ? message.substring(0, message.lastIndexOf("; ")) + "." : message)
                + others(workloads),
            worst.name()));
  }

  /** Failures with the same advice are one fix, and so are those of one workload with none. */
  private static String remedy(TrackRecord failing, Scenarios scenarios) {
    return advice(failing).orElse(scenarios.label(failing));
  }

  /** A run's message is what happened, then perhaps a semicolon and what to do. */
  private static Optional<String> advice(TrackRecord failing) {
    String message = failing.failure().orElseThrow().message();
    int start = message.lastIndexOf("; ") + 2;
    return start > 2 && start + 1 < message.length()
        ? Optional.of(
            message.substring(start, start + 1).toUpperCase(Locale.ROOT)
                + message.substring(start + 1))
        : Optional.empty();
  }

  /** The evidence is about the first workload alone, so the others are named apart. */
  private static String others(List<String> workloads) {
    return workloads.size() == 1
        ? ""
        : " Also in %s.".formatted(Wording.firstFew(workloads.subList(1, workloads.size())));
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
