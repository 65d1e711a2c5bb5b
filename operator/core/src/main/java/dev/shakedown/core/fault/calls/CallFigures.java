package dev.shakedown.core.fault.calls;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.CallTiming;
import dev.shakedown.api.experiment.CallTimingBuilder;
import dev.shakedown.core.fault.calls.CallAttempt.State;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Works out the figures of {@link CallTiming}, and whether they are final. */
record CallFigures(Waits seen) {
  private static final long SECOND = 1_000_000;
  private static final long LONGEST_WAIT = CallWatch.LONGEST_WAIT.toSeconds() * SECOND;

  /** A call that a request set off begins no later than this after its answer. */
  private static final long AFTERWARDS = 15_000;

  CallTiming timing() {
    List<CallAttempt> timeouts = seen.timeouts();
    boolean endless = neverGivesUp(timeouts);
    OptionalLong timeout = endless ? OptionalLong.empty() : timeout(timeouts);
    var count = new AttemptCount(seen);
    OptionalInt attempts = endless ? OptionalInt.empty() : count.attempts();
    List<ServedRequest> finished = seen.finished();
    List<Long> abandoned =
        seen.waiting.stream()
            .filter(ServedRequest::abandoned)
            .map(it -> it.abandonedAt - it.start)
            .toList();
    return CallTimingBuilder.builder()
        .calls(seen.attempts.size())
        .requests(seen.requests.size())
        .requestsWaiting(seen.waiting.size())
        .requestsFailed(failedRequests())
        .followsRequests(followsRequests())
        .timeout(timeout.isPresent() ? format(timeout.getAsLong()) : null)
        .waited(endless ? format(seen.held) : null)
        .attempts(attempts.isPresent() ? Integer.valueOf(attempts.getAsInt()) : null)
        .sideBySide(attempts.isPresent() && count.sideBySide(attempts.getAsInt()))
        .answeredAfter(
            finished.isEmpty()
                ? null
                : format(median(finished.stream().map(it -> it.length(seen.now)).toList())))
        .abandonedAfter(
            abandoned.isEmpty() || 2 * abandoned.size() < finished.size()
                ? null
                : format(median(abandoned)))
        .complete(
            endless
                || (seen.held == 0
                    ? enoughRefusals(attempts.isPresent())
                    : enoughWaits(timeout, attempts.isPresent())))
        .reason(endless ? null : reason(timeouts, timeout.isPresent(), attempts.isPresent()))
        .build();
  }

  /** A call that is dropped, or made on a dead connection, is not seen, so none seems to wait. */
  private long failedRequests() {
    boolean unseen = seen.held == 0 && seen.attempts.isEmpty();
    return (unseen ? seen.requests : seen.finished()).stream().filter(it -> it.failed).count();
  }

  /**
   * The wait for a reply on an open connection comes first. A new one may wait for TLS or a login.
   */
  private OptionalLong timeout(List<CallAttempt> timeouts) {
    List<Long> reused =
        timeouts.stream().filter(it -> it.reused).map(it -> it.length(seen.now)).toList();
    OptionalLong overall = agreed(timeouts.stream().map(it -> it.length(seen.now)).toList());
    OptionalLong onOpen =
        reused.size() >= 2 || overall.isEmpty() ? agreed(reused) : OptionalLong.empty();
    return onOpen.isPresent()
            && (overall.isEmpty()
                || Math.abs(onOpen.getAsLong() - overall.getAsLong()) > overall.getAsLong() / 5)
        ? onOpen
        : overall;
  }

  /** The median of the largest group within a tenth of one another, if that is most of them. */
  private static OptionalLong agreed(List<Long> waits) {
    List<Long> sorted = waits.stream().sorted().toList();
    List<Long> best = List.of();
    for (int from = 0, to = 0; from < sorted.size(); from++) {
      while (to < sorted.size() && sorted.get(to) <= sorted.get(from) * 11 / 10 + 10_000) {
        to++;
      }
      best = to - from > best.size() ? sorted.subList(from, to) : best;
    }
    return 2 * best.size() > sorted.size() ? OptionalLong.of(median(best)) : OptionalLong.empty();
  }

  /**
   * A connection that stays open proves nothing if the program went on without it, as a gRPC client
   * does. So a request must have waited as long, or else nothing may have been written since.
   */
  private boolean neverGivesUp(List<CallAttempt> timeouts) {
    long whole = seen.held * 98 / 100;
    if (seen.held < LONGEST_WAIT) {
      return false;
    }
    if (seen.waiting.size() < 2) {
      return timeouts.isEmpty()
          && seen.outwaiting(whole).anyMatch(it -> it.wroteAgainAt >= it.start + whole)
          && !followsRequests();
    }
    // A pool that logs in behind the scenes may wait for ever while the requests' own calls do not.
    boolean onOpenOnly = timeouts.stream().anyMatch(it -> it.reused);
    return seen.outwaiting(whole)
        .filter(call -> call.reused || !onOpenOnly)
        .anyMatch(
            call ->
                seen.waiting.stream()
                    .anyMatch(
                        it -> it.start <= call.start && it.until(seen.now) >= call.start + whole));
  }

