package dev.shakedown.cli.report;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.averagingLong;
import static java.util.stream.Collectors.groupingBy;

import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.cli.map.MapLayout;
import dev.shakedown.cli.map.MapLayout.Route;
import dev.shakedown.cli.map.MapPhrases;
import dev.shakedown.cli.map.Slot;
import dev.shakedown.core.map.CallGraph;
import dev.shakedown.core.map.CallGraph.Edge;
import dev.shakedown.core.map.CallGraph.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The map as SVG. A line's pattern tells the need, so it reads in grey and on paper. */
final class MapChart {
  /** Of the monospaced font that report.css gives the labels. */
  private static final double CHARACTER_WIDTH = 7.25;

  private static final int LONGEST_LABEL = 24;
  private static final int PADDING = 8;
  private static final int MARGIN = 10;
  private static final int ARROW = 8;
  private static final int PAGE_WIDTH = 1100;
  private static final int NARROWEST_GAP = 56;
  private static final int ROOMY_GAP = 130;

  /** Where lines of one kind meet a box. */
  private record Port(Slot box, boolean right, String kind, boolean backwards) {}

  private final String id;
  private final CallGraph graph;
  private final MapLayout layout;
  private final Predicate<ResourceRef> failed;
  private final long[] lefts;
  private final long[] rights;
  private final Map<Port, Long> ports = new HashMap<>();
  private final Html svg = new Html();

  private MapChart(String id, CallGraph graph, Predicate<ResourceRef> failed) {
    this.id = id;
    this.graph = graph;
    this.failed = failed;
    layout = MapLayout.of(graph);
    long[] widths = layout.columns().stream().mapToLong(this::width).toArray();
    long[] climbs = climbs();
    long spare =
        Math.max(
            0, PAGE_WIDTH - Arrays.stream(widths).sum() - NARROWEST_GAP * (widths.length - 1L));
    long total = Arrays.stream(climbs).sum();
    lefts = new long[widths.length];
    rights = new long[widths.length];
    for (int column = 0; column < widths.length; column++) {
      long gap =
          Math.min(
              NARROWEST_GAP + spare * climbs[column] / Math.max(1, total),
              ROOMY_GAP + climbs[column] / 20);
      lefts[column] = column == 0 ? MARGIN : rights[column - 1] + gap;
      rights[column] = lefts[column] + widths[column];
    }
  }

  /** {@code id} is fit for a selector. */
  static Html of(String id, CallGraph graph, Predicate<ResourceRef> failed) {
    var chart = new MapChart(id, graph, failed);
    List<Slot> slots = chart.layout.columns().stream().flatMap(List::stream).toList();
    chart.spreadPorts();
    // What is needed most is drawn last, and so on top.
    chart.layout.routes().stream()
        .sorted(Comparator.comparing((Route route) -> route.edge().need()).reversed())
        .forEach(chart::line);
    slots.forEach(chart::box);
    long width = chart.rights[chart.rights.length - 1] + 2 * MARGIN;
    long height = slots.stream().mapToLong(Slot::middle).max().orElse(0) + Slot.BOX_HEIGHT + MARGIN;
    return Html.of(
        "<style>{}</style><svg id=\"{}\" class=\"map\" viewBox=\"0 -{} {} {}\""
            + " style=\"--width:{}px\" role=\"img\" aria-label=\"Who calls whom. The table below"
            + " has every call.\">{}</svg>",
        chart.highlights(),
        id,
        MARGIN,
        width,
        height,
        width,
        chart.svg);
  }

  /** A sample for the legend. */
  static Html sample(String kind) {
    return Html.of(
        "<svg class=\"map sample\" viewBox=\"0 0 44 12\" aria-hidden=\"true\"><g class=\"call"
            + " {}\"><path d=\"M0 6H36\"/>{}</g></svg>",
        kind,
        arrow(44, 6, 1));
  }

  /** Pointing at a box fades all that it does not call and is not called by. */
  private Html highlights() {
    var rules = new Html();
    for (int node = 0; node < graph.nodes().size(); node++) {
      rules.add("#{}:has(.n{}:is(:hover,:focus)) g:not(.t{}){opacity:.12}", id, node, node);
    }
    return rules;
  }

  /** How far lines rise and fall before each column. Steep lines are told apart only with room. */
  private long[] climbs() {
    long[] climbs = new long[layout.columns().size()];
    for (Route route : layout.routes()) {
      for (int i = 1; i < route.slots().size(); i++) {
        Slot slot = route.slots().get(i);
        climbs[slot.column()] += 1 + Math.abs(slot.middle() - route.slots().get(i - 1).middle());
      }
    }
    return climbs;
  }

  private void spreadPorts() {
    record End(Port port, long towards) {}
    var ends = new ArrayList<End>();
    for (Route route : layout.routes()) {
      List<Slot> slots = route.slots();
      if (slots.size() > 1) {
        ends.add(new End(port(route, true), slots.get(1).middle()));
        ends.add(new End(port(route, false), slots.get(slots.size() - 2).middle()));
      }
    }
    Map<Port, Double> heights =
        ends.stream()
            .collect(groupingBy(End::port, LinkedHashMap::new, averagingLong(End::towards)));
    for (List<Port> side :
        heights.keySet().stream()
            .sorted(comparingDouble(port -> heights.getOrDefault(port, 0.0)))
            .collect(groupingBy(port -> List.of(port.box(), port.right())))
            .values()) {
      double step = Math.min(9.0, (Slot.BOX_HEIGHT - 4.0) / Math.max(1, side.size() - 1));
      for (int i = 0; i < side.size(); i++) {
        ports.put(
            side.get(i),
            side.get(i).box().middle() + Math.round((i - (side.size() - 1) / 2.0) * step));
      }
    }
  }

