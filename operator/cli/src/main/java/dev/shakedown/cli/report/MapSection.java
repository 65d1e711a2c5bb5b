package dev.shakedown.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Dependency.Need;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.cli.map.MapPhrases;
import dev.shakedown.cli.text.Phrases;
import dev.shakedown.core.map.CallGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One audit's map: the drawing, its legend, and every call with its figures. */
final class MapSection {
  /** Beyond this a drawing is of no use, and slow to lay out. */
  private static final int MOST_NODES = 250;

  private static final int MOST_EDGES = 750;
  private static final int UNFOLDED = 30;

  private MapSection() {}

  static Html of(ReliabilityAudit audit, Set<ResourceRef> failed) {
    var graph = MapPhrases.graph(audit);
    if (graph.edges().isEmpty()) {
      return new Html();
    }
    String name = Phrases.nameOf(audit);
    Html drawing =
        graph.nodes().size() > MOST_NODES || graph.edges().size() > MOST_EDGES
            ? Html.of(
                "<p>A map of more than {} services or {} calls is not drawn. Narrow the audit with"
                    + " its selector.</p>",
                MOST_NODES,
                MOST_EDGES)
            : Html.of(
                "<figure class=\"card\">{}<div class=\"scroll\">{}</div></figure>",
                legend(graph, failed),
                MapChart.of(Parts.anchor("map of " + name), graph, failed::contains));
    return Html.of(
        "<section class=\"drawing\"><h2>Map of {} <small>{} Callers are on the"
            + " left.</small></h2>{}</section>{}",
        name,
        MapPhrases.totals(AuditStatus.of(audit)),
        drawing,
        Parts.fold(
            graph.edges().size() <= UNFOLDED,
            "Every call, with its figures",
            Parts.table("calls", header(), rows(graph))));
  }

  static List<String> header() {
    return Stream.of(List.of("Caller", "Calls"), MapPhrases.COLUMNS, List.of("Note"))
        .flatMap(List::stream)
        .toList();
  }

  static List<List<String>> rows(CallGraph graph) {
    var rows = new ArrayList<List<String>>();
    for (var edge : graph.edges()) {
      var row =
          new ArrayList<>(
              List.of(
                  edge.from().label(),
                  edge.address() + MapPhrases.behind(edge).map(" (%s)"::formatted).orElse("")));
      row.addAll(MapPhrases.figures(edge));
      row.add(
          (MapPhrases.belief(edge).map("It is %s. "::formatted).orElse("")
                  + requireNonNullElse(edge.call().reason(), ""))
              .strip());
      rows.add(row);
    }
    return rows;
  }

  private static Html legend(CallGraph graph, Set<ResourceRef> failed) {
    var legend = Html.of("<figcaption class=\"legend\">");
    graph.edges().stream()
        .map(CallGraph.Edge::need)
        .distinct()
        .sorted()
        .forEach(
            need ->
                legend.add(
                    "<span>{}<b>{}</b>: {}</span>",
                    MapChart.sample(need.name()),
                    need,
                    MapPhrases.meaning(need)));
    if (graph.edges().stream().anyMatch(CallGraph.Edge::surprises)) {
      legend.add(
          "<span>{}<b>!</b> Hard, against the team's belief</span>",
          MapChart.sample(Need.Hard + " surprise"));
    }
    if (graph.nodes().stream().anyMatch(node -> failed.contains(node.ref()))) {
      legend.add("<span><i class=\"failing\">✗</i> failed a scenario</span>");
    }
    if (graph.nodes().stream().anyMatch(CallGraph.Node::outside)) {
      legend.add("<span><i class=\"outside\">&nbsp;&nbsp;</i> outside the cluster</span>");
    }
    return legend.add(
        "<span class=\"hint\">Point at a box to see only its calls.</span></figcaption>");
  }
}
