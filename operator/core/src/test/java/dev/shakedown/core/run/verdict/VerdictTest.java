package dev.shakedown.core.run.verdict;

import static dev.shakedown.core.probe.Sample.Failure.REFUSED;
import static dev.shakedown.core.probe.Sample.Failure.RESET;
import static dev.shakedown.core.probe.Sample.Failure.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.probe.Sample;
import dev.shakedown.core.run.SimulatedRun;
import dev.shakedown.core.run.SimulatedRun.Answer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole runs against services whose truth is known. */
class VerdictTest {
  private static final String KILL = "fault: {podKill: {}}\n";
  private static final String TO_DB = "traffic: {peers: [{cidr: 192.0.2.9}]}";
  private static final String CUT_FROM_DB = "fault: {partition: {" + TO_DB + "}}\n";
  private static final String SLOW_DB = "fault: {latency: {delay: 500ms, " + TO_DB + "}}\n";
  private static final String PAGE = "probes: [{name: page, http: {service: web}}]\n";

  @Test
  void aDerivedProbeThatNeverCrossesTheFaultIsNoGroundForAPass() {
    Run run = run(CUT_FROM_DB).finish();

    assertEnds(run, "Inconclusive ProbeMissedFault", "shakedown.dev/probe-path of Service web");
    assertThat(run.probes().getFirst().metFault()).isFalse();
  }

  @Test
  void aSpellOfSlownessOrACloggedHealthCheckIsNotMeetingTheFault() {
    assertEnds(
        run(CUT_FROM_DB)
            .serving(it -> it.time() > 3 && it.time() < 12 ? Answer.after(0.3) : Answer.OK)
            .finish(),
        "Inconclusive ProbeMissedFault");
    assertEnds(
        run(CUT_FROM_DB)
            .withPods(
                pod ->
                    pod.withReadinessPaths(
                        List.of(new PodState.ReadinessPath(80, "/ready", Map.of()))))
            .serving(it -> it.hit() ? Answer.after(0.3) : Answer.OK)
            .finish(),
        "Inconclusive ProbeMissedFault");
  }

  @Test
  void theAnnotatedPathPassesOnceItIsSeenToWaitAndFallBack() {
    var simulated = run(CUT_FROM_DB).serving(it -> it.hit() ? Answer.after(0.2) : Answer.OK);
    simulated.view =
        simulated.view.withServices(
            List.of(Samples.service("web", "http", 80).withProbePath("/cart")));

    Run run = simulated.finish();

    assertEnds(run, "Passed ExpectationsHeld");
    assertThat(run.probes().getFirst())
        .returns("GET http://web:80/cart", ProbeResult::target)
        .returns(true, ProbeResult::metFault);
  }

  @Test
  void anAuthorsProbeThatMissesTheFaultShowsIsolationAndSaysSo() {
    Run run = run(CUT_FROM_DB + PAGE).finish();

    assertEnds(run, "Passed ExpectationsHeld", "shows isolation");
    assertThat(run.probes().getFirst().metFault()).isFalse();
  }

  @Test
  void aWorkerWithNoProbePassesOnlyAKillAndClaimsNoInvariant() {
    var cut = run(CUT_FROM_DB);
    var killed = run(KILL);
    cut.view = killed.view = Samples.healthy("web", 3);

    assertEnds(cut.finish(), "Inconclusive NoProbe", "prometheus probe");
    assertThat(killed.finish()).returns("Recovered", Run::reason).returns(null, Run::outcome);
  }

  @ParameterizedTest
  @CsvSource({"0,Failed VictimRestarted", "2,Failed VictimRestarted", "3,Passed ExpectationsHeld"})
  void aVictimsRestartsAreCountedAndBounded(int allowed, String expected) {
    var simulated =
        run(CUT_FROM_DB + PAGE + "recovery: {maxRestarts: %d}".formatted(allowed))
            .withPods(pod -> pod.withRestarts(4));
    simulated.script =
        (view, time) -> time > 5 ? Samples.with(view, simulated.victim().withRestarts(7)) : view;

    Run run = simulated.finish();

    assertEnds(run, expected, "had 3 restarts");
    assertThat(run.victims().getFirst().restarts()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{} | Inconclusive FaultOutwaited",
        "{successPercent: 99} | Inconclusive FaultOutwaited",
        "{p99: 5s} | Passed ExpectationsHeld",
        "{p99: 1s} | Failed ExpectationBroken"
      })
  void requestsThatOutwaitTheFaultPassOnlyIfTheAuthorBoundsTheWait(String expect, String expected) {
    var simulated =
        run(
            "fault: {partition: {}}\nduration: 3s\nprobes: [{name: page, http: {service: web, timeout: 30s}, expect: %s}]"
                .formatted(expect));

    assertEnds(
        simulated.serving(it -> it.hit() ? Answer.after(3.3 - it.time()) : Answer.OK).finish(),
        expected);
  }