  private static Port port(Route route, boolean leftEnd) {
    return new Port(
        leftEnd ? route.slots().getFirst() : route.slots().getLast(),
        leftEnd,
        kind(route.edge()),
        route.backwards());
  }

  private void line(Route route) {
    Edge edge = route.edge();
    svg.add(
        "<g class=\"call {} t{} t{}\"><title>{} → {}: {}</title>{}</g>",
        kind(edge),
        graph.nodes().indexOf(edge.from()),
        graph.nodes().indexOf(edge.to()),
        edge.from().label(),
        edge.address(),
        MapPhrases.describe(edge),
        route.slots().size() == 1 ? loop(route.slots().getFirst()) : path(route));
  }

  private Html loop(Slot slot) {
    long x = rights[slot.column()];
    long top = slot.middle() - Slot.BOX_HEIGHT / 2;
    return Html.of(
        "<path d=\"M{} {}c0 -14 34 -14 30 -2c-1 4 -2 7 -6 7\"/>{}",
        x - 16,
        top,
        arrow(x, top + 5, -1));
  }

  /** It is drawn from the callee, so that dashes fall in step where lines share a lane. */
  private Html path(Route route) {
    boolean back = route.backwards();
    List<Slot> slots = back ? route.slots() : route.slots().reversed();
    long[] near = back ? lefts : rights;
    long[] far = back ? rights : lefts;
    int pointing = back ? -1 : 1;
    long tipX = far[slots.getFirst().column()];
    long tipY = ports.getOrDefault(port(route, back), 0L);
    long x = tipX - (long) pointing * ARROW;
    long y = tipY;
    var path = new StringBuilder("M%d %d".formatted(x, y));
    for (Slot slot : slots.subList(1, slots.size())) {
      boolean lane = slot.node() == null;
      long nextX = near[slot.column()];
      long nextY = lane ? slot.middle() : ports.getOrDefault(port(route, !back), 0L);
      long between = (x + nextX) / 2;
      path.append("C%d %d %d %d %d %d".formatted(between, y, between, nextY, nextX, nextY));
      x = far[slot.column()];
      y = nextY;
      path.append(lane ? "H" + x : "");
    }
    Html mark =
        route.edge().surprises()
            ? Html.of("<text x=\"{}\" y=\"{}\">!</text>", tipX - pointing * 18L - 4, tipY - 6)
            : new Html();
    return Html.of("<path d=\"{}\"/>{}{}", path, arrow(tipX, tipY, pointing), mark);
  }

  private static Html arrow(long x, long y, int pointing) {
    long base = x - (long) pointing * ARROW;
    return Html.of("<polygon points=\"{},{} {},{} {},{}\"/>", x, y, base, y - 4, base, y + 4);
  }

  private void box(Slot slot) {
    Node node = slot.node();
    if (node == null) {
      return;
    }
    var related = new StringJoiner(" t", "t", "");
    graph.edges().stream()
        .filter(edge -> edge.from().equals(node) || edge.to().equals(node))
        .flatMap(edge -> Stream.of(edge.from(), edge.to()))
        .distinct()
        .forEach(other -> related.add(String.valueOf(graph.nodes().indexOf(other))));
    long x = lefts[slot.column()];
    svg.add(
        "<g class=\"node {} n{} {}\" tabindex=\"0\"><title>{}</title><rect x=\"{}\" y=\"{}\""
            + " width=\"{}\" height=\"{}\" rx=\"{}\"/><text x=\"{}\" y=\"{}\">{}</text></g>",
        node.outside() ? "outside" : failed.test(node.ref()) ? "failing" : "",
        graph.nodes().indexOf(node),
        related,
        node.ref(),
        x,
        slot.middle() - Slot.BOX_HEIGHT / 2,
        rights[slot.column()] - x,
        Slot.BOX_HEIGHT,
        node.outside() ? Slot.BOX_HEIGHT / 2 : 3,
        x + PADDING,
        slot.middle() + 4,
        label(node));
  }

  private long width(List<Slot> column) {
    int characters =
        column.stream()
            .map(Slot::node)
            .filter(Objects::nonNull)
            .mapToInt(node -> label(node).length())
            .max()
            .orElse(0);
    return Math.round(characters * CHARACTER_WIDTH) + 2 * PADDING;
  }

  /** Names that are long tend to differ at their ends. */
  private String label(Node node) {
    String name = node.label();
    int half = LONGEST_LABEL / 2;
    return (failed.test(node.ref()) ? "✗ " : "")
        + (name.length() <= LONGEST_LABEL
            ? name
            : name.substring(0, half - 1) + "…" + name.substring(name.length() - half));
  }

  private static String kind(Edge edge) {
    return edge.need() + (edge.surprises() ? " surprise" : "");
  }
}
