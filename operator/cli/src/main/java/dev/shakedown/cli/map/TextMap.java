package dev.shakedown.cli.map;

import static java.util.stream.Collectors.joining;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.cli.text.Escape;
import dev.shakedown.cli.text.Phrases;
import dev.shakedown.core.map.CallGraph;
import dev.shakedown.core.text.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** An audit's map for a terminal: the calls as trees, then what forcing them has found. */
final class TextMap {
  private static final int WIDTH = 100;

  /** One long name pushes its own figures to the right, and not those of every line. */
  private static final int WIDEST_NAME = 52;

  private static final int MOST_FINDINGS = 10;

  private final List<String> lines = new ArrayList<>();

  private TextMap() {}

  static String of(ReliabilityAudit audit) {
    var status = AuditStatus.of(audit);
    var graph = MapPhrases.graph(audit);
    var text = new TextMap();
    String title = "Audit " + Phrases.nameOf(audit);
    if (status.summary() == null && graph.edges().isEmpty()) {
      text.wrap("", title + " has no result yet; kubectl describe says why.");
    } else if (graph.edges().isEmpty()) {
      text.wrap(
          "",
          title
              + " knows of no call. To see calls in the traffic, add observe or partition to"
              + " spec.verify.faults.");
    } else {
      text.wrap("", title + " found " + MapPhrases.totals(status));
      text.lines.add("");
      text.lines.addAll(table(graph));
      text.lines.add("");
      text.notes(graph);
    }
    text.findings(
        status.findings().stream().filter(it -> it.basis() == Finding.Basis.Forced).toList());
    if (status.plan() != null) {
      text.lines.add("");
      text.wrap("", MapPhrases.progress(status.plan()));
    }
    return String.join("\n", text.lines);
  }

  /** The trees with their figures in columns, safe for a terminal. */
  private static List<String> table(CallGraph graph) {
    List<CallTree.Line> tree = CallTree.of(graph);
    var rows = new ArrayList<List<String>>();
    rows.add(row("", MapPhrases.COLUMNS.stream().map(it -> it.toUpperCase(Locale.ROOT))));
    for (var line : tree) {
      var edge = line.edge();
      rows.add(
          edge == null
              ? row(line.text(), Stream.of())
              : row(
                  line.text(),
                  Stream.concat(
                      MapPhrases.figures(edge).stream(), MapPhrases.belief(edge).stream())));
    }
    int[] widths = new int[MapPhrases.COLUMNS.size() + 2];
    for (var row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.min(WIDEST_NAME, Math.max(widths[column], row.get(column).length()));
      }
    }
    return rows.stream().map(row -> aligned(row, widths)).toList();
  }

  private static List<String> row(String name, Stream<String> figures) {
    return Stream.concat(Stream.of(name), figures).map(Escape::terminal).toList();
  }

  private static String aligned(List<String> row, int[] widths) {
    var line = new StringBuilder();
    for (int column = 0; column < row.size(); column++) {
      String cell = row.get(column);
      line.append(cell).repeat(' ', Math.max(0, widths[column] - cell.length()) + 2);
    }
    return line.toString().stripTrailing();
  }

  private void notes(CallGraph graph) {
    wrap(
        "",
        graph.edges().stream()
            .map(CallGraph.Edge::need)
            .filter(need -> need != Dependency.Need.Unknown)
            .distinct()
            .sorted()
            .map(need -> need + ": " + MapPhrases.meaning(need) + ".")
            .collect(joining(" ")));
    var reasons = new LinkedHashMap<String, Set<String>>();
    for (var edge : graph.edges()) {
      if (edge.call().reason() != null) {
        reasons
            .computeIfAbsent(edge.call().reason(), _ -> new LinkedHashSet<>())
            .add(edge.from().label() + " → " + edge.peer());
      }
    }
    if (!reasons.isEmpty()) {
      heading("Left out");
      reasons.forEach(
          (reason, calls) -> wrap("  ", Wording.firstFew(List.copyOf(calls)) + ": " + reason));
    }
    if (lines.getLast().isEmpty()) {
      lines.removeLast();
    }
  }

  private void findings(List<Finding> forced) {
    if (forced.isEmpty()) {
      return;
    }
    heading("Forced findings");
    for (var finding : forced.stream().limit(MOST_FINDINGS).toList()) {
      wrap("  ", "%s %s on %s".formatted(finding.severity(), finding.check(), finding.resource()));
      wrap("    ", finding.evidence());
    }
    if (forced.size() > MOST_FINDINGS) {
      wrap("  ", "shakedown report has %d more.".formatted(forced.size() - MOST_FINDINGS));
    }
  }

  private void heading(String title) {
    if (!lines.getLast().isEmpty()) {
      lines.add("");
    }
    lines.add(title);
  }

  private void wrap(String indent, String text) {
    var line = new StringBuilder();
    for (String word : Escape.terminal(text).split(" ", -1)) {
      if (!line.isEmpty() && indent.length() + line.length() + 1 + word.length() > WIDTH) {
        lines.add(indent + line);
        line.setLength(0);
      }
      line.append(line.isEmpty() ? "" : " ").append(word);
    }
    if (!line.isEmpty()) {
      lines.add(indent + line);
    }
  }
}
