package dev.shakedown.cli.map;

import static dev.shakedown.core.text.Wording.count;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Dependency.Need;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.VerifyProgress;
import dev.shakedown.core.map.CallGraph;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the terminal and the report both say about a map. Nothing here is escaped. */
public final class MapPhrases {
  public static final List<String> COLUMNS =
      List.of("Need", "Timeout", "Attempts", "Tolerates", "Basis");

  private MapPhrases() {}

  public static CallGraph graph(ReliabilityAudit audit) {
    return CallGraph.of(
        AuditStatus.of(audit).dependencies(),
        requireNonNullElse(audit.getMetadata().getNamespace(), ""));
  }

  /** Such as {@code 7 calls: 4 Hard, 3 Soft.} */
  public static String totals(AuditStatus status) {
    var needs =
        status.dependencies().stream()
            .collect(groupingBy(CallGraph::needOf, TreeMap::new, counting()))
            .entrySet()
            .stream()
            .map(need -> need.getValue() + " " + need.getKey())
            .collect(joining(", "));
    int omitted = status.omitted() == null ? 0 : status.omitted().dependencies();
    return "%s: %s.%s"
        .formatted(
            count(status.dependencies().size(), "call"),
            needs,
            omitted == 0 ? "" : " %d more did not fit in status.".formatted(omitted));
  }

  /** The values under {@link #COLUMNS}. */
  public static List<String> figures(CallGraph.Edge edge) {
    Dependency call = edge.call();
    return Stream.<@Nullable Object>of(
            edge.need(), call.timeout(), call.attempts(), call.tolerates(), call.basis())
        .map(value -> Objects.toString(value, "-"))
        .toList();
  }

  /** Such as {@code Hard, timeout 1.5s, attempts 3, basis Forced}. */
  public static String describe(CallGraph.Edge edge) {
    List<String> figures = figures(edge);
    var text = new StringJoiner(", ").add(figures.getFirst());
    for (int i = 1; i < figures.size(); i++) {
      if (!figures.get(i).equals("-")) {
        text.add(COLUMNS.get(i).toLowerCase(Locale.ROOT) + " " + figures.get(i));
      }
    }
    belief(edge).ifPresent(text::add);
    return text.toString();
  }

  /** Where the call ends, if the name that is called does not say. */
  public static Optional<String> behind(CallGraph.Edge edge) {
    return edge.to().outside()
        ? Optional.of("outside")
        : Optional.of(edge.to().label()).filter(label -> !label.equals(edge.peer()));
  }

  public static Optional<String> belief(CallGraph.Edge edge) {
    return Optional.ofNullable(edge.call().believed())
        .filter(believed -> believed != edge.need())
        .map(believed -> "believed " + believed);
  }

  public static String meaning(Need need) {
    return switch (need) {
      case Hard -> "requests fail without it";
      case Soft -> "requests survive its loss";
      case Background -> "no request uses it";
      case Unknown -> "not yet known";
    };
  }

  /** How far verify is, and what it has cost. */
  public static String progress(VerifyProgress plan) {
    String runs = count(plan.runs(), "run");
    String stands =
        switch (requireNonNullElse(plan.state(), VerifyProgress.State.Running)) {
          case Proposed -> "Proposed: %s in about %s.".formatted(runs, plan.time());
          case Done -> "Done: %d of %s finished.".formatted(plan.finished(), runs);
          case Running, Waiting ->
              "%d of %s finished, with about %s to go."
                  .formatted(plan.finished(), runs, plan.timeLeft());
        };
    return plan.requests() == 0
        ? stands
        : "%s The probes lost %,d of %,d requests."
            .formatted(stands, plan.lostRequests(), plan.requests());
  }
}
