package dev.shakedown.app.audit;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.shakedown.api.audit.AuditStatus;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The gauges of each audit. They live exactly as long as its result does. */
final class AuditMetrics {
  private record Gauges(
      GaugeFamily findings, GaugeFamily coverage, GaugeFamily lastRun, DependencyMetrics map) {}

  private final MeterRegistry registry;
  private final Map<ResourceID, Gauges> audits = new HashMap<>();

  AuditMetrics(MeterRegistry registry) {
    this.registry = registry;
  }

  synchronized void publish(ResourceID audit, AuditStatus status, Instant ranAt) {
    var summary = status.summary();
    if (summary == null) {
      forget(audit);
      return;
    }
    var gauges = audits.computeIfAbsent(audit, this::create);
    var findings = new HashMap<Tags, Long>();
    summary
        .checks()
        .forEach(
            count ->
                findings.put(
                    Tags.of("check", count.check(), "severity", count.severity().name()),
                    (long) count.count()));
    var coverage =
        status.matrix().stream()
            .collect(
                groupingBy(
                    cell -> Tags.of("fault", cell.fault().name(), "result", cell.state().name()),
                    counting()));
    gauges.findings.set(findings);
    gauges.coverage.set(coverage);
    gauges.lastRun.set(Map.of(Tags.empty(), ranAt.getEpochSecond()));
    gauges.map.set(status.dependencies());
  }

  synchronized void forget(ResourceID audit) {
    var gauges = audits.remove(audit);
    if (gauges != null) {
      Stream.of(gauges.findings, gauges.coverage, gauges.lastRun)
          .forEach(gauge -> gauge.set(Map.of()));
      gauges.map.set(List.of());
    }
  }

  private Gauges create(ResourceID audit) {
    String namespace = audit.getNamespace().orElse("");
    var tags = Tags.of("namespace", namespace, "audit", audit.getName());
    return new Gauges(
        gauge(
            "shakedown.audit.findings",
            "Findings of the latest audit, by check and severity.",
            tags),
        gauge("shakedown.audit.coverage", "Cells of the verify matrix, by fault and result.", tags),
        gauge(
            "shakedown.audit.last.run.timestamp.seconds",
            "When the audit last ran, in seconds since the epoch.",
            tags),
        new DependencyMetrics(registry, namespace, tags));
  }

  private GaugeFamily gauge(String name, String description, Tags tags) {
    return new GaugeFamily(registry, name, description, tags);
  }
}
