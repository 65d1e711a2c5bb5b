package dev.shakedown.core.run.phase;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.RunParts;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;

/** The time that a system has to recover. */
record RecoveryClock(Instant start, Instant deadline) {
  /**
   * It starts at the last kill, or once another fault is gone: a slow clean-up is not the system's.
   */
  static RecoveryClock of(Observation seen, Run run) {
    Instant lastStep = seen.live() == null ? null : seen.live().fault().lastStepAt();
    Instant start =
        requireNonNull(
            seen.leased() ? run.cleanAt() : lastStep != null ? lastStep : lastInjection(run));
    return new RecoveryClock(start, start.plus(seen.spec().recoveryLimit()));
  }

  private static Instant lastInjection(Run run) {
    return Collections.max(
        RunParts.injected(run).stream().map(part -> requireNonNull(part.injectedAt())).toList());
  }

  String timeUntil(Instant recoveredAt) {
    return Durations.format(Duration.between(start, recoveredAt));
  }
}
