package dev.shakedown.e2e.drills;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Http;
import io.fabric8.kubernetes.api.model.Pod;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/** The drills of the calls that a gateway makes. Each probes a path that has only its own bug. */
enum GatewayDrill implements Drill {
  THIN_LINK(14, "duration: 8s"),
  LOSE_LARGE_PACKETS(15, "duration: 8s"),
  DROP_GRPC_CALLS(16, "duration: 8s"),
  ISOLATE_A_POD(17, "duration: 10s");

  private final int number;
  private final String time;

  GatewayDrill(int number, String time) {
    this.number = number;
    this.time = time;
  }

  @Override
  public int number() {
    return number;
  }

  @Override
  public String shop() {
    return "gateway";
  }

  @Override
  public List<String> times() {
    return List.of(time);
  }

  /** A pod's own rules learn of a Service later than the probes' proxy does. */
  @Override
  public void prepare(DrillShop shop) {
    for (Pod pod : shop.namespace().pods("gateway")) {
      var reviews = URI.create("http://%s:8080/reviews".formatted(pod.getStatus().getPodIP()));
      Await.until("the gateway to reach products", () -> Http.get(reviews).status() == 200);
    }
  }

  @Override
  public void assertFoundItsBug(Trial trial) {
    switch (this) {
      case THIN_LINK -> trial.assertLost("products", "timeout");
      case LOSE_LARGE_PACKETS -> {
        trial.assertLost("large", "timeout");
        assertThat(trial.probe("small").during().failed()).isZero();
      }
      case DROP_GRPC_CALLS -> {
        trial.assertLost("settings", "not gRPC");
        // This gateway keeps its connections, so few calls would match unless those were reset.
        assertThat(trial.run().proof().counters().get("connectionsReset")).isPositive();
        assertThat(trial.probe("settings").during().failed())
            .isGreaterThanOrEqualTo(droppedCalls(trial));
      }
      case ISOLATE_A_POD -> trial.assertLost("home", "timeout");
    }
  }

  @Override
  public void assertShowedTheFix(Trial trial) {
    trial.assertOutcome(Outcome.PreservedInvariant);
    switch (this) {
      case THIN_LINK -> assertThat(trial.run().proof().measuredRate()).isNotNull();
      case LOSE_LARGE_PACKETS -> assertGaveUpAfter(trial, "large", Duration.ofSeconds(1));
      case DROP_GRPC_CALLS -> assertThat(droppedCalls(trial)).isPositive();
      case ISOLATE_A_POD -> assertGaveUpAfter(trial, "home", Duration.ofMillis(500));
    }
  }

  private static long droppedCalls(Trial trial) {
    var counters = trial.run().proof().counters();
    assertThat(counters.get("requestsMatched")).isGreaterThan(30);
    return counters.get("requestsAltered");
  }

  private static void assertGaveUpAfter(Trial trial, String probe, Duration limit) {
    assertThat(Durations.parse(trial.probe(probe).during().p99()))
        .isGreaterThan(limit.multipliedBy(9).dividedBy(10));
  }
}
