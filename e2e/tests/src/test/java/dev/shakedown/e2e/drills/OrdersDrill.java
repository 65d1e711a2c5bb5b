package dev.shakedown.e2e.drills;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.ProbedPrometheus;
import java.util.List;

/** The drills of a service that keeps orders in PostgreSQL. */
enum OrdersDrill implements Drill {
  KILL_MID_REQUEST(1, "duration: 5s"),
  KILL_DATABASE_CONNECTION(2, "duration: 3s", "recovery: {within: 12s}"),
  SLOW_DATABASE(3, "duration: 8s"),
  DROP_REQUESTS(4, "duration: 8s"),
  DUPLICATE_MESSAGES(5, "duration: 5s"),
  REORDER_EVENTS(6, "duration: 6s"),
  DRAIN_NODE(7, "duration: 8s"),
  EXHAUST_CONNECTIONS(8, "duration: 8s"),
  LOSE_ZONE(9, "duration: 16s"),
  RECOVER_UNAIDED(10, "recovery: {within: 15s}");

  private static final int REPLICAS = 2;

  private final int number;
  private final String times;

  OrdersDrill(int number, String... times) {
    this.number = number;
    this.times = String.join("\n", times);
  }

  /** The fixed shop, with one of the naive shop's bugs. */
  static String withOnly(String bug, String fixed) {
    var command = "      - command:\n        - orders\n";
    assertThat(fixed).containsOnlyOnce(command);
    return fixed.replace(
        command, command.replace("- command", "- args: [%s]\n        command".formatted(bug)));
  }

  @Override
  public int number() {
    return number;
  }

  @Override
  public String shop() {
    return "orders";
  }

  @Override
  public List<String> times() {
    return times.lines().toList();
  }

  @Override
  public void prepare(DrillShop shop) {
    if (Checkout.read(path()).contains("prometheus:")) {
      ProbedPrometheus.awaitSeries(
          "count(rate(orders_price_calls_total{namespace=\"%s\"}[1m])) == %d"
              .formatted(shop.namespace().name(), REPLICAS));
    }
  }

  @Override
  public void assertFoundItsBug(Trial trial) {
    Run run = trial.run();
    switch (this) {
      case KILL_MID_REQUEST -> assertWrongRows(trial, "orders have no payment");
      case KILL_DATABASE_CONNECTION -> {
        trial.assertOutcome(Outcome.NoRecovery);
        assertThat(trial.probe("read-orders").after().failures()).containsOnlyKeys("HTTP 503");
      }
      case SLOW_DATABASE -> trial.assertLost("place-order", "timeout");
      case DROP_REQUESTS -> trial.assertOutcome(Outcome.RetryStorm);
      case DUPLICATE_MESSAGES -> assertWrongRows(trial, "orders were placed twice");
      case REORDER_EVENTS -> assertWrongRows(trial, "older counts replaced newer ones");
      case DRAIN_NODE -> trial.assertLost("place-order", "connection lost");
      case EXHAUST_CONNECTIONS -> trial.assertLost("report", "timeout");
      case LOSE_ZONE -> {
        assertThat(run.reason()).as(run.message()).isEqualTo("ProbeAbort");
        assertThat(run.victims()).hasSize(2);
      }
      case RECOVER_UNAIDED -> {
        trial.assertOutcome(Outcome.Leak);
        if (run.repetition() > 1) {
          assertThat(trial.probe("connections-in-use").trend()).isGreaterThan(1);
        }
      }
    }
  }

  @Override
  public void assertShowedTheFix(Trial trial) {
    switch (this) {
      case SLOW_DATABASE, DROP_REQUESTS -> trial.assertOutcome(Outcome.GracefulRejection);
      case EXHAUST_CONNECTIONS -> {
        trial.assertOutcome(Outcome.GracefulRejection);
        Figures during = trial.probe("report").during();
        assertThat(during.requests() - during.rejected()).as("requests served").isGreaterThan(20);
      }
      case DUPLICATE_MESSAGES, REORDER_EVENTS, DRAIN_NODE ->
          trial.assertOutcome(Outcome.PreservedInvariant);
      case KILL_DATABASE_CONNECTION, LOSE_ZONE ->
          trial.assertOutcome(Outcome.RecoverableDegradation);
      case KILL_MID_REQUEST -> assertThat(trial.run().repetitions()).hasSize(2);
      case RECOVER_UNAIDED -> assertThat(trial.run().repetitions()).hasSize(3);
    }
  }

  /** A check also fails when it cannot reach the database, so its own words are the evidence. */
  private static void assertWrongRows(Trial trial, String complaint) {
    trial.assertOutcome(Outcome.CorruptedState);
    assertThat(trial.shop().failedChecks()).containsPattern("ERROR: +[1-9]\\d* " + complaint);
  }
}
