package dev.shakedown.core.run.phase;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.SearchResult.Result;
import dev.shakedown.api.experiment.SearchResult.Step;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.run.SimulatedRun;
import dev.shakedown.core.run.SimulatedRun.Answer;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole searches against a service whose calls to its database time out after 950 ms. */
class SearchStepTest {
  private static final String SPEC =
      """
      fault: {latency: {delay: %s, traffic: {peers: [{cidr: 192.0.2.9}]}}}
      search: {upTo: 5s}
      probes: [{name: page, http: {service: web, timeout: 10s}, %s}]
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "expect: {}",
        "expect: {successPercent: 99}",
        "expect: {p99: 950ms, successPercent: 0}",
        "expect: {successPercent: 80}, abort: {successPercent: 90}"
      })
  void findsTheLimitAndPassesOnTheFiguresOfTheOwnValue(String probe) {
    Run run = searching("100ms", probe).finish();

    assertThat(run.verdict()).as(run.message()).isEqualTo(Verdict.Passed);
    assertThat(run.message()).endsWith("It holds at 940ms and breaks at 1s (8 steps).");
    assertThat(run.search().own()).isNull();
    assertThat(run.probes().getFirst().during().failed()).isZero();
    assertThat(Durations.parse(run.probes().getFirst().during().p99()).toMillis())
        .isBetween(95L, 110L);
    long whole = run.search().steps().getFirst().requests();
    assertThat(run.search().steps())
        .filteredOn(step -> step.result() == Result.Broke)
        .hasSize(3)
        .allSatisfy(step -> assertThat(step.requests()).isLessThan(whole / 3));
  }

  @Test
  void anOwnValueThatBreaksFailsAndNothingStrongerIsTried() {
    Run run = searching("2s", "expect: {}").finish();

    assertThat(run.verdict()).isEqualTo(Verdict.Failed);
    assertThat(run.search().holds()).isNull();
    assertThat(run.search().breaks()).isEqualTo("2s");
    assertThat(run.search().steps()).hasSize(1);
  }

  @Test
  void aStepWithoutProofDoesNotHoldAndEndsTheSearch() {
    SimulatedRun simulated = searching("100ms", "expect: {}");
    simulated.proves = fault -> delay(fault) < 0.3;

    Run run = simulated.finish();

    assertThat(run.verdict()).isEqualTo(Verdict.Passed);
    assertThat(run.search().holds()).isEqualTo("180ms");
    assertThat(run.search().steps())
        .extracting(Step::result)
        .containsExactly(Result.Held, Result.Held, Result.Inconclusive);
    assertThat(run.message()).contains("ended early: latency at 330ms could not be judged");
  }

  @Test
  void probesThatNeverMeetTheFaultShowNoMargin() {
    Run run = searching("100ms", "expect: {}").serving(_ -> Answer.OK).finish();

    assertThat(run.search().holds()).isNull();
    assertThat(run.message()).contains("the search shows no margin");
  }

  @Test
  void aStepThatTheTargetDoesNotRecoverFromFailsTheRun() {
    SimulatedRun simulated = searching("100ms", "expect: {}");
    simulated.server =
        it ->
            delay(simulated.fault) > 0.5 && it.time() >= 0 && it.onVictim()
                ? Answer.lost("HTTP 500")
                : Answer.after(it.hit() ? delay(simulated.fault) : 0.004);

    Run run = simulated.finish();

    assertThat(run.verdict() + " " + run.reason()).isEqualTo("Failed NoRecovery");
    assertThat(run.message()).contains("That was at 660ms");
    assertThat(run.search().steps()).extracting(Step::strength).last().isEqualTo("660ms");
    assertThat(run.search().breaks()).isEqualTo("660ms");
  }

  @Test
  void allStepsTogetherStayUnderTheAdminsCeiling() {
    SimulatedRun simulated = searching("100ms", "expect: {}");
    simulated.ceilings = simulated.ceilings.withMaxDuration(Duration.ofSeconds(100));

    Run run = simulated.finish();

    assertThat(run.verdict()).isEqualTo(Verdict.Passed);
    assertThat(run.search().steps()).hasSize(3);
    assertThat(run.message()).contains("limits.maxDuration");
  }

  @Test
  void aStepThatTheBlastRadiusForbidsIsNotInjected() {
    SimulatedRun simulated = searching("100ms", "expect: {}");
    simulated.script =
        (view, _) ->
            simulated.fault != null && delay(simulated.fault) > 0.3
                ? Samples.with(view, simulated.victim().withReady(false))
                : view;

    Run run = simulated.finish();

    assertThat(run.verdict()).isEqualTo(Verdict.Passed);
    assertThat(run.victims()).hasSize(1);
    assertThat(run.timeline()).filteredOn(moment -> moment.event().equals("Injected")).hasSize(2);
    assertThat(run.message()).contains("It holds at 180ms", "ended early");
  }

  private static SimulatedRun searching(String own, String probe) {
    var simulated = new SimulatedRun(1, SPEC.formatted(own, probe));
    return simulated.serving(
        it -> {
          double delay = delay(simulated.fault);
          return !it.hit()
              ? Answer.OK
              : delay < 0.95 ? Answer.after(delay) : Answer.lost("HTTP 504", 0.96);
        });
  }

  private static double delay(Fault fault) {
    return fault.impactOn(80, "GET", "/").delay().toMillis() / 1000.0;
  }
}
