package dev.shakedown.app.run;

import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.Wait;
import dev.shakedown.api.experiment.ResilienceExperiment;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An experiment's place in a queue. Each move of a queue restarts the patience of all who are in
 * it. Writing that down would cost a queue of n runs n² writes, so moves are kept here, and reach
 * status only with some other change.
 */
final class QueuePlace {
  private volatile @Nullable Wait unwritten;

  /** An earlier process may have seen moves, so a place that is found has its patience anew. */
  QueuePlace(ResilienceExperiment found, Instant now) {
    Wait stored = ExperimentStatus.of(found).waiting();
    if (stored != null && !stored.workloads().isEmpty() && stored.movedAt().isBefore(now)) {
      unwritten =
          new Wait(stored.reason(), stored.since(), now, stored.behind(), stored.workloads());
    }
  }

  @Nullable Wait of(ExperimentStatus stored) {
    Wait latest = unwritten;
    return isSame(latest, stored.waiting()) ? latest : stored.waiting();
  }

  /** The experiment as it would be had every move been written. */
  ResilienceExperiment applyTo(ResilienceExperiment stored) {
    ExperimentStatus status = ExperimentStatus.of(stored);
    if (Objects.equals(of(status), status.waiting())) {
      return stored;
    }
    var moved = new ResilienceExperiment();
    moved.setMetadata(stored.getMetadata());
    moved.setSpec(stored.getSpec());
    moved.setStatus(status.withWaiting(of(status)));
    return moved;
  }

  /** Notes the next status, and returns whether it differs by more than a move. */
  boolean needsWriting(ExperimentStatus next, @Nullable ExperimentStatus stored) {
    unwritten = next.waiting();
    return stored == null
        || !stored.equals(
            isSame(next.waiting(), stored.waiting()) ? next.withWaiting(stored.waiting()) : next);
  }

  private static boolean isSame(@Nullable Wait one, @Nullable Wait other) {
    return one != null
        && other != null
        && one.reason().equals(other.reason())
        && one.since().equals(other.since())
        && one.workloads().equals(other.workloads());
  }
}
