package dev.shakedown.core.audit.status;

import static dev.shakedown.core.audit.status.SimulatedAudit.cutShort;
import static dev.shakedown.core.audit.status.VerifyPlanTest.RESETS_AND_KILLS;
import static dev.shakedown.core.audit.status.VerifyPlanTest.audit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Names;
import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.VerifyProgress;
import dev.shakedown.api.audit.VerifyProgress.State;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.run.guard.WaitRule;
import java.time.Instant;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class VerifyHoursTest {
  @Test
  void everyRunFitsInAWindowAndNoneIsOnABlackout() {
    var audit =
        audit(
            RESETS_AND_KILLS
                + ", duration: 45s, baseline: 5s, timeZone: Europe/Berlin, windows: [{from:"
                + " '12:00', to: '12:01'}], blackouts: [{from: '2027-06-02', to: '2027-06-03'}]");
    var starts = new ArrayList<Instant>();
    audit.runner =
        (experiment, run) -> {
          starts.add(run.startedAt());
          Instant lastStart =
              Instant.parse(
                  experiment.getMetadata().getAnnotations().get(Names.START_BY_ANNOTATION));
          Instant lastEnd =
              lastStart
                  .plus(experiment.getSpec().baselineLength())
                  .plus(experiment.getSpec().faultLength());
          assertThat(lastStart).isAfter(run.startedAt());
          assertThat(lastEnd.toString().substring(11)).isBetween("10:00:00Z", "10:01:00Z");
          return run;
        };

    assertThat(audit.decide().status().plan())
        .extracting(VerifyProgress::state, VerifyProgress::nextRunTime)
        .containsExactly(State.Waiting, Instant.parse("2027-06-01T10:00:00Z"));
    assertThat(audit.finish().plan().state()).isEqualTo(State.Done);
    assertThat(starts)
        .map(Instant::toString)
        .allMatch(time -> time.matches("2027-06-0[14-9]T10:00:..Z"));
    assertThat(starts.getLast()).isAfter("2027-06-04T00:00:00Z");
  }

  @Test
  void aRunThatFitsInNoWindowIsNotStartedAndThePlanSaysSo() {
    var audit = audit("faults: [podKill], duration: 2m, windows: [{from: '12:00', to: '12:01'}]");

    assertThat(audit.finish().plan().message()).contains("fits in none of verify.windows");
    assertThat(audit.written).isEmpty();
  }

  @Test
  void aRunThatMissedItsWindowInAQueueCostsNoTry() {
    var audit = audit(RESETS_AND_KILLS);
    audit.runner =
        (_, run) ->
            audit.written.size() <= 6
                ? cutShort(run, Verdict.Refused, WaitRule.OUTSIDE_WINDOW)
                : run;

    AuditStatus status = audit.finish();

    assertThat(status.plan().finished()).isEqualTo(audit.written.size() - 6);
    assertThat(status.dependencies())
        .extracting(Dependency::basis)
        .containsOnly(Dependency.Basis.Forced);
  }

  @Test
  void anUnknownTimeZoneStallsTheAuditAndNamesTheField() {
    var audit = audit("faults: [podKill], timeZone: Europe/Berln");

    assertThat(
            AuditDecision.rejection(audit.audit, "shakedown", audit.now).orElseThrow().conditions())
        .anyMatch(condition -> condition.message().contains("spec.verify.timeZone"));
  }
}
