package dev.shakedown.core.run.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.SearchResult;
import dev.shakedown.api.experiment.SearchResult.Result;
import dev.shakedown.api.experiment.SearchResult.Step;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.core.kube.Samples;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchPlanTest {

  @Property(seed = "1", tries = 500)
  void findsAnyDelayWithinTenPercentInTenSteps(
      @ForAll @IntRange(min = 1, max = 2000) int own,
      @ForAll @IntRange(min = 1, max = 3_500_000) int range,
      @ForAll @IntRange(min = 0, max = 1000) int where) {
    int upTo = own + range;
    SearchPlan plan =
        plan("latency: {delay: %dms}".formatted(own), BigDecimal.valueOf(upTo, 3) + "s");

    assertFinds(plan, own * Math.pow(1.2 * upTo / own, where / 1000.0));
  }

  @Property(seed = "2", tries = 300)
  void findsAnyNumberOfConnections(
      @ForAll @IntRange(min = 1, max = 100) int own, @ForAll @IntRange(max = 5000) int more) {
    assertFinds(
        plan("connectionExhaustion: {port: 80, connections: %d}".formatted(own), "5000"),
        own + more);
  }

  @Property(seed = "3", tries = 300)
  void findsAnyShareOfLostPackets(@ForAll @IntRange(min = 1, max = 10_000) int hundredths) {
    assertFinds(plan("packetLoss: {percent: 0.01}", "100%"), hundredths / 100.0);
  }

  @Property(seed = "5", tries = 100)
  void findsAnyRateOrPacketSize(@ForAll @IntRange(max = 1000) int where) {
    assertFinds(plan("bandwidth: {rate: 1GiB}", "1kbit"), 8e9 / Math.pow(1e7, where / 1000.0));
    assertFinds(plan("mtuBlackHole: {size: 9000}", "68"), 9000 / Math.pow(150, where / 1000.0));
  }

  @Test
  void climbsByAboutDoublingWhileTheStepsAllowIt() {
    assertThat(play(plan("latency: {delay: 100ms}", "5s"), 1000).stream().map(Step::strength))
        .containsExactly("100ms", "180ms", "330ms", "660ms", "1.3s", "940ms", "1.1s", "1s");
  }

  @Property(seed = "4", tries = 300)
  void tryingSmallBreaksAgainNeverCostsTheTenPercent(
      @ForAll @IntRange(min = 1, max = 500) int own, @ForAll @IntRange(max = 1000) int where) {
    SearchPlan plan = plan("latency: {delay: %dms}".formatted(own), "60s");
    double limit = own * Math.pow(60_000.0 / own, where / 1000.0);

    assertBrackets(plan, limit, play(plan, limit, 3, 0));
  }

  @Test
  void aHiccupDoesNotPassForTheLimit() {
    SearchPlan plan = plan("latency: {delay: 100ms}", "5s");

    for (int hiccup = 2; hiccup <= 4; hiccup++) {
      List<Step> steps = play(plan, 1000, 40, hiccup);

      assertBrackets(plan, 1000, steps);
      assertThat(finish(steps).message())
          .contains("It also broke once at " + steps.get(hiccup - 1).strength());
    }
  }

  @Test
  void changesNothingButTheStrength() {
    String latency = "latency: {delay: %s, jitter: 5ms, repliesOnly: true, traffic: {ports: [80]}}";
    String requests = "requests: {port: 80, drop: %d, respond: {percent: %d, status: 503}}";

    assertThat(plan(latency.formatted("100ms"), "5s").faultAt("1.3s"))
        .isEqualTo(Samples.spec("fault: {%s}".formatted(latency.formatted("1.3s"))).fault());
    assertThat(plan(requests.formatted(1, 3), "100").faultAt("100%"))
        .isEqualTo(Samples.spec("fault: {%s}".formatted(requests.formatted(25, 75))).fault());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          podKill: {}                 | 5s    | fault.podKill has none
          partition: {}               | 50    | fault.partition has none
          latency: {delay: 100ms}     | 500   | search.upTo is "500", but must be a duration
          latency: {delay: 1s}        | 500ms | must be more than fault.latency.delay, which is 1s
          latency: {delay: 1s}        | 1s    | must be more than fault.latency.delay
          packetLoss: {percent: 1}    | 5s    | must be a percentage
          packetLoss: {percent: 1}    | -5    | must be a percentage
          packetLoss: {percent: 1}    | 120   | fault.packetLoss.percent ends at 100%
          bandwidth: {rate: 1MB}      | 500   | must be a rate in bits or bytes
          bandwidth: {rate: 1MB}      | 9Mbit | must be less than fault.bandwidth.rate, which is 8Mbit
          mtuBlackHole: {size: 1400}  | 20    | fault.mtuBlackHole.size ends at 68
          requests: {port: 1, drop: 1}| 2.5%  | must be a whole percentage
          """)
  void saysWhatIsWrongWithASearch(String fault, String upTo, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> plan(fault, upTo))
        .withMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          latency: {delay: 1ms}                            | 1h
          packetLoss: {percent: 0.1}                       | 100
          bandwidth: {rate: 1.5MiB}                        | 1B
          mtuBlackHole: {size: 1500}                       | 68
          requests: {port: 80, drop: 1, truncate: 2}       | 100%
          requests: {port: 80, drop: 1, delay: 10ms}       | 30s
          connectionExhaustion: {port: 80, connections: 1} | 5000
          cpuThrottle: {percent: 1}                        | 99
          """)
  void everyValueOfEveryStrengthGivesAFaultOfThatStrength(String fault, String upTo) {
    SearchPlan plan = plan(fault, upTo);

    for (BigDecimal rung : plan.ladder().rungs()) {
      FaultSpec step = plan.faultAt(plan.strength().unit().format(rung));
      assertThat(FaultCatalogue.parse(step).strengths(step))
          .anySatisfy(strength -> assertThat(strength.own()).isEqualByComparingTo(rung));
    }
  }

  /** The target holds at {@code limit} and at anything weaker. */
  private static void assertFinds(SearchPlan plan, double limit) {
    List<Step> steps = play(plan, limit);

    assertThat(steps).doesNotHaveDuplicates();
    assertThat(steps.stream().map(step -> plan.faultAt(step.strength()))).doesNotHaveDuplicates();
    assertBrackets(plan, limit, steps);
  }

  private static SearchResult finish(List<Step> steps) {
    return SearchRecord.finished(new SearchResult(null, null, steps, null, null), null);
  }

  private static void assertBrackets(SearchPlan plan, double limit, List<Step> steps) {
    SearchResult found = finish(steps);
    assertThat(steps).hasSizeLessThanOrEqualTo(10);
    double holds = value(plan, found.holds());
    if (found.breaks() == null) {
      assertThat(holds).isEqualTo(plan.ladder().rungs().getLast().doubleValue());
      return;
    }
    double low = Math.min(holds, value(plan, found.breaks()));
    double high = Math.max(holds, value(plan, found.breaks()));
    assertThat(limit).isBetween(low, high);
    assertThat(high)
        .isLessThanOrEqualTo(
            Math.max(low * 1.100001, plan.strength().unit().whole() ? low + 1 : 0));
  }

  private static List<Step> play(SearchPlan plan, double limit) {
    return play(plan, limit, 40, 0);
  }

  /**
   * A break costs {@code lost} of 100 requests. The step with the number {@code hiccup} loses one.
   */
  private static List<Step> play(SearchPlan plan, double limit, long lost, int hiccup) {
    var steps = new ArrayList<Step>();
    for (var next = Optional.of(plan.ownValue()); next.isPresent(); next = plan.next(steps)) {
      double value = value(plan, next.get());
      boolean held = plan.strength().unit().lowerIsStronger() ? value >= limit : value <= limit;
      long failed = steps.size() + 1 == hiccup ? 1 : held ? 0 : lost;
      steps.add(
          new Step(next.get(), failed == 0 ? Result.Held : Result.Broke, null, 100L, failed, true));
    }
    return steps;
  }

  private static double value(SearchPlan plan, String text) {
    return plan.strength().unit().parse(text).orElseThrow().doubleValue();
  }

  private static SearchPlan plan(String fault, String upTo) {
    return SearchPlan.of(Samples.spec("fault: {%s}\nsearch: {upTo: '%s'}".formatted(fault, upTo)))
        .orElseThrow();
  }
}
