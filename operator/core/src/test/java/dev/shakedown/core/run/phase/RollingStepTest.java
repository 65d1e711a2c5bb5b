package dev.shakedown.core.run.phase;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.run.SimulatedRun;
import dev.shakedown.core.run.guard.WaitRule;
import org.junit.jupiter.api.Test;

class RollingStepTest {
  @Test
  void aRollThatOutlastsItsAuditsHoursIsStopped() {
    var simulated =
        new SimulatedRun(1, "fault: {rollingRestart: {}}\nbaseline: 10s\nduration: 30s")
            .annotated(Names.START_BY_ANNOTATION, "2027-01-08T12:01:00Z");
    simulated.proves = _ -> false;
    simulated.script = (_, _) -> simulated.view;

    Run run = simulated.finish();

    assertThat(run.reason()).as(run.message()).isEqualTo(WaitRule.OUTSIDE_WINDOW);
    // The last start, the baseline and the duration end at 12:01:40.
    assertThat(run.withdrawnAt()).isBetween("2027-01-08T12:01:37Z", "2027-01-08T12:01:40Z");
  }
}