  /** Most requests have a call and most calls have a request, in too little time for chance. */
  private boolean followsRequests() {
    List<ServedRequest> finished = seen.requests.stream().filter(ServedRequest::finished).toList();
    var starts = new TreeSet<>(seen.attempts.stream().map(it -> it.start).toList());
    var explained = new HashSet<Long>();
    long followed = 0;
    long covered = 0;
    for (ServedRequest request : finished) {
      Set<Long> within =
          starts.subSet(
              request.start, true, Math.max(request.start, request.end) + AFTERWARDS, true);
      explained.addAll(within);
      followed += within.isEmpty() ? 0 : 1;
      covered += request.length(seen.now) + AFTERWARDS;
    }
    return followed >= 3
        && followed >= 0.6 * finished.size()
        && explained.size() >= 0.7 * starts.size()
        && (seen.held == 0 || covered < (seen.now - seen.began) / 2);
  }

  private boolean enoughRefusals(boolean counted) {
    long elapsed = seen.now - seen.began;
    int finished = seen.finished().size();
    return (finished >= (counted ? 4 : 10) && elapsed >= SECOND)
        || (finished < 2 && seen.open().isEmpty() && elapsed >= 3 * SECOND)
        || elapsed >= 6 * SECOND;
  }

  private boolean enoughWaits(OptionalLong timeout, boolean counted) {
    long elapsed = seen.now - seen.began;
    int finished = seen.finished().size();
    if (seen.held < LONGEST_WAIT) {
      return finished >= 3;
    }
    if (seen.attempts.isEmpty()) {
      return elapsed >= LONGEST_WAIT / 2;
    }
    // A call that has outlasted the others' timeout may have none.
    boolean outlasting =
        timeout.isPresent()
            && seen.outwaiting(timeout.getAsLong() * 3 / 2 + Waits.SLACK)
                .anyMatch(
                    call ->
                        call.state == State.WAITING
                            && seen.open().stream().anyMatch(it -> it.start <= call.start));
    if (finished >= (timeout.isPresent() && counted ? 3 : 6)) {
      return !outlasting;
    }
    boolean background =
        seen.timeouts().size() >= 3 || (seen.timeouts().size() == 2 && elapsed >= 4 * SECOND);
    return seen.open().isEmpty()
        && ((finished == 0 && timeout.isPresent() && background && elapsed >= 2 * SECOND)
            || (elapsed >= LONGEST_WAIT
                && seen.outwaiting(0)
                    .noneMatch(
                        it -> it.state == State.WAITING && it.length(seen.now) < seen.held)));
  }

  private @Nullable String reason(List<CallAttempt> timeouts, boolean timed, boolean counted) {
    if (seen.held >= LONGEST_WAIT && !timed) {
      return whyNoTimeout(timeouts);
    }
    if (counted || (seen.held > 0 && seen.held < LONGEST_WAIT)) {
      return null;
    }
    return seen.finished().size() < 2
        ? "Too few requests waited for it to count their attempts."
        : "The number of attempts differed between requests, or overlapping requests hid it.";
  }

  private String whyNoTimeout(List<CallAttempt> timeouts) {
    List<ServedRequest> finished = seen.finished();
    if (!timeouts.isEmpty()) {
      LongSummaryStatistics waits =
          timeouts.stream().mapToLong(it -> it.length(seen.now)).summaryStatistics();
      return "Its waits ranged from %s to %s, so it has no one timeout."
          .formatted(format(waits.getMin()), format(waits.getMax()));
    }
    if (finished.stream().anyMatch(seen::cutShort)) {
      return "It stops waiting when its own caller hangs up, so a longer timeout of its own cannot"
          + " be seen.";
    }
    if (seen.outwaiting(0).findAny().isPresent()) {
      return "It goes on without closing the connection, as on HTTP/2, so its timeout cannot be"
          + " seen.";
    }
    return seen.attempts.isEmpty()
        ? "It made no call while replies were held back."
        : "It waited for no reply.";
  }

  static long median(List<Long> values) {
    return values.stream().sorted().toList().get((values.size() - 1) / 2);
  }

  /** No finer than a busy node keeps time. */
  private static String format(long micros) {
    long step = micros < 200_000 ? 1_000 : 10_000;
    return Durations.format(
        Duration.of(Math.max(step, (micros + step / 2) / step * step), ChronoUnit.MICROS));
  }
}
