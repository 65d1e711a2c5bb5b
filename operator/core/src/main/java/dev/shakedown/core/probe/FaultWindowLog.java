package dev.shakedown.core.probe;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Figures;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects the {@link FaultWindow} of one injection. */
final class FaultWindowLog {
  private static final int QUARTERS = 4;
  private static final Duration SECOND = Duration.ofSeconds(1);

  private final Instant start;

  private final Duration length;
  private final Duration slowLine;
  private final double slowAtBaseline;
  private final SampleTally own = new SampleTally();
  private final long[] requests = new long[QUARTERS];
  private final long[] slow = new long[QUARTERS];

  /**
   * For how long each request that was answered after the fault had waited when the fault ended.
   */
  private final List<Duration> waits = new ArrayList<>();

  private Instant end;
  private Duration slowestAnswered;
  private SampleTally stretch = new SampleTally();
  private Instant stretchEnd;
  private Figures worstLater = Figures.NONE;
  private Duration lossTimes = Duration.ZERO;
  private long losses;
  private long freshValues;
  private long answeredInside;
  private Instant lastSuccess;
  private Duration longestOutage = Duration.ZERO;

  FaultWindowLog(Instant start, Duration length, SampleTally baseline, Duration tellingSlowdown) {
    this.start = start;
    this.length = length;
    lastSuccess = start;
    end = start.plus(length);
    stretchEnd = end.plus(length);
    slowestAnswered = baseline.percentile(90);
    slowLine =
        Collections.max(List.of(baseline.percentile(50).plus(tellingSlowdown), slowestAnswered));
    slowAtBaseline = baseline.shareOver(slowLine);
  }

  boolean startsAfter(Instant time) {
    return start.isAfter(time);
  }

  /**
   * The duration is timed from the status write before the injection, so it can end a little early.
   */
  void endsAt(Instant now) {
    end = Collections.min(List.of(end, now));
  }

  void add(Instant due, Instant now, Sample sample) {
    Duration took = Duration.between(due, now);
    if (!due.isBefore(end)) {
      stretchAt(now).add(due, took, sample);
      return;
    }
    own.add(due, took, sample);
    answeredInside += now.isBefore(end) && !due.isBefore(start) ? 1 : 0;
    int quarter =
        Math.clamp(
            Duration.between(start, due).multipliedBy(QUARTERS).dividedBy(length), 0, QUARTERS - 1);
    requests[quarter]++;
    slow[quarter] += took.compareTo(slowLine) > 0 ? 1 : 0;
    switch (sample) {
      // Data from the fault's first moment cannot show its effect yet.
      case Sample.Value(_, Duration spread) ->
          freshValues +=
              due.minus(spread)
                      .isBefore(
                          start.plus(Collections.min(List.of(SECOND, length.dividedBy(QUARTERS)))))
                  ? 0
                  : 1;
      case Sample.Failure _ -> {
        losses++;
        lossTimes = lossTimes.plus(took);
      }
      case Sample.Success _, Sample.Rejection _ -> {
        if (now.isBefore(end)) {
          slowestAnswered = Collections.max(List.of(slowestAnswered, took));
        } else {
          waits.add(Duration.between(due, end));
        }
      }
    }
  }

  /** Notes an answer in any stage since the injection, as an outage can outlast the fault. */
  void answered(Instant now, Sample sample) {
    longestOutage = Collections.max(List.of(longestOutage, Duration.between(lastSuccess, now)));
    lastSuccess = sample instanceof Sample.Success && now.isAfter(lastSuccess) ? now : lastSuccess;
  }

  /** Takes in a window after the fault that was no recovery. */
  void absorb(SampleTally window, Instant now) {
    stretchAt(now).absorb(window);
  }

  FaultWindow read(@Nullable String p99) {
    return new FaultWindow(
        own.figures(),
        worstSoFar(),
        outwaited(),
        slowedShare(),
        lossTimes.dividedBy(Math.max(1, losses)),
        freshValues,
        longestOutage,
        p99 == null
            ? 0
            : Math.round(own.shareOver(Durations.parse(p99)) * Arrays.stream(requests).sum()),
        answeredInside);
  }

  private SampleTally stretchAt(Instant now) {
    if (now.isAfter(stretchEnd)) {
      worstLater = worstSoFar();
      stretch = new SampleTally();
      stretchEnd = now.plus(length);
    }
    return stretch;
  }

  private Figures worstSoFar() {
    Figures current = stretch.figures();
    return current.failed() > worstLater.failed() ? current : worstLater;
  }

  /** One or two long waits can be a lost packet that was sent again, unless they span the fault. */
  private long outwaited() {
    Duration usual =
        Collections.max(
            List.of(
                slowestAnswered.multipliedBy(3).dividedBy(2),
                Collections.min(List.of(SECOND, length.dividedBy(2)))));
    List<Duration> hung = waits.stream().filter(wait -> wait.compareTo(usual) > 0).toList();
    Duration nearlyAll = length.multipliedBy(4).dividedBy(5);
    return hung.size() >= 3 || hung.stream().anyMatch(wait -> wait.compareTo(nearlyAll) > 0)
        ? hung.size()
        : 0;
  }

  /**
   * The share that three quarters of the fault reached, since a busy node slows requests in spells.
   */
  private double slowedShare() {
    double[] shares =
        IntStream.range(0, QUARTERS)
            .mapToDouble(i -> (double) slow[i] / Math.max(1, requests[i]))
            .sorted()
            .toArray();
    return Math.max(0, shares[1] - slowAtBaseline);
  }
}