  @Test
  void aDelayThatIsAnsweredAllAlongIsNotOutwaited() {
    assertEnds(
        run(SLOW_DB + PAGE).serving(it -> it.hit() ? Answer.after(1.5) : Answer.OK).finish(),
        "Passed ExpectationsHeld");
  }

  @ParameterizedTest
  @CsvSource({"0,the fault's own 10s", "14,10s of the recovery"})
  void aSlowRecoveryDilutesNoLoss(double lostFrom, String window) {
    var simulated =
        run(KILL
                + "duration: 10s\n"
                + "probes: [{name: page, http: {service: web}, expect: {successPercent: 98}}]")
            .serving(
                it ->
                    it.time() >= lostFrom && it.time() < lostFrom + 0.54
                        ? Answer.lost(REFUSED)
                        : Answer.OK);
    simulated.replacementReadyAfter = 35;

    assertEnds(simulated.finish(), "Failed ExpectationBroken", "lost 11 of", window);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", PAGE})
  void aServerThatExitsAtOnceIsCaughtAtALagOfFiftyMilliseconds(String probes) {
    for (int seed = 0; seed < 50; seed++) {
      var simulated =
          new SimulatedRun(seed, KILL + probes + "baseline: 2s\nduration: 3s")
              .serving(
                  it ->
                      it.onVictim() && it.time() > 0.02 && it.time() < 0.07
                          ? Answer.lost(REFUSED)
                          : Answer.OK);

      Run run = simulated.finish();

      assertEnds(run, "Failed ExpectationBroken", "add a preStop sleep");
      assertThat(run.probes().getFirst().during().failed()).isPositive();
      assertThat(simulated.bareConnections).isLessThan(2500);
    }
  }

  @Test
  void aSingleResetAsThePodStopsFailsOnceMoreConnectionsHaveShownNone() {
    var lost = new AtomicInteger();

    assertEnds(
        run(KILL)
            .serving(
                it ->
                    it.bare() && it.hit() && lost.getAndIncrement() == 0
                        ? Answer.lost(RESET)
                        : Answer.OK)
            .finish(),
        "Failed ExpectationBroken",
        "lost 1 of");
  }

  @ParameterizedTest
  @CsvSource({
    "1s,2.8,Passed ExpectationsHeld",
    "10s,3.4,Failed ExpectationBroken",
    "10s,20,Aborted ProbeAbort"
  })
  void maxOutageAllowsAnOutageOfThatLengthAndNoLonger(
      String baseline, double seconds, String expected) {
    var simulated =
        run(CUT_FROM_DB
                + "baseline: "
                + baseline
                + "\nprobes: [{name: page, http: {service: web}, expect: {maxOutage: 3s}}]")
            .serving(
                it -> it.time() >= 0 && it.time() < seconds ? Answer.lost(REFUSED) : Answer.OK);

    assertEnds(simulated.finish(), expected);
  }

  @Test
  void anOutageOfEveryPodIsNotBlamedOnTheVictimsShareOfRequests() {
    String cut =
        "fault: {partition: {}}\n"
            + "probes: [{name: page, http: {service: web}, expect: {maxOutage: 3s, successPercent:"
            + " 99}, abort: {successPercent: 0}}]";

    Run election =
        run(cut)
            .serving(it -> it.time() >= 0 && it.time() < 5 ? Answer.lost(REFUSED) : Answer.OK)
            .finish();
    Run victimOnly = run(cut).serving(it -> it.hit() ? Answer.lost(REFUSED) : Answer.OK).finish();

    assertEnds(election, "Failed ExpectationBroken", "shorten their election timeout");
    assertEnds(victimOnly, "Failed ExpectationBroken", "kept sending to a pod that was cut off");
  }

  @Test
  void requestsThatHangAreAnOutageToo() {
    var simulated =
        run(CUT_FROM_DB
                + "probes: [{name: page, http: {service: web, timeout: 10s}, expect: {maxOutage:"
                + " 3s}}]")
            .serving(
                it -> it.time() >= 0 && it.time() < 4 ? Answer.after(4 - it.time()) : Answer.OK);

    assertEnds(
        simulated.finish(),
        "Failed ExpectationBroken",
        "had no success for 4s (expect.maxOutage is 3s)");
  }

  @Test
  void aPauseAsThePodStopsIsNoPassUnlessAHookKeptItUp() {
    var abrupt = run(KILL);
    var draining = run(KILL).withPods(pod -> pod.withPreStop(Duration.ofSeconds(5)));
    abrupt.burstPause = draining.burstPause = Duration.ofMillis(80);

    assertEnds(abrupt.finish(), "Inconclusive TooFewRequests", "paused for 80ms");
    assertEnds(draining.finish(), "Passed ExpectationsHeld");
  }

  @Test
  void aServerThatResetsEveryBareConnectionIsNotBlamedForThat() {
    assertEnds(
        run(KILL).serving(it -> it.bare() ? Answer.lost(RESET) : Answer.OK).finish(),
        "Passed ExpectationsHeld");
  }

  @Test
  void aStopThatTheCeilingLetsNoProbeMeetIsNoPass() {
    var simulated = run(KILL);
    simulated.view = Samples.healthy("web", 60).withServices(simulated.view.services());

    assertEnds(simulated.finish(), "Inconclusive TooFewRequests", "limits.maxProbeRate");
  }

  @ParameterizedTest
  @CsvSource({
    "25,Inconclusive NoDataFromFault",
    "0.2,Inconclusive NoDataFromFault",
    "5,Passed ExpectationsHeld"
  })
  void aQueryNeedsAScrapeFromInsideTheFault(double scrapedAt, String expected) {
    var simulated =
        run(CUT_FROM_DB
                + "duration: 10s\n"
                + "probes: [{name: lag, prometheus: {query: lag}, expect: {max: 5}}]")
            .serving(
                it ->
                    new Answer(
                        new Sample.Value(1),
                        0.01,
                        it.time() < 0 ? 0 : (it.time() - scrapedAt + 30) % 30));

    assertEnds(simulated.finish(), expected);
  }

  @Test
  void aSingleLossFailsOnceALongControlHasShownNone() {
    Run run =
        run(SLOW_DB + PAGE)
            .serving(it -> Math.abs(it.time() - 9) < 0.01 ? Answer.lost("HTTP 500") : Answer.OK)
            .finish();

    assertEnds(run, "Failed ExpectationBroken", "lost 1 of");
    assertThat(run.probes().getFirst().after().requests()).isGreaterThan(1000);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.04, 0.08, 0.3})
  void errorsThatBeginWithTheFaultAndStayAreNotTakenForBackground(double share) {
    for (int seed = 0; seed < 20; seed++) {
      Run run =
          new SimulatedRun(seed, CUT_FROM_DB + PAGE)
              .serving(
                  it -> it.time() > 0 && it.chance(share) ? Answer.lost("HTTP 503") : Answer.OK)
              .finish();

      assertThat(run.verdict()).as(run.message()).isIn(Verdict.Failed, Verdict.Inconclusive);
    }
  }

