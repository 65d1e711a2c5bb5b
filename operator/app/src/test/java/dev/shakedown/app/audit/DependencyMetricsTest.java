package dev.shakedown.app.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Dependency.Need;
import dev.shakedown.api.audit.DependencyBuilder;
import dev.shakedown.api.audit.ResourceRef;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DependencyMetricsTest {
  private static final String EDGE = "shakedown.audit.dependency";

  private final SimpleMeterRegistry registry = new SimpleMeterRegistry();
  private final DependencyMetrics metrics =
      new DependencyMetrics(registry, "shop", Tags.of("audit", "shop"));

  @Test
  void aCallHasTheFiguresThatAreKnownAndLeavesWithThem() {
    metrics.set(List.of(call("db", Need.Hard).withTimeout("1.5s").withAttempts(3)));

    assertThat(
            registry
                .get(EDGE)
                .tags("from", "web", "to", "db", "port", "5432", "need", "Hard")
                .gauge()
                .value())
        .isEqualTo(1);
    assertThat(registry.get(EDGE + ".timeout.seconds").gauge().value()).isEqualTo(1.5);
    assertThat(registry.get(EDGE + ".attempts").gauge().value()).isEqualTo(3);
    assertThat(registry.find(EDGE + ".tolerates.seconds").gauges()).isEmpty();

    metrics.set(List.of());

    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void aLargeMapKeepsItsHardCallsAndCountsTheRest() {
    metrics.set(
        IntStream.range(0, 2000)
            .mapToObj(i -> call("s" + i, i < 1990 ? Need.Soft : Need.Hard))
            .toList());

    assertThat(registry.find(EDGE).gauges()).hasSize(DependencyMetrics.MOST_EDGES);
    assertThat(registry.find(EDGE).tag("need", "Hard").gauges()).hasSize(10);
    assertThat(registry.get("shakedown.audit.dependencies").tag("need", "Soft").gauge().value())
        .isEqualTo(1990);
  }

  private static Dependency call(String to, Need need) {
    return DependencyBuilder.builder()
        .from(new ResourceRef("Deployment", "shop", "web"))
        .to(new ResourceRef("Service", "shop", to))
        .port(5432)
        .basis(Dependency.Basis.Forced)
        .need(need)
        .build();
  }
}
