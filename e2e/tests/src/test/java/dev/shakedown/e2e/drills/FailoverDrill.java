package dev.shakedown.e2e.drills;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Http;
import dev.shakedown.e2e.harness.Pods;
import io.fabric8.kubernetes.api.model.Pod;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/** The drills in which another pod must take the work over. */
enum FailoverDrill implements Drill {
  RESTART_UNDER_LOAD(18, "storefront", "duration: 5s"),
  LOSE_LEADER(19, "registry", "duration: 9s"),
  KILL_BEFORE_ACK(20, "mailer", "duration: 5s");

  private static final Duration MAX_OUTAGE = Duration.ofSeconds(5);

  private final int number;
  private final String shop;
  private final String time;

  FailoverDrill(int number, String shop, String time) {
    this.number = number;
    this.shop = shop;
    this.time = time;
  }

  @Override
  public int number() {
    return number;
  }

  @Override
  public String shop() {
    return shop;
  }

  @Override
  public List<String> times() {
    return List.of(time);
  }

  /** The naive storefront is ready before it serves, at its first start too. */
  @Override
  public void prepare(DrillShop deployed) {
    if (this == RESTART_UNDER_LOAD) {
      for (Pod pod : deployed.namespace().pods(shop)) {
        Await.until("the catalogue", () -> get(pod, "8080/").status() == 200);
      }
    }
  }

  @Override
  public void assertFoundItsBug(Trial trial) {
    Run run = trial.run();
    switch (this) {
      case RESTART_UNDER_LOAD -> {
        trial.assertLost("page", "HTTP 503");
        assertThat(trial.probe("page").before().failed()).isZero();
      }
      case LOSE_LEADER -> {
        assertThat(run.verdict()).as(run.message()).isEqualTo(Verdict.Failed);
        assertThat(run.message()).startsWith("Probe write had no success for");
        assertThat(outage(trial)).isGreaterThan(MAX_OUTAGE);
      }
      case KILL_BEFORE_ACK -> {
        trial.assertOutcome(Outcome.CorruptedState);
        assertThat(run.message()).containsPattern("\"[1-9]\\d* mails were sent twice");
      }
    }
  }

  @Override
  public void assertShowedTheFix(Trial trial) {
    List<Pod> pods = trial.shop().namespace().pods(shop);
    List<Run.Victim> victims = trial.run().victims();
    switch (this) {
      case RESTART_UNDER_LOAD -> {
        trial.assertOutcome(Outcome.PreservedInvariant);
        assertThat(victims).hasSize(2);
        assertThat(pods)
            .extracting(pod -> pod.getMetadata().getUid())
            .doesNotContainAnyElementsOf(victims.stream().map(Run.Victim::uid).toList());
      }
      case LOSE_LEADER -> {
        // Writes go on while a follower is frozen, so only the leader's loss stops them for an
        // election.
        assertThat(outage(trial)).isBetween(Duration.ofMillis(800), MAX_OUTAGE);
        assertThat(pods)
            .filteredOn(pod -> get(pod, "2379/metrics").body().contains("etcd_server_is_leader 1"))
            .extracting(pod -> pod.getMetadata().getName())
            .hasSize(1)
            .doesNotContain(victims.getFirst().name());
      }
      case KILL_BEFORE_ACK ->
          assertThat(pods)
              .as("messages came again")
              .anyMatch(pod -> Pods.log(pod).contains("already sent"));
    }
  }

  private static Duration outage(Trial trial) {
    return Durations.parse(trial.probe("write").longestOutage());
  }

  private static Http.Response get(Pod pod, String portAndPath) {
    return Http.get(URI.create("http://%s:%s".formatted(pod.getStatus().getPodIP(), portAndPath)));
  }
}