  @Test
  void aRunTooSmallToTellSaysSo() {
    var number = new AtomicInteger();
    var simulated =
        run(CUT_FROM_DB + "duration: 3s\nprobes: [{name: page, http: {service: web, rate: 5}}]")
            .serving(_ -> number.incrementAndGet() % 20 == 0 ? Answer.lost("HTTP 500") : Answer.OK);

    assertEnds(simulated.finish(), "Inconclusive TooSmallToTell", "raise its rate or the duration");
  }

  @Test
  void aBaselineThatLosesAThirdIsStillRefused() {
    assertEnds(
        run(KILL)
            .serving(it -> it.onVictim() && !it.bare() ? Answer.lost("HTTP 500") : Answer.OK)
            .finish(),
        "Refused NoSteadyState");
  }

  @Test
  void oneBadPodOfTwoAlwaysFailsAndNeverAborts() {
    for (int seed = 0; seed < 100; seed++) {
      var simulated =
          new SimulatedRun(seed, CUT_FROM_DB + PAGE)
              .serving(it -> it.hit() ? Answer.lost("HTTP 502") : Answer.OK);
      simulated.view = Samples.healthy("web", 2).withServices(simulated.view.services());

      assertEnds(simulated.finish(), "Failed ExpectationBroken");
    }
  }

