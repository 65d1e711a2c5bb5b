package dev.shakedown.app.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.Wait;
import dev.shakedown.api.experiment.ResilienceExperiment;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueuePlaceTest {
  private static final Instant START = Instant.parse("2026-03-02T10:00:00Z");

  @Test
  void aMoveIsRememberedAndNotWritten() {
    var stored = waiting("WaitingForTurn", 0, "a");
    var place = new QueuePlace(experiment(stored), START);
    var moved = waiting("WaitingForTurn", 40, "b");

    assertThat(place.needsWriting(moved, stored)).isFalse();
    assertThat(place.applyTo(experiment(stored)).getStatus()).isEqualTo(moved);
  }

  @Test
  void anotherReasonOrMessageIsWritten() {
    var stored = waiting("WaitingForTurn", 0, "a");
    var place = new QueuePlace(experiment(stored), START);

    assertThat(place.needsWriting(waiting("WaitingForBudget", 0, "a"), stored)).isTrue();
    assertThat(place.needsWriting(stored.withMessage("Other."), stored)).isTrue();
    assertThat(place.needsWriting(stored.withWaiting(null), stored)).isTrue();
  }

  @Test
  void aNewProcessDoesNotCountTheTimeInWhichTheQueueMayHaveMoved() {
    var stored = waiting("WaitingForTurn", 0, "a");

    var place = new QueuePlace(experiment(stored), START.plusSeconds(3600));

    assertThat(place.of(stored)).isEqualTo(waiting("WaitingForTurn", 3600, "a").waiting());
  }

  private static ExperimentStatus waiting(String reason, int movedAfter, String behind) {
    return ExperimentStatus.NONE.withWaiting(
        new Wait(reason, START, START.plusSeconds(movedAfter), behind, List.of("Deployment/web")));
  }

  private static ResilienceExperiment experiment(ExperimentStatus status) {
    var experiment = new ResilienceExperiment();
    experiment.setStatus(status);
    return experiment;
  }
}
