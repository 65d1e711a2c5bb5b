package dev.shakedown.cli.map;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.shakedown.core.map.CallGraph;
import dev.shakedown.core.map.CallGraph.Edge;
import dev.shakedown.core.map.CallGraph.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Places a graph in columns, callers left of what they call, by Sugiyama's method: turn the edges
 * that close a cycle, rank the nodes, give long edges a lane in each column that they cross, then
 * order and space each column. Long edges of one kind to one node share their lanes, which keeps a
 * database with thirty callers readable.
 *
 * @param routes one for each pair of nodes, with the call that is needed most
 */
public record MapLayout(List<List<Slot>> columns, List<Route> routes) {

  /**
   * The way of one edge.
   *
   * @param slots from left to right; a call to itself has one
   * @param backwards whether it closes a cycle, and so points left
   */
  public record Route(Edge edge, List<Slot> slots, boolean backwards) {}

  private record Link(Edge edge, Node left, Node right) {
    boolean backwards() {
      return !left.equals(edge.from());
    }
  }

  public static MapLayout of(CallGraph graph) {
    var pairs = new LinkedHashMap<List<Node>, Edge>();
    graph.edges().stream()
        .sorted(comparing(edge -> !edge.surprises()))
        .forEach(edge -> pairs.putIfAbsent(List.of(edge.from(), edge.to()), edge));
    var calls = new CallGraph(graph.nodes(), List.copyOf(pairs.values())).byCaller();
    var seen = new HashSet<Node>();
    var finished = new ArrayList<Node>();
    graph.callers().forEach(caller -> walk(caller, calls, seen, finished));
    // A depth-first walk finishes a callee before its caller, unless their edge closes a cycle.
    List<Node> order = finished.reversed();
    List<Link> links =
        pairs.values().stream()
            .map(
                edge ->
                    order.indexOf(edge.from()) <= order.indexOf(edge.to())
                        ? new Link(edge, edge.from(), edge.to())
                        : new Link(edge, edge.to(), edge.from()))
            .toList();
    MapLayout layout = route(order, ranks(order, links), links);
    Columns.order(layout.columns);
    Columns.space(layout.columns);
    return layout;
  }

  private static void walk(
      Node node, Map<Node, List<Edge>> calls, Set<Node> seen, List<Node> finished) {
    if (seen.add(node)) {
      calls.getOrDefault(node, List.of()).forEach(edge -> walk(edge.to(), calls, seen, finished));
      finished.add(node);
    }
  }

  private static Map<Node, Integer> ranks(List<Node> order, List<Link> all) {
    List<Link> links = all.stream().filter(link -> !link.left.equals(link.right)).toList();
    var ranks = new HashMap<Node, Integer>();
    for (Node node : order) {
      ranks.put(
          node,
          links.stream()
              .filter(link -> link.right.equals(node))
              .mapToInt(link -> ranks.getOrDefault(link.left, 0) + 1)
              .max()
              .orElse(0));
    }
    // A node with more edges to the right than to the left moves right, which shortens them.
    for (Node node : order.reversed()) {
      var right =
          links.stream()
              .filter(link -> link.left.equals(node))
              .mapToInt(link -> ranks.getOrDefault(link.right, 0))
              .summaryStatistics();
      if (right.getCount() > links.stream().filter(link -> link.right.equals(node)).count()) {
        ranks.put(node, right.getMin() - 1);
      }
    }
    return ranks;
  }

  private static MapLayout route(List<Node> order, Map<Node, Integer> ranks, List<Link> links) {
    var columns = new ArrayList<List<Slot>>();
    for (int rank = 0; rank <= Collections.max(ranks.values()); rank++) {
      columns.add(new ArrayList<>());
    }
    var boxes = new HashMap<Node, Slot>();
    order.forEach(node -> boxes.put(node, Slot.in(columns, ranks.getOrDefault(node, 0), node)));
    var lanes = new HashMap<List<Object>, Slot>();
    var routes = new ArrayList<Route>();
    for (Link link : links) {
      Edge edge = link.edge;
      var slots = new ArrayList<>(List.of(requireNonNull(boxes.get(link.left))));
      Slot end = requireNonNull(boxes.get(link.right));
      for (int column = slots.getFirst().column() + 1; column <= end.column(); column++) {
        int here = column;
        Slot next =
            column == end.column()
                ? end
                : lanes.computeIfAbsent(
                    List.of(edge.to(), edge.need(), edge.surprises(), link.backwards(), column),
                    _ -> Slot.in(columns, here, null));
        slots.getLast().join(next);
        slots.add(next);
      }
      routes.add(new Route(edge, slots, link.backwards()));
    }
    return new MapLayout(columns, routes);
  }
}
