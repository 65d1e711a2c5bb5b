package dev.shakedown.app.audit;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.shakedown.api.Durations;
import dev.shakedown.api.audit.Dependency;
import dev.shakedown.core.map.CallGraph;
import dev.shakedown.core.map.CallGraph.Edge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One audit's map as gauges. */
final class DependencyMetrics {
  /** Each has up to four series. Those that are needed most are kept, and all are counted. */
  static final int MOST_EDGES = 250;

  private final String namespace;
  private final GaugeFamily counts;
  private final GaugeFamily edges;
  private final GaugeFamily timeouts;
  private final GaugeFamily attempts;
  private final GaugeFamily tolerated;

  DependencyMetrics(MeterRegistry registry, String namespace, Tags audit) {
    this.namespace = namespace;
    counts =
        new GaugeFamily(
            registry,
            "shakedown.audit.dependencies",
            "Calls of the map, by need and basis.",
            audit);
    edges =
        new GaugeFamily(
            registry, "shakedown.audit.dependency", "1 for each call of the map.", audit);
    timeouts =
        new GaugeFamily(
            registry,
            "shakedown.audit.dependency.timeout.seconds",
            "How long the caller was seen to wait for one attempt.",
            audit);
    attempts =
        new GaugeFamily(
            registry,
            "shakedown.audit.dependency.attempts",
            "How often the caller was seen to try for one request.",
            audit);
    tolerated =
        new GaugeFamily(
            registry,
            "shakedown.audit.dependency.tolerates.seconds",
            "The greatest delay of the call under which the probes passed.",
            audit);
  }

  void set(List<Dependency> calls) {
    List<Edge> kept =
        CallGraph.of(calls, namespace).edges().stream()
            .sorted(comparing(Edge::need))
            .limit(MOST_EDGES)
            .toList();
    counts.set(calls.stream().collect(groupingBy(DependencyMetrics::standing, counting())));
    var present = new HashMap<Tags, Integer>();
    kept.forEach(
        edge ->
            present.put(
                ends(edge).and(standing(edge.call())).and("workload", edge.to().label()), 1));
    edges.set(present);
    timeouts.set(known(kept, call -> seconds(call.timeout())));
    attempts.set(known(kept, call -> Optional.ofNullable(call.attempts())));
    tolerated.set(known(kept, call -> seconds(call.tolerates())));
  }

  private static Map<Tags, Number> known(
      List<Edge> edges, Function<Dependency, Optional<? extends Number>> figure) {
    var series = new HashMap<Tags, Number>();
    edges.forEach(
        edge -> figure.apply(edge.call()).ifPresent(value -> series.put(ends(edge), value)));
    return series;
  }

  private static Tags ends(Edge edge) {
    return Tags.of(
        "from",
        edge.from().label(),
        "to",
        edge.peer(),
        "port",
        Objects.toString(edge.call().port(), ""));
  }

  private static Tags standing(Dependency call) {
    return Tags.of("need", CallGraph.needOf(call).name(), "basis", call.basis().name());
  }

  private static Optional<Double> seconds(@Nullable String duration) {
    return Optional.ofNullable(duration).map(text -> Durations.parse(text).toNanos() / 1e9);
  }
}
