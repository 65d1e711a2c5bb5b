package dev.shakedown.e2e.monitoring;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Durations;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.VerifyProgress;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.NeedsSandbox;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.Prometheus;
import dev.shakedown.e2e.harness.Prometheus.Series;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** One measured call, as the command, the report and the dashboard show it. */
@EndToEnd
@NeedsSandbox
@NeedsRoot
class MapIT {
  private static final String PROXY =
      """
      location = / { return 200; }
      location /cart { proxy_pass http://stock:8080; proxy_read_timeout 1s; }
      """;

  private static final String AUDIT =
      """
      apiVersion: shakedown.dev/v1alpha1
      kind: ReliabilityAudit
      metadata: {name: shop}
      spec:
        selector: {matchLabels: {app: web}}
        verify:
          faults: [latency]
          duration: 3s
          probes: [{name: cart, http: {service: web, path: /cart, timeout: 3s}}]
      """;

  @Test
  void everyViewShowsWhatStatusHolds(
      TestNamespace shop, TestNamespace monitoring, Operator operator) throws IOException {
    // With one address. Given two, nginx shuns both for 10 s after a timeout, into the next run.
    shop.deploy(Workload.nginx("stock").replicas(2).networkedSingleStack());
    shop.deploy(Workload.nginx("web").replicas(2).networked().env("SERVER", PROXY));
    shop.apply(AUDIT);
    var prometheus = Prometheus.start(monitoring, "shakedown", operator.metricsUrl());
    var calls =
        shop.await(
                ReliabilityAudit.class,
                "shop",
                it -> it.getStatus().plan().state() == VerifyProgress.State.Done)
            .getStatus()
            .dependencies();

    assertThat(calls).hasSize(1);
    var call = calls.getFirst();
    assertThat(call).hasNoNullFieldsOrPropertiesExcept("reason", "believed");
    assertThat(cli(shop, "map").replaceAll(" +", " "))
        .contains(
            "web\n└─ stock:8080 Hard %s %d %s Forced"
                .formatted(call.timeout(), call.attempts(), call.tolerates()));
    assertThat(cli(shop, "report"))
        .contains("class=\"call Hard", "web → stock:8080: Hard, timeout " + call.timeout());

    var panels =
        Await.until(
            "a scrape of the finished map",
            () -> panels(prometheus, shop),
            shown -> shown.values().stream().allMatch(series -> series.size() == 1));
    assertThat(panels.get("audits: Map").getFirst().labels())
        .containsKey("id")
        .contains(
            entry("source", shop.name() + "/web"),
            entry("target", shop.name() + "/stock"),
            entry("mainstat", "Hard"),
            entry("color", "red"));
    assertThat(panels.get("audits: Calls").getFirst().labels())
        .contains(entry("to", "stock"), entry("port", "8080"), entry("basis", "Forced"));
    assertThat(value(panels, "audits: Calls B")).isEqualTo(seconds(call.timeout()));
    assertThat(value(panels, "audits: Calls C")).isEqualTo((double) call.attempts());
    assertThat(value(panels, "audits: Calls D")).isEqualTo(seconds(call.tolerates()));
    assertThat(value(panels, "audits: Calls by need")).isEqualTo(1);

    shop.kubectl("delete", "raudit", "shop").orThrow();
    Await.until(
        "the map's series to go",
        () -> panels(prometheus, shop),
        shown -> shown.values().stream().allMatch(List::isEmpty));
  }

  private static Map<String, List<Series>> panels(Prometheus prometheus, TestNamespace shop)
      throws IOException {
    var shown = new TreeMap<String, List<Series>>();
    for (var dashboard : Dashboard.all()) {
      dashboard
          .queries()
          .forEach(
              (title, query) -> {
                if (Dashboard.MAP_QUERIES.contains(title)) {
                  var text = query.replace("$namespace", shop.name()).replace("$audit", "shop");
                  shown.put(title, prometheus.query(text));
                }
              });
    }
    return shown;
  }

  private static double value(Map<String, List<Series>> panels, String title) {
    return panels.get(title).getFirst().values().getFirst();
  }

  private static double seconds(String duration) {
    return Durations.parse(duration).toNanos() / 1e9;
  }

  private static String cli(TestNamespace shop, String command) {
    return shop.cluster().command(Checkout.CLI, command, "-n", shop.name()).run().orThrow();
  }
}
