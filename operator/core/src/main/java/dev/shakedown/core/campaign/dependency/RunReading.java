package dev.shakedown.core.campaign.dependency;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.CallTiming;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.fault.calls.CallWatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one finished run says about a call. */
record RunReading(Run run) {
  /** The fewest lost requests that are taken for the fault's doing. */
  private static final int TELLING_LOSS = 2;

  private static final Duration CLEAR_WAIT = Duration.ofMillis(400);

  static String key(String stage, int earlierTries) {
    return earlierTries == 0 ? stage : stage + "-" + (earlierTries + 1);
  }

  /** The runs of one stage, in order. */
  static List<RunReading> tries(String stage, Map<String, Run> runs) {
    var tries = new ArrayList<RunReading>();
    for (Run run = runs.get(stage); run != null; run = runs.get(key(stage, tries.size()))) {
      tries.add(new RunReading(run));
    }
    return tries;
  }

  /** Whether the fault was held as long as it was meant to be, or until it did too much harm. */
  boolean ranItsCourse() {
    return run.timeline().stream().anyMatch(moment -> moment.event().equals("Withdrawn"))
        || (run.verdict() == Verdict.Aborted && proven() && lostToFault());
  }

  boolean proven() {
    return run.proof() != null && run.proof().proven();
  }

  CallTiming timing() {
    return requireNonNullElse(run.proof() == null ? null : run.proof().timing(), CallTiming.NONE);
  }

  /** Whether the victim was seen to get no request at all. */
  boolean idle() {
    Proof proof = run.proof();
    return proof != null
        && (proof.timing() != null
            ? proof.timing().requests() == 0
            : Long.valueOf(0).equals(proof.counters().get(CallWatch.REQUEST_PACKETS)));
  }

  /** The packets that brought requests to an observed pod. */
  long requestPackets() {
    return run.proof() == null
        ? 0
        : run.proof().counters().getOrDefault(CallWatch.REQUEST_PACKETS, 0L);
  }

  String victim() {
    return run.victims().isEmpty() ? "" : run.victims().getFirst().name();
  }

  boolean restarted() {
    return run.victims().stream().anyMatch(victim -> requireNonNullElse(victim.restarts(), 0) > 0);
  }

  /** The results of the requests that matter, without queries and the kubelet's checks. */
  Stream<ProbeResult> requests() {
    return run.probes().stream()
        .filter(result -> result.metFault() != null && !isHealthCheck(result));
  }

  long lost() {
    return requests().mapToLong(result -> lost(result.during())).sum();
  }

  long sent() {
    return requests().mapToLong(result -> sent(result.during())).sum();
  }

  boolean lostToFault() {
    return requests().anyMatch(this::lostToFault);
  }

  /**
   * One loss is enough only if the victim was seen to fail requests that made the call. Among
   * background errors, the share that is lost must be three times the usual one.
   */
  boolean lostToFault(ProbeResult result) {
    long lost = lost(result.during());
    // A pool that stays broken loses requests afterwards too, so only the baseline is usual.
    double usual = (double) lost(result.before()) / Math.max(1, sent(result.before()));
    return lost >= (timing().requestsFailed() >= TELLING_LOSS ? 1 : TELLING_LOSS)
        && lost > 3 * usual * sent(result.during());
  }

  Optional<ProbeResult> failedCheck(String name) {
    return run.probes().stream()
        .filter(result -> result.name().equals(name) && proven() && lostToFault(result))
        .findFirst();
  }

  /** The slowest request of a probe since the injection. */
  Duration slowest(ProbeResult result) {
    return p99(result.during());
  }

  static Duration usualTime(ProbeResult result) {
    return Durations.parse(result.before() == null ? null : result.before().p50(), "0s");
  }

  /** Whether a probe's requests waited about as long as the victim did for the call. */
  boolean slowed(ProbeResult result) {
    CallTiming timing = timing();
    if (mayOverlapByChance()) {
      Duration clear = Collections.max(List.of(CLEAR_WAIT, p99(result.before()).multipliedBy(2)));
      return slowest(result).minus(usualTime(result)).compareTo(clear) >= 0;
    }
    return Stream.of(
            timing.timeout(), timing.waited(), timing.answeredAfter(), timing.abandonedAfter())
        .filter(Objects::nonNull)
        .map(Durations::parse)
        // A caller further up may give up sooner than anything that the victim saw.
        .map(wait -> Collections.min(List.of(wait.multipliedBy(7).dividedBy(10), CLEAR_WAIT)))
        .min(Comparator.naturalOrder())
        .filter(wait -> slowest(result).minus(usualTime(result)).compareTo(wait) >= 0)
        .isPresent();
  }

  /** A call on a timer falls into some requests too, but they end long before it does. */
  private boolean mayOverlapByChance() {
    CallTiming timing = timing();
    Duration call = Durations.parse(timing.timeout(), Durations.format(CallWatch.LONGEST_WAIT));
    return timing.answeredAfter() != null
        && timing.abandonedAfter() == null
        && Durations.parse(timing.answeredAfter()).toMillis() < 0.9 * call.toMillis()
        && timing.requestsWaiting() < 0.7 * timing.requests();
  }

  /** Whether the probes were still losing requests when the time to recover was up. */
  boolean neverRecovered() {
    return proven()
        && run.outcome() == Outcome.NoRecovery
        && run.verdict() == Verdict.Failed
        && (run.podsReadyAt() == null || requests().anyMatch(result -> lost(result.after()) > 0));
  }

  private static boolean isHealthCheck(ProbeResult result) {
    return result.name().equals(Caller.LIVENESS) || result.name().equals(Caller.READINESS);
  }

  private static Duration p99(@Nullable Figures figures) {
    return Durations.parse(figures == null ? null : figures.p99(), "0s");
  }

  /** A request that is turned away politely has still failed for want of the dependency. */
  private static long lost(@Nullable Figures figures) {
    return figures == null ? 0 : figures.failed() + figures.rejected();
  }

  private static long sent(@Nullable Figures figures) {
    return figures == null ? 0 : figures.requests();
  }
}
