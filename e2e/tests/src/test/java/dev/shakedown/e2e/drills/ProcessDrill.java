package dev.shakedown.e2e.drills;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.e2e.harness.Pods;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;

/** The drills that crash, freeze or throttle a container. */
enum ProcessDrill implements Drill {
  CRASH_CONTAINER(11, "invoices", "duration: 5s", "recovery: {within: 15s}"),
  FREEZE_DEPENDENCY(12, "shipping", "duration: 6s"),
  STARVE_CPU(13, "thumbnails", "duration: 9s");

  private final int number;
  private final String shop;
  private final String times;

  ProcessDrill(int number, String shop, String... times) {
    this.number = number;
    this.shop = shop;
    this.times = String.join("\n", times);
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
    return times.lines().toList();
  }

  @Override
  public void assertFoundItsBug(Trial trial) {
    Run run = trial.run();
    switch (this) {
      case CRASH_CONTAINER -> {
        trial.assertOutcome(Outcome.NoRecovery);
        assertThat(Pods.log(victim(trial))).contains("Waiting for the lock.");
      }
      case FREEZE_DEPENDENCY -> trial.assertLost("quote", "timeout");
      case STARVE_CPU -> {
        assertThat(run.reason()).as(run.message()).isEqualTo("VictimRestarted");
        assertThat(run.message()).contains("liveness probe's timeoutSeconds");
      }
    }
  }

  @Override
  public void assertShowedTheFix(Trial trial) {
    switch (this) {
      case CRASH_CONTAINER -> assertThat(Pods.restarts(victim(trial))).isEqualTo(1);
      case FREEZE_DEPENDENCY -> {
        trial.assertOutcome(Outcome.PreservedInvariant);
        assertThat(trial.probe("quote").metFault()).isTrue();
      }
      case STARVE_CPU -> {
        assertThat(Pods.restarts(victim(trial))).isZero();
        assertThat(trial.probe("picture").during().failed()).isZero();
      }
    }
  }

  private static Pod victim(Trial trial) {
    return trial.shop().namespace().get(Pod.class, trial.run().victims().getFirst().name());
  }
}
