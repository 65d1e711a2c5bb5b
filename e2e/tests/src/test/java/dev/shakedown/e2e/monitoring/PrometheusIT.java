package dev.shakedown.e2e.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.MatrixCell.State;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.Command;
import dev.shakedown.e2e.harness.DemoShop;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsSandbox;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.Prometheus;
import dev.shakedown.e2e.harness.Prometheus.Series;
import dev.shakedown.e2e.harness.TestNamespace;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.assertj.core.api.AbstractDoubleAssert;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** A real Prometheus scrapes the demo, and then answers every query of every dashboard. */
@EndToEnd
@NeedsSandbox
class PrometheusIT {
  private static final Pattern LABEL_VALUES = Pattern.compile("label_values\\((.+), (\\w+)\\)");

  @Test
  void everyDashboardShowsTheDemo(TestNamespace shop, TestNamespace monitoring, Operator operator)
      throws IOException {
    var prometheus = Prometheus.start(monitoring, "shakedown", operator.metricsUrl());
    var start = Instant.now();
    var fragile = playDemo(shop, prometheus);
    var range = Duration.between(start, Instant.now()).toSeconds() + 30 + "s";
    var variables =
        Map.of(
            "namespace",
            shop.name(),
            "experiment",
            fragile.name(),
            "audit",
            "shop",
            "__range",
            range,
            "__rate_interval",
            "10s");

    var shown = new Panels();
    for (var dashboard : Dashboard.all()) {
      for (var query : dashboard.queries().entrySet()) {
        // Only the halted experiment has an abort to show.
        var experiment = query.getKey().endsWith("Aborts") ? "halted" : fragile.name();
        var text = fill(query.getValue().replace("$experiment", experiment), variables);
        shown.unchecked.put(query.getKey(), prometheus.query(text, start));
        shown.now.put(query.getKey(), prometheus.query(text));
      }
      for (var variable : dashboard.variables()) {
        var query = LABEL_VALUES.matcher(fill(variable.get("query").asText(), variables));
        if (query.matches()) {
          assertThat(prometheus.labelValues(query.group(1), query.group(2)))
              .contains(variables.get(variable.get("name").asText()));
        }
      }
    }

    expectFleet(shown, fragile.name());
    // Not from during, which can include a burst's connections. Metrics count only requests.
    var series = fragile.awaitRun(1).probes().getFirst().series();
    expectExperiment(shown, start, series.stream().mapToLong(point -> point.failed()).sum());
    expectAudits(shown, start);
    // These need a measured call, which MapIT has.
    shown.unchecked.keySet().removeAll(Dashboard.MAP_QUERIES);
    shown.softly.assertThat(shown.unchecked.keySet()).as("queries with no expectation").isEmpty();
    shown.softly.assertAll();
    var lint = Command.of("promtool", "check", "metrics").input(operator.metrics().text()).run();
    assertThat(lint.output()).isEmpty();
    assertThat(lint.exitCode()).isZero();
  }

  /** The demo's audit, then a halted run, a refusal, and a schedule. */
  private static Experiment playDemo(TestNamespace shop, Prometheus prometheus) {
    DemoShop.deploy(shop, "sturdy", "fragile");
    shop.apply(
        Checkout.read("e2e/shop/audit.yaml")
            .replace("namespace: shop", "namespace: " + shop.name()));
    var states = List.of(State.Failed, State.Passed);
    var audit =
        shop.await(
            ReliabilityAudit.class,
            "shop",
            it ->
                it.getStatus().matrix().stream().map(cell -> cell.state()).toList().equals(states));
    var fragile = new Experiment(shop, AuditStatus.of(audit).matrix().getFirst().experiment());
    var here = "{namespace='" + shop.name() + "'";
    awaitScrape(prometheus, "shakedown_audit_coverage" + here + ", result='Passed'} == 1");

    var halted =
        Experiment.apply(shop, "halted", Experiment.podKillOf("sturdy"), Experiment.ENDLESS);
    Experiment.apply(shop, "refused", Experiment.podKillOf("missing"));
    Experiment.apply(
        shop, "later", Experiment.podKillOf("catalog"), "schedule: {cron: '0 0 29 2 *'}");
    halted.awaitPhase(Phase.Injecting);
    halted.annotate("shakedown.dev/halt=true");
    halted.expect(Verdict.Aborted, "Halted");
    awaitScrape(
        prometheus, "shakedown_experiment_last_verdict" + here + ", verdict='Aborted'} == 1");
    return fragile;
  }

