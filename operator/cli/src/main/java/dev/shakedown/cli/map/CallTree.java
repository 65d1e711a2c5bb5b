package dev.shakedown.cli.map;

import dev.shakedown.core.map.CallGraph;
import dev.shakedown.core.map.CallGraph.Edge;
import dev.shakedown.core.map.CallGraph.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The graph as trees, with each call on one line. A workload's own calls are listed once, where it
 * is nearest to a root.
 */
final class CallTree {
  /** A longer chain goes on as a tree of its own, so that lines stay short. */
  private static final int DEEPEST = 6;

  /** A root has no edge. The text holds the branches and the name. */
  record Line(String text, @Nullable Edge edge) {}

  private final Map<Node, List<Edge>> calls;
  private final Map<Node, Integer> depths = new HashMap<>();
  private final Set<Edge> branching = new HashSet<>();
  private final Set<Node> listed = new HashSet<>();
  private final List<Line> lines = new ArrayList<>();

  private CallTree(CallGraph graph) {
    calls = graph.byCaller();
  }

  static List<Line> of(CallGraph graph) {
    var tree = new CallTree(graph);
    for (Node root : graph.callers()) {
      if (tree.depths.putIfAbsent(root, 0) == null) {
        tree.grow(root);
        tree.lines.add(new Line(root.label(), null));
        tree.list(root, "", new HashSet<>());
      }
    }
    return tree.lines;
  }

  private void grow(Node root) {
    var queue = new ArrayDeque<>(List.of(root));
    while (!queue.isEmpty()) {
      Node caller = queue.remove();
      int depth = depths.getOrDefault(caller, 0) + 1;
      for (Edge edge : calls.getOrDefault(caller, List.of())) {
        if (depth < DEEPEST && depths.putIfAbsent(edge.to(), depth) == null) {
          branching.add(edge);
          queue.add(edge.to());
        }
      }
    }
  }

  private void list(Node caller, String indent, Set<Node> above) {
    listed.add(caller);
    above.add(caller);
    List<Edge> edges = calls.getOrDefault(caller, List.of());
    for (int i = 0; i < edges.size(); i++) {
      Edge edge = edges.get(i);
      boolean last = i == edges.size() - 1;
      boolean branches = branching.remove(edge);
      lines.add(
          new Line(
              indent + (last ? "└─ " : "├─ ") + edge.address() + remark(edge, branches, above),
              edge));
      if (branches) {
        list(edge.to(), indent + (last ? "   " : "│  "), above);
      }
    }
    above.remove(caller);
  }

  private String remark(Edge edge, boolean branches, Set<Node> above) {
    var remarks = new StringJoiner(", ", " (", ")").setEmptyValue("");
    MapPhrases.behind(edge).ifPresent(remarks::add);
    if (above.contains(edge.to())) {
      remarks.add(edge.to().equals(edge.from()) ? "itself" : "cycle");
    } else if (!branches && calls.containsKey(edge.to())) {
      remarks.add(listed.contains(edge.to()) ? "see above" : "see below");
    }
    return remarks.toString();
  }
}
