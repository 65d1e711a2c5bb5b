package dev.shakedown.cli.map;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Dependency.Need;
import dev.shakedown.api.audit.DependencyBuilder;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.core.map.CallGraph;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MapTest {
  @Test
  void callsJoinIntoTreesThroughTheirServices() {
    var audit = new ReliabilityAudit();
    audit.setMetadata(new ObjectMetaBuilder().withNamespace("shop").withName("shop").build());
    audit.setStatus(
        AuditStatus.NONE.withDependencies(
            List.of(
                call("web", "orders", Need.Hard)
                    .withServedBy(List.of(new ResourceRef("Deployment", "shop", "orders-v2")))
                    .withTimeout("1.5s")
                    .withAttempts(3)
                    .withTolerates("900ms")
                    .withBelieved(Need.Soft),
                call("web", "ads", Need.Soft).withTo(new ResourceRef("Service", "media", "ads")),
                call("orders-v2", "fraud", Need.Soft),
                call("fraud", "orders-v2", Need.Background),
                call("fraud", "", Need.Unknown)
                    .withTo(new ResourceRef("External", null, "2001:db8::1"))
                    .withReason("It has one pod."))));

    assertThat(TextMap.of(audit))
        .isEqualTo(
            """
            Audit shop/shop found 5 calls: 1 Hard, 2 Soft, 1 Background, 1 Unknown.

                                                 NEED        TIMEOUT  ATTEMPTS  TOLERATES  BASIS
            web
            ├─ orders:80 (orders-v2)             Hard        1.5s     3         900ms      Forced  believed Soft
            │  └─ fraud:80                       Soft        -        -         -          Forced
            │     ├─ orders-v2:80 (cycle)        Background  -        -         -          Forced
            │     └─ [2001:db8::1]:80 (outside)  Unknown     -        -         -          Forced
            └─ media/ads:80                      Soft        -        -         -          Forced

            Hard: requests fail without it. Soft: requests survive its loss. Background: no request uses it.

            Left out
              fraud → 2001:db8::1: It has one pod.\
            """);
  }

  @Test
  void aLongChainKeepsItsLinesShort() {
    var chain =
        IntStream.range(0, 100).mapToObj(i -> call("s" + i, "s" + (i + 1), Need.Hard)).toList();

    assertThat(CallTree.of(CallGraph.of(chain, "shop")))
        .allMatch(line -> line.text().length() < 40);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5, 8, 13, 50, 51, 52, 120})
  void anyGraphHasEachCallOnceInTheTreeAndNoOverlapInTheDrawing(int services) {
    var random = new Random(services);
    var calls =
        IntStream.range(0, 2 * services)
            .mapToObj(
                _ ->
                    call(
                        "s" + random.nextInt(services),
                        "s" + random.nextInt(services),
                        List.of(Need.values()).get(random.nextInt(4))))
            .distinct()
            .toList();
    var graph = CallGraph.of(calls, "shop");

    var layout = MapLayout.of(graph);

    assertThat(CallTree.of(graph).stream().map(CallTree.Line::edge).filter(Objects::nonNull))
        .containsExactlyInAnyOrderElementsOf(graph.edges());
    assertThat(
            layout.columns().stream()
                .flatMap(List::stream)
                .map(Slot::node)
                .filter(Objects::nonNull))
        .containsExactlyInAnyOrderElementsOf(graph.nodes());
    assertThat(layout.routes())
        .hasSize(
            (int) graph.edges().stream().map(it -> List.of(it.from(), it.to())).distinct().count());
    for (var route : layout.routes()) {
      var slots = route.backwards() ? route.slots().reversed() : route.slots();
      assertThat(slots.getFirst().node()).isEqualTo(route.edge().from());
      assertThat(slots.getLast().node()).isEqualTo(route.edge().to());
    }
    for (var column : layout.columns()) {
      for (int i = 1; i < column.size(); i++) {
        assertThat(column.get(i).y - column.get(i - 1).y)
            .isGreaterThan((column.get(i).height() + column.get(i - 1).height()) / 2 - 0.01);
      }
    }
  }

  private static Dependency call(String from, String to, Need need) {
    return DependencyBuilder.builder()
        .from(new ResourceRef("Deployment", null, from))
        .to(new ResourceRef("Service", "shop", to))
        .port(80)
        .basis(Dependency.Basis.Forced)
        .need(need)
        .build();
  }
}