  private static void expectFleet(Panels shown, String fragile) {
    shown.last("fleet: Passing").isEqualTo(1);
    shown.last("fleet: Failing").isEqualTo(2);
    shown.peak("fleet: Untried").isBetween(1.0, 2.0);
    shown.peak("fleet: Faults active").isEqualTo(1);
    shown.labels("fleet: Failing experiments", "experiment", fragile, "halted");
    shown.labels("fleet: Running now", "fault", "podKill");
    shown.labels("fleet: Experiments without evidence", "verdict", "Refused", "Not run");
    shown.labels("fleet: Untried workloads", "audit", "shop");
    shown.labels("fleet: Last verdicts", "verdict", "Passed", "Failed", "Aborted", "Refused");
    shown.peak("fleet: Oldest evidence").isBetween(1.0, 600.0);
    shown.labels("fleet: Shakedown faults", "fault", "podKill");
  }

  private static void expectExperiment(Panels shown, Instant start, long lost) {
    shown.labels("experiment: Last verdict", "verdict", "Failed");
    shown.last("experiment: Last run").isBetween(millis(start), millis(Instant.now()));
    shown.last("experiment: Recovery").isBetween(0.1, 60.0);
    shown.last("experiment: Lost requests").isBetween(lost * 0.9, lost * 2.0);
    shown.peak("experiment: Probe latency").isBetween(0.0001, 10.0);
    shown.peak("experiment: Probe latency B").isBetween(0.0001, 10.0);
    shown.peak("experiment: Probe errors").isStrictlyBetween(0.0, 1.0);
    shown.labels("experiment: Probe requests", "result", "success", "failure");
    shown.last("experiment: Recovery time").isBetween(0.1, 60.0);
    shown.labels("experiment: Runs", "verdict", "Failed");
    shown.labels("experiment: Aborts", "reason", "Halted");
    shown.labels("experiment: Shakedown faults", "fault", "podKill");
  }

  private static void expectAudits(Panels shown, Instant start) {
    shown.last("audits: Blocker").isZero();
    shown.last("audits: High").isEqualTo(1);
    shown.last("audits: Medium").isZero();
    shown.last("audits: Low").isZero();
    shown.last("audits: Findings by topic").isEqualTo(1);
    shown.labels("audits: Findings now", "check", "shutdown/no-drain-delay");
    shown.last("audits: Findings by severity").isEqualTo(1);
    shown.last("audits: Coverage").isEqualTo(2);
    shown.last("audits: Last audited").isBetween(millis(start), millis(Instant.now()));
  }

  /** The result of each query over the whole demo. Checking one takes it off the list. */
  private static final class Panels {
    final Map<String, List<Series>> unchecked = new TreeMap<>();
    final Map<String, List<Series>> now = new TreeMap<>();
    final SoftAssertions softly = new SoftAssertions();

    AbstractDoubleAssert<?> peak(String title) {
      var values = unchecked.remove(title).stream().flatMap(series -> series.values().stream());
      return softly.assertThat(values.max(Double::compare).orElse(Double.NaN)).as(title);
    }

    /** The sum of the series at the end. */
    AbstractDoubleAssert<?> last(String title) {
      unchecked.remove(title);
      var values = now.get(title).stream().flatMap(series -> series.values().stream());
      return softly.assertThat(values.reduce(Double::sum).orElse(Double.NaN)).as(title);
    }

    /** The values that a label has in the series that were ever above zero. */
    void labels(String title, String label, String... expected) {
      var values =
          unchecked.remove(title).stream()
              .filter(series -> series.values().stream().anyMatch(value -> value > 0))
              .map(series -> series.labels().get(label));
      softly.assertThat(values.toList()).as(title).containsOnly(expected);
    }
  }

  private static void awaitScrape(Prometheus prometheus, String query) {
    // The offset lets a range query, which ends on a whole step, see it too.
    var settled = query.replace("} ==", "} offset 2s ==");
    Await.until(query, () -> prometheus.query(settled), found -> !found.isEmpty());
  }

  private static String fill(String query, Map<String, String> variables) {
    return Pattern.compile("\\$([a-z_]+)")
        .matcher(query)
        .replaceAll(it -> variables.get(it.group(1)));
  }

  private static double millis(Instant time) {
    return (double) time.toEpochMilli();
  }
}
