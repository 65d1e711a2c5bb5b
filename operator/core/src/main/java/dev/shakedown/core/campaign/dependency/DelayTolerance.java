package dev.shakedown.core.campaign.dependency;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.core.fault.calls.CallWatch;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds how late replies may come. The slow run shows which limit is met first, so one run just
 * under that limit usually confirms it. Only a delay that was tried is ever reported.
 */
record DelayTolerance(EdgeStudy study) {
  private static final Duration SHORTEST = Duration.ofMillis(10);

  /** The probes that waited for the call, or were lost, while its replies were held. */
  List<ProbeResult> affected() {
    return slow().stream()
        .filter(RunReading::proven)
        .flatMap(
            slow ->
                slow.requests()
                    .filter(
                        result ->
                            slow.lostToFault(result)
                                || (slow.timing().requestsWaiting() > 0 && slow.slowed(result))))
        .toList();
  }

  /** Whether requests were lost, or took longer than their probe allows. */
  boolean harmsProbes() {
    return slow()
        .filter(
            slow ->
                affected().stream()
                    .anyMatch(
                        result ->
                            slow.lostToFault(result)
                                || slow.slowest(result).compareTo(limit(result)) > 0))
        .isPresent();
  }

  /** A retry on another pod can hide from the probes that the victim failed. */
  private boolean harms() {
    return harmsProbes() || (!affected().isEmpty() && failsRequests(slow().orElseThrow()));
  }

  boolean needsLoad() {
    return !affected().isEmpty() && !harms();
  }

  Optional<Duration> nextDelay() {
    if (!harms() || tolerated().isPresent()) {
      return Optional.empty();
    }
    return Optional.of(delayAfter(margins())).filter(delay -> delay.compareTo(SHORTEST) >= 0);
  }

  Optional<Duration> tolerated() {
    if (needsLoad()) {
      return study
          .answer(EdgeStage.LOAD)
          .filter(load -> load.proven() && !load.lostToFault())
          .map(_ -> CallWatch.LONGEST_WAIT);
    }
    List<RunReading> margins = margins();
    return IntStream.range(0, margins.size())
        .filter(index -> harms() && held(margins.get(index)))
        .mapToObj(index -> delayAfter(margins.subList(0, index)))
        .findFirst();
  }

  private boolean held(RunReading margin) {
    return margin.proven()
        && margin.timing().requestsWaiting() > 0
        && margin.lost() == 0
        && !failsRequests(margin)
        && margin
            .requests()
            .allMatch(result -> margin.slowest(result).compareTo(limit(result)) <= 0);
  }

  private static boolean failsRequests(RunReading reading) {
    return reading.timing().requestsFailed() > 0 || reading.timing().abandonedAfter() != null;
  }

  private Duration delayAfter(List<RunReading> broken) {
    RunReading slow = slow().orElseThrow();
    Duration budget =
        Stream.concat(
                affected().stream()
                    .map(result -> limit(result).minus(RunReading.usualTime(result))),
                Stream.ofNullable(slow.timing().abandonedAfter()).map(Durations::parse))
            .reduce(CallWatch.LONGEST_WAIT, BinaryOperator.minBy(Comparator.naturalOrder()));
    Duration timeout = Durations.parse(slow.timing().timeout(), Durations.format(budget));
    Duration delay = justUnder(Collections.min(List.of(timeout, budget)));
    for (RunReading margin : broken) {
      // A request of several round trips waits once for each.
      long roundTrips =
          Math.round(
              (double) Durations.parse(margin.timing().answeredAfter(), "0s").toMillis()
                  / Math.max(1, delay.toMillis()));
      Duration shared = justUnder(budget.dividedBy(Math.max(1, roundTrips)));
      delay = Collections.min(List.of(shared, delay.multipliedBy(6).dividedBy(10)));
    }
    return Duration.ofMillis(delay.toMillis() / 10 * 10);
  }

  private static Duration justUnder(Duration limit) {
    return limit.multipliedBy(9).dividedBy(10);
  }

  private Duration limit(ProbeResult result) {
    return study.probes().stream()
        .filter(probe -> probe.name().equals(result.name()) && probe.traffic() != null)
        .map(EdgeSpecs::limit)
        .findFirst()
        .orElse(CallWatch.LONGEST_WAIT);
  }

  private List<RunReading> margins() {
    return study.tries(EdgeStage.MARGIN).stream().filter(study::tells).toList();
  }

  private Optional<RunReading> slow() {
    return study.answer(EdgeStage.SLOW);
  }
}
