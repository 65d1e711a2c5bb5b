package dev.shakedown.core.map;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Dependency.Need;
import dev.shakedown.api.audit.ResourceRef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Who calls whom. Status names a Service as what is called and a workload as what calls, so a
 * Service is replaced by the workloads behind it, and calls join into chains.
 *
 * @param nodes by label
 * @param edges by caller, then with what it needs most first
 */
public record CallGraph(List<Node> nodes, List<Edge> edges) {
  private static final String EXTERNAL = "External";

  /** A workload, a Service with no known workload, or an address. No two have the same label. */
  public record Node(ResourceRef ref, String label) {
    public boolean outside() {
      return ref.kind().equals(EXTERNAL);
    }
  }

  /**
   * A call. One to a Service with several workloads has an edge to each.
   *
   * @param peer the name of what is called, which may be a Service of {@code to}
   */
  public record Edge(Node from, Node to, String peer, Dependency call) {
    public Need need() {
      return needOf(call);
    }

    /** Such as {@code db:5432}. */
    public String address() {
      if (call.port() == null) {
        return peer;
      }
      return (peer.contains(":") ? "[" + peer + "]" : peer) + ":" + call.port();
    }

    /** Whether it proved Hard, and the team believed that it could do without. */
    public boolean surprises() {
      return need() == Need.Hard && call.believed() != null && call.believed() != Need.Hard;
    }
  }

  public static Need needOf(Dependency call) {
    return requireNonNullElse(call.need(), Need.Unknown);
  }

  /** Names in the namespace {@code home} are left unqualified. */
  public static CallGraph of(List<Dependency> calls, String home) {
    Map<String, List<ResourceRef>> callers =
        calls.stream()
            .map(call -> placed(call.from(), home))
            .distinct()
            .collect(groupingBy(ref -> name(ref, home)));
    List<ResourceRef> refs =
        calls.stream()
            .flatMap(
                call ->
                    Stream.concat(
                        Stream.of(placed(call.from(), home)), called(call, callers, home)))
            .distinct()
            .toList();
    Map<String, Long> uses = refs.stream().collect(groupingBy(ref -> name(ref, home), counting()));
    var nodes = new HashMap<ResourceRef, Node>();
    for (ResourceRef ref : refs) {
      String name = name(ref, home);
      nodes.put(
          ref, new Node(ref, uses.getOrDefault(name, 1L) > 1 ? ref.kind() + " " + name : name));
    }
    var edges = new ArrayList<Edge>();
    for (Dependency call : calls) {
      Node from = Objects.requireNonNull(nodes.get(placed(call.from(), home)));
      String peer = name(placed(call.to(), home), home);
      called(call, callers, home)
          .map(nodes::get)
          .forEach(to -> edges.add(new Edge(from, to, peer, call)));
    }
    edges.sort(
        comparing((Edge edge) -> edge.from().label())
            .thenComparing(Edge::need)
            .thenComparing(Edge::address));
    return new CallGraph(
        nodes.values().stream().sorted(comparing(Node::label)).toList(), List.copyOf(edges));
  }

  public Map<Node, List<Edge>> byCaller() {
    return edges.stream().collect(groupingBy(Edge::from));
  }

  /** Those that reach the most others come first, which puts a front end before what it calls. */
  public List<Node> callers() {
    Map<Node, List<Edge>> calls = byCaller();
    var reach = new HashMap<Node, Integer>();
    calls.keySet().forEach(caller -> reach.put(caller, reach(caller, calls)));
    return nodes.stream()
        .filter(calls::containsKey)
        .sorted(comparing(caller -> -reach.getOrDefault(caller, 0)))
        .toList();
  }

  private static int reach(Node caller, Map<Node, List<Edge>> calls) {
    var reached = new HashSet<>(List.of(caller));
    var queue = new ArrayDeque<>(reached);
    while (!queue.isEmpty()) {
      for (Edge edge : calls.getOrDefault(queue.remove(), List.of())) {
        if (reached.add(edge.to())) {
          queue.add(edge.to());
        }
      }
    }
    return reached.size();
  }

  /** Where status does not say what is behind a Service, a caller of the same name is. */
  private static Stream<ResourceRef> called(
      Dependency call, Map<String, List<ResourceRef>> callers, String home) {
    ResourceRef to = placed(call.to(), home);
    if (!call.servedBy().isEmpty()) {
      return call.servedBy().stream()
          .map(ref -> placed(ref, requireNonNullElse(to.namespace(), home)));
    }
    List<ResourceRef> namesakes = callers.getOrDefault(name(to, home), List.of());
    return Stream.of(
        to.kind().equals("Service") && namesakes.size() == 1 ? namesakes.getFirst() : to);
  }

  private static ResourceRef placed(ResourceRef ref, String home) {
    return new ResourceRef(
        ref.kind(),
        ref.kind().equals(EXTERNAL) ? null : requireNonNullElse(ref.namespace(), home),
        ref.name());
  }

  private static String name(ResourceRef ref, String home) {
    return ref.namespace() == null || ref.namespace().equals(home)
        ? ref.name()
        : ref.namespace() + "/" + ref.name();
  }
}
