package dev.shakedown.core.run.phase;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSchedule;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.run.guard.WaitRule;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.schedule.RunCalendar;
import java.time.Duration;
import java.time.Instant;

/**
 * Holds a run while its fault takes one victim after another. Each renewal lets the driver take the
 * next, so whatever stops the run also stops that. The pods set the pace, and not {@code duration},
 * so the limits on time are checked as it goes.
 */
record RollingStep(RunRecorder recorder, Run run) {
  private static final Duration LOOK_AHEAD = Duration.ofSeconds(2);

  Decision decide() {
    Observation seen = recorder.seen();
    Duration ceiling = seen.ceilings().maxDuration().dividedBy(seen.spec().repetitions());
    Instant deadline = requireNonNull(run.injectedAt()).plus(ceiling);
    if (seen.reached(deadline)) {
      return cutShort(
          "OverCeiling",
          "after %s, which is all that the admin allows (Helm value limits.maxDuration); narrow the target"
              .formatted(Durations.format(ceiling)));
    }
    ExperimentSchedule schedule = seen.spec().schedule();
    if (schedule != null && !new RunCalendar(schedule).allows(seen.now(), LOOK_AHEAD)) {
      return cutShort(
          WaitRule.OUTSIDE_WINDOW,
          "at the end of schedule.windows, or at a blackout; start earlier");
    }
    // An audit's last start leaves room for the baseline and the duration, and no more.
    Duration planned = seen.spec().baselineLength().plus(seen.spec().faultLength());
    if (WaitRule.missedItsStart(seen.metadata(), seen.now().plus(LOOK_AHEAD).minus(planned))) {
      return cutShort(
          WaitRule.OUTSIDE_WINDOW, "at the end of its audit's hours; the audit will ask again");
    }
    return recorder.stay(run, deadline);
  }

  private Decision cutShort(String reason, String when) {
    return recorder.conclude(
        run,
        Ending.inconclusive(
            reason,
            "%s had not reached every pod, and was stopped %s.".formatted(run.fault(), when)));
  }
}