  @ParameterizedTest
  @CsvSource({"1,1,had no other pod", "3,2,1 of 3 members"})
  void losingTooManyPodsIsNotBlamedOnTheDrain(int replicas, int victims, String advice) {
    var simulated =
        run(KILL
                + "target: {workload: {kind: StatefulSet, name: web}, pods: %d}\nblastRadius: {minReady: 0, maxPercent: 100}"
                    .formatted(victims))
            .serving(it -> it.time() > 5 && it.time() < 7 ? Answer.lost(REFUSED) : Answer.OK);
    simulated.view = Samples.healthy("web", replicas).withServices(simulated.view.services());

    assertThat(simulated.withPods(pod -> pod.withPreStop(Duration.ofSeconds(5))).finish().message())
        .contains(advice)
        .doesNotContain("preStop");
  }

  @Test
  void lossesThatNothingExplainsGetNoAdvice() {
    assertThat(
            run(KILL)
                .serving(
                    it -> it.time() > 12 && it.time() < 13 ? Answer.lost("HTTP 500") : Answer.OK)
                .finish()
                .message())
        .matches(".* under podKill on web-\\d\\.");
  }

  @ParameterizedTest
  @CsvSource({
    "HTTP 504,0.3,the errors came after about 300ms",
    TIMEOUT + ",2,within the probe's timeout of 2s"
  })
  void anAbortUnderADelayNamesTheTimeout(String cause, double took, String advice) {
    assertEnds(
        run(SLOW_DB + PAGE)
            .serving(it -> it.inFault() ? Answer.lost(cause, took) : Answer.OK)
            .finish(),
        "Aborted ProbeAbort",
        cause,
        advice,
        "500ms");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "selector: {matchLabels: {tier: canary}}",
        "workload: {kind: StatefulSet, name: web}"
      })
  void aPodThatLosesTheTargetsLabelInTheBaselineIsLeftAlone(String target) {
    var simulated =
        run(KILL + "target: {%s}".formatted(target))
            .withPods(pod -> pod.withLabels(Map.of("app", "web", "tier", "canary")));
    Map<String, String> left = target.startsWith("selector") ? Map.of("app", "web") : Map.of();
    simulated.script =
        (view, _) ->
            simulated.status().run() == null
                ? view
                : Samples.with(view, simulated.victim().withLabels(left));

    assertEnds(simulated.finish(), "Refused TargetChanged");
  }

  @Test
  void aFractionInPlaceOfAPercentageIsAcceptedWithAWarning() {
    var simulated =
        run(KILL + "probes: [{name: page, http: {service: web}, expect: {successPercent: 0.999}}]");

    Run run = simulated.finish();

    assertEnds(run, "Passed ExpectationsHeld", "expect.successPercent of probe page", "write 99.9");
    assertThat(simulated.status().warnings()).hasSize(1);
    assertThat(run.timeline())
        .extracting(Run.Moment::event)
        .containsSubsequence("Warning", "Injected");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{successPercent: 99.9} | 1 | Passed",
        "{successPercent: 99.9} | 2 | Failed",
        "{successPercent: 0} | 400 | Passed",
        "{successPercent: 100} | 1 | Failed"
      })
  void aGivenPercentageIsExact(String expect, int lostOfAThousand, Verdict expected) {
    var number = new AtomicInteger();
    var simulated =
        run(CUT_FROM_DB
                + "duration: 50s\nprobes: [{name: page, http: {service: web}, expect: %s, abort: {successPercent: 0}}]"
                    .formatted(expect))
            .serving(
                it ->
                    it.inFault() && number.incrementAndGet() <= lostOfAThousand
                        ? Answer.lost("HTTP 500")
                        : Answer.OK);

    assertThat(simulated.finish().verdict()).isEqualTo(expected);
  }

  @Test
  void aProbeThatToleratesAnyLossMustStillStartSteadyAndRecover() {
    String lenient =
        CUT_FROM_DB
            + "probes: [{name: page, http: {service: web}, expect: {successPercent: 0}, abort:"
            + " {successPercent: 0}}]";

    assertEnds(
        run(lenient).serving(_ -> Answer.lost("HTTP 500")).finish(), "Refused NoSteadyState");
    assertEnds(
        run(lenient)
            .serving(it -> it.time() > 0 && it.chance(0.3) ? Answer.lost("HTTP 500") : Answer.OK)
            .finish(),
        "Failed NoRecovery");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "maxIncrease: 2 | 12 | Passed",
        "maxIncrease: 2 | 12.5 | Failed",
        "maxIncreasePercent: 50 | 15 | Passed",
        "maxIncreasePercent: 50 | 16 | Failed",
        "maxIncrease: 2, maxIncreasePercent: 50 | 15 | Passed"
      })
  void aQueryIsComparedWithItsBaselineOfTen(String expect, double value, Verdict expected) {
    var simulated =
        run(CUT_FROM_DB
                + "probes: [{name: pool, prometheus: {query: pool}, expect: {%s}}]"
                    .formatted(expect))
            .serving(it -> new Answer(new Sample.Value(it.inFault() ? value : 10), 0.01, 0));

    assertThat(simulated.finish().verdict()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "0,60s,Passed ExpectationsHeld",
    "0,10s,Failed NoRecovery",
    "0.02,60s,Passed ExpectationsHeld",
    "0.02,10s,Failed NoRecovery"
  })
  void lossesBeforeTheFirstWindowCountAgainstTheRecoveryTime(
      double background, String within, String expected) {
    var simulated =
        run(KILL
                + "recovery: {within: %s}\nprobes: [{name: page, http: {service: web}, expect: {when: AfterRecovery}}]"
                    .formatted(within))
            .serving(
                it ->
                    (it.time() > 24 && it.time() < 25) || it.chance(background)
                        ? Answer.lost("HTTP 500")
                        : Answer.OK);

    assertEnds(simulated.finish(), expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "successPercent: 99, | 20 | Failed NoRecovery",
        "successPercent: 99, | 1 | Passed ExpectationsHeld",
        "'' | 1 | Passed ExpectationsHeld"
      })
  void anOutageButNoStrayLossIsLateRecovery(String line, int lost, String expected) {
    var simulated =
        run(KILL
                + "recovery: {within: 10s}\nprobes: [{name: page, http: {service: web}, expect: {%s when: AfterRecovery}}]"
                    .formatted(line))
            .serving(
                it ->
                    it.time() > 23.99 && it.time() < 23.99 + lost * 0.05
                        ? Answer.lost("HTTP 500")
                        : Answer.OK);

    assertEnds(simulated.finish(), expected);
  }

  @Test
  void aSlowProbesFewLossesFailOnceTheLongestControlHasShownNone() {
    var simulated =
        run(CUT_FROM_DB + "probes: [{name: page, http: {service: web, rate: 10}}]")
            .serving(it -> Math.abs(it.time() - 9) < 0.01 ? Answer.lost("HTTP 500") : Answer.OK);

    assertEnds(simulated.finish(), "Failed ExpectationBroken");
  }

  @Test
  void anotherProbesBlipWhileMeasuringOnIsNoLateRecovery() {
    var simulated =
        run(CUT_FROM_DB
                + "recovery: {within: 10s}\n"
                + "probes: [{name: page, http: {service: web}}, {name: strict, http: {service: web,"
                + " rate: 3}, expect: {p99: 100ms}}]")
            .serving(
                it ->
                    Math.abs(it.time() - 9.05) < 0.01
                        ? Answer.lost("HTTP 500")
                        : it.time() > 60 && it.time() < 63 ? Answer.after(0.3) : Answer.OK);

    assertEnds(simulated.finish(), "Failed ExpectationBroken", "Probe page lost 1 of");
  }

  @Test
  void connectionsFromBeforeARequestFaultAreNotTakenToMeetIt() {
    Run run =
        run("fault: {requests: {port: 80, duplicate: 50}}\n"
                + "probes: [{name: pooled, http: {service: web, keepAlive: true}}, {name: fresh,"
                + " http: {service: web}}]")
            .finish();

    assertThat(run.probes()).extracting(ProbeResult::metFault).containsExactly(false, true);
  }

  private static SimulatedRun run(String spec) {
    return new SimulatedRun(1, spec);
  }

  private static void assertEnds(Run run, String verdictAndReason, String... mentions) {
    assertThat(run.verdict() + " " + run.reason()).as(run.message()).isEqualTo(verdictAndReason);
    Stream.of(mentions).forEach(text -> assertThat(run.message()).contains(text));
  }
}
