package dev.shakedown.core.fault.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.CallTiming;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallLogTest {
  private static final Duration HELD = CallWatch.LONGEST_WAIT;
  private static final int CALLERS = 200;

  private final Capture capture = new Capture();

  /** Requests overlap, attempts may pause, and the node is late by up to 15 ms at each turn. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void timesAndCountsSeededCallersOrLeavesTheCountOut(boolean evenArrivals) {
    int counted = 0;
    int wrong = 0;
    for (int seed = 0; seed < CALLERS; seed++) {
      var random = new Random(seed * 7919L);
      int attempts = random.nextInt(1, 5);
      int timeout = random.nextInt(200, 2500);
      int pause = random.nextBoolean() ? 0 : random.nextInt(300);
      double gap = random.nextInt(300, 1200);
      var seen = new Capture();
      for (double at = random.nextDouble(gap); at < 20_000; ) {
        double now = at + 1;
        for (int i = 0; i < attempts; i++) {
          double start = now + (i > 0 ? pause : 0) + random.nextDouble(15);
          now = start + timeout + random.nextDouble(15);
          seen.givenUp(start, now, i == 0 && at < 1000);
        }
        seen.served(at, now + random.nextDouble(15), true);
        at += evenArrivals ? gap : gap * random.nextExponential();
      }

      CallTiming timing = seen.onceComplete(HELD);

      assertThat(Durations.parse(timing.timeout()).toMillis())
          .as("seed %d", seed)
          .isCloseTo(timeout, withinPercentage(10));
      counted += timing.attempts() == null ? 0 : 1;
      wrong += timing.attempts() == null || timing.attempts() == attempts ? 0 : 1;
    }
    assertThat(wrong).isZero();
    assertThat(counted).isGreaterThan(CALLERS * 95 / 100);
  }

  @Test
  void countsTheRefusalsOfSeededCallersOrLeavesTheCountOut() {
    int counted = 0;
    int wrong = 0;
    for (int seed = 0; seed < CALLERS; seed++) {
      var random = new Random(seed * 7919L);
      int attempts = random.nextInt(1, 6);
      int pause = random.nextBoolean() ? 0 : random.nextInt(300);
      var seen = new Capture();
      for (double at = 100; at < 10_000; at += 400 * random.nextExponential()) {
        double now = at + 1;
        for (int i = 0; i < attempts; i++) {
          now += (i > 0 ? pause : 0) + random.nextDouble(5);
          seen.refused(now);
        }
        seen.served(at, now + 1, true);
      }

      Integer count = seen.onceComplete(Duration.ZERO).attempts();

      counted += count == null ? 0 : 1;
      wrong += count == null || count == attempts ? 0 : 1;
    }
    assertThat(wrong).isZero();
    assertThat(counted).isGreaterThan(CALLERS * 90 / 100);
  }

  @Test
  void aPacketThatTcpSendsAgainIsNoAttempt() {
    Segment.Connection call = capture.held(10, false);
    capture.wrote(220, call, 0);
    capture.wrote(640, call, 0);

    assertThat(capture.timing(1000, HELD).calls()).isEqualTo(1);
  }

  @Test
  void aCallerThatWaitsForTheWholeHoldHasNoTimeout() {
    for (int at = 0; at < 3000; at += 1000) {
      capture.served(at, at + 10_010, false);
      capture.answered(at + 1, at + 10_005);
    }

    assertThat(capture.onceComplete(HELD))
        .extracting(CallTiming::timeout, CallTiming::waited, CallTiming::attempts)
        .containsExactly(null, "10s", null);
  }

  @Test
  void passingOnAHangUpIsNoTimeout() {
    for (int at = 0; at < 8000; at += 1000) {
      capture.abandoned(at, at + 700, at + 703);
      capture.givenUp(at + 1, at + 702, false);
    }

    CallTiming timing = capture.onceComplete(HELD);

    assertThat(timing.timeout()).isNull();
    assertThat(timing.abandonedAfter()).isEqualTo("700ms");
    assertThat(timing.reason()).contains("its own caller hangs up");
  }

  @Test
  void aSharedConnectionThatStaysOpenIsNotTakenForAMissingTimeout() {
    Segment.Connection shared = capture.held(1, true);
    for (int i = 0; i < 20; i++) {
      capture.served(1000 * i, 1000 * i + 500, true);
      capture.wrote(1000 * i + 2, shared, i);
    }

    CallTiming timing = capture.timing(15_000, HELD);

    assertThat(timing.timeout()).isNull();
    assertThat(timing.waited()).isNull();
    assertThat(timing.reason()).contains("HTTP/2");
  }

  @Test
  void callsOnATimerHaveATimeoutAndNoAttempts() {
    for (int at = 0; at < 20_000; at += 330) {
      capture.served(at, at + 5, false);
    }
    for (int at = 100; at < 20_000; at += 1700) {
      capture.givenUp(at, at + 700, false);
    }

    assertThat(capture.onceComplete(HELD))
        .extracting(
            CallTiming::timeout,
            CallTiming::attempts,
            CallTiming::requestsWaiting,
            CallTiming::followsRequests)
        .containsExactly("700ms", null, 0L, false);
  }

  @Test
  void callsThatNoRequestWaitsForCanStillFollowThem() {
    for (int at = 0; at < 20_000; at += 500) {
      capture.served(at, at + 5, false);
      capture.givenUp(at + 7, at + 807, false);
    }

    assertThat(capture.onceComplete(HELD))
        .extracting(CallTiming::timeout, CallTiming::requestsWaiting, CallTiming::followsRequests)
        .containsExactly("800ms", 0L, true);
  }

  @Test
  void callsSideBySideAreOneAttempt() {
    for (int at = 0; at < 20_000; at += 1000) {
      capture.served(at, at + 510, true);
      capture.givenUp(at + 1, at + 501, false);
      capture.givenUp(at + 2, at + 502, false);
    }

    assertThat(capture.onceComplete(HELD))
        .extracting(CallTiming::attempts, CallTiming::sideBySide)
        .containsExactly(1, true);
  }

  @Test
  void aVictimTooBusyToFollowStillShowsItsTimeout() {
    for (int at = 0; at < 5000; at++) {
      capture.served(at, at + 6001, true);
      capture.givenUp(at + 0.1, at + 3000, false);
      capture.givenUp(at + 3000.1, at + 6000, false);
    }

    CallTiming timing = capture.timing(6500, HELD);

    assertThat(timing.requests()).isLessThanOrEqualTo(2000);
    assertThat(timing)
        .extracting(
            CallTiming::timeout, CallTiming::attempts, CallTiming::complete, CallTiming::reason)
        .containsExactly("3s", null, true, "It was too busy for all of its calls to be followed.");
  }
}
