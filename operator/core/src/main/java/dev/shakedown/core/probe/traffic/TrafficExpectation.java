package dev.shakedown.core.probe.traffic;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.AbortLine;
import dev.shakedown.api.experiment.Expect;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.core.probe.Judgement;
import dev.shakedown.core.probe.ProbeReading;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a traffic probe to its {@code expect}, or else to its baseline. */
record TrafficExpectation(TrafficPlan plan, ProbeReading reading) {
  /** A baseline that loses more is an outage, not background errors. */
  private static final double LEAST_STEADY_PERCENT = 80;

  /** How far below its baseline a lenient probe's success may be once the system has recovered. */
  private static final double RECOVERY_SLACK_PERCENT = 5;

  private static final int SPELL_STEPS = 5;

  Optional<String> unsteady() {
    Figures baseline = reading.before();
    if (baseline.requests() == 0) {
      return Optional.of("got no answer");
    }
    double abortLine =
        requireNonNullElse(
            plan.probe().abortLine().successPercent(), AbortLine.DEFAULT_SUCCESS_PERCENT);
    double least =
        expect().successPercent() == null ? Math.max(abortLine, LEAST_STEADY_PERCENT) : abortLine;
    boolean failing =
        baseline.failed() == baseline.requests()
            || Losses.exceed(baseline.failed(), baseline.requests(), least);
    return stated(baseline)
        .or(() -> failing ? Optional.of(Losses.describe(baseline)) : Optional.empty());
  }

  Judgement judge() {
    Double line = expect().successPercent();
    var comparison = new BaselineComparison(reading);
    Optional<String> outage = longOutage();
    if (outage.isPresent()) {
      return new Judgement.Broken(outage.get());
    }
    if (plan.judgedOnRecovery()) {
      return line == null ? comparison.lastingDamage().orElse(Judgement.HELD) : Judgement.HELD;
    }
    Judgement losses =
        line != null
            ? Judgement.of(underLineInAnyWindow(line))
            : expect().maxOutage() != null
                ? comparison.lastingDamage().orElse(Judgement.HELD)
                : comparison.judge(plan.endpoint().victimShare());
    if (losses instanceof Judgement.Broken) {
      return losses;
    }
    return StopBurst.judge(reading)
        .filter(Judgement.Broken.class::isInstance)
        .or(() -> slowTail().map(Judgement.Broken::new))
        .or(() -> StopBurst.judge(reading))
        .orElse(losses);
  }

  boolean degraded() {
    return lostToFault() || slowTail().isPresent();
  }

  /** Whether it lost requests that background errors do not explain. */
  boolean lostToFault() {
    boolean clean = reading.before().failed() == 0 && reading.after().failed() == 0;
    return (clean && reading.during().failed() > 0)
        || new BaselineComparison(reading).significant()
        || StopBurst.caught(reading);
  }

  Optional<String> unrecovered(boolean strict) {
    Figures after = reading.after();
    if (after.requests() == 0) {
      return Optional.of("got no answer");
    }
    boolean worse =
        expect().successPercent() == null
            ? new BaselineComparison(reading).stillWorse(strict)
            : Losses.exceed(
                after.failed(),
                after.requests(),
                requireNonNullElse(reading.before().successPercent(), 100.0)
                    - RECOVERY_SLACK_PERCENT);
    return stated(after).or(() -> worse ? Optional.of(Losses.describe(after)) : Optional.empty());
  }

  /** The last step of the series whose losses, with those just before it, are more than strays. */
  @Nullable Instant lastTrouble() {
    List<ProbeResult.Point> series = reading.series();
    Instant lastLoss = reading.duringLatest().lastFailure();
    for (int i = series.size() - 1; i >= 0 && lastLoss != null; i--) {
      ProbeResult.Point step = series.get(i);
      List<ProbeResult.Point> spell = series.subList(Math.max(0, i + 1 - SPELL_STEPS), i + 1);
      boolean troubled =
          step.failed() > 0
              && !step.time().isAfter(lastLoss)
              && (standsOut(step.failed(), step.requests())
                  || standsOut(
                      spell.stream().mapToLong(ProbeResult.Point::failed).sum(),
                      spell.stream().mapToLong(ProbeResult.Point::requests).sum()));
      if (troubled) {
        return i + 1 < series.size() && series.get(i + 1).time().isBefore(lastLoss)
            ? step.time()
            : lastLoss;
      }
    }
    return null;
  }

  private boolean standsOut(long lost, long requests) {
    Double line = expect().successPercent();
    long usual = reading.before().failed() + reading.after().failed();
    if (line != null) {
      return Losses.exceed(lost, requests, line) && (line == 100 || lost > 1);
    }
    return usual == 0
        ? lost > 1
        : LossTest.isRare(
            LossTest.chance(
                lost, requests, usual, reading.before().requests() + reading.after().requests()));
  }

  /**
   * The fault's own duration is judged by itself, and so is each later stretch of that length. The
   * clean requests of a long recovery then dilute nothing.
   */
  private Optional<String> underLineInAnyWindow(double line) {
    Figures own = reading.window().own();
    Figures later = reading.window().worstLater();
    String length = Durations.format(plan.site().faultLength());
    return Losses.underLine(reading.duringLatest(), line)
        .or(() -> Losses.underLine(reading.during(), line))
        .or(() -> inWindow(own, own.requests(), line, "the fault's own " + length))
        .or(
            () ->
                inWindow(
                    later,
                    Math.max(later.requests(), own.requests()),
                    line,
                    length + " of the recovery"));
  }

  private static Optional<String> inWindow(
      Figures window, long requests, double line, String when) {
    return Losses.exceed(window.failed(), requests, line)
        ? Optional.of(Losses.describe(window) + ", within " + when + Losses.expected(line))
        : Optional.empty();
  }

  Optional<String> longOutage() {
    Duration longest = reading.window().longestOutage();
    return Optional.ofNullable(expect().maxOutage())
        .filter(limit -> longest.compareTo(Durations.parse(limit)) > 0)
        .map(
            limit ->
                "had no success for %s (expect.maxOutage is %s)"
                    .formatted(Durations.format(longest), limit));
  }

  private Optional<String> slowTail() {
    return Stream.of(reading.window().own(), reading.duringLatest(), reading.during())
        .flatMap(figures -> Losses.slowTail(expect(), figures).stream())
        .findFirst();
  }

  /** What the author's own numbers hold against these figures. */
  private Optional<String> stated(Figures figures) {
    return Optional.ofNullable(expect().successPercent())
        .flatMap(line -> Losses.underLine(figures, line))
        .or(() -> Losses.slowTail(expect(), figures));
  }

  private Expect expect() {
    return plan.probe().expectation();
  }
}
