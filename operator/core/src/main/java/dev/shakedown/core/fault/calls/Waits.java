package dev.shakedown.core.fault.calls;

import dev.shakedown.core.fault.calls.CallAttempt.State;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.stream.Stream;

/**
 * Matches a victim's calls to the requests that waited for them, by time alone. Times are in
 * microseconds.
 */
final class Waits {
  /** A program may answer just before it closes the connection that it gave up on. */
  static final long SLACK = 60_000;

  private static final long NOTICEABLE = 100_000;

  final List<CallAttempt> attempts;
  final List<ServedRequest> requests;
  final long began;
  final long now;

  /** For how long replies are held back, or 0. */
  final long held;

  /** The requests that waited for a call, in order. */
  final List<ServedRequest> waiting;

  private final List<CallAttempt> failedByEnd;

  Waits(
      List<CallAttempt> attempts,
      List<ServedRequest> requests,
      NavigableSet<Long> writes,
      long began,
      long now,
      long held) {
    this.attempts = attempts;
    this.requests = requests;
    this.began = began;
    this.now = now;
    this.held = held;
    this.failedByEnd =
        attempts.stream()
            .filter(CallAttempt::failed)
            .sorted(Comparator.comparingLong(it -> it.end))
            .toList();
    long noticeable = Math.min(NOTICEABLE, held * 8 / 10);
    this.waiting =
        requests.stream()
            .filter(
                request ->
                    !writes
                            .subSet(
                                request.start,
                                true,
                                Math.max(request.start, request.until(now)),
                                true)
                            .isEmpty()
                        && (held == 0
                            || request.length(now) >= noticeable
                            || !failedIn(request).isEmpty()))
            .toList();
  }

  List<ServedRequest> finished() {
    return waiting.stream().filter(ServedRequest::finished).toList();
  }

  List<ServedRequest> open() {
    return waiting.stream().filter(request -> !request.finished()).toList();
  }

  /**
   * The attempts that began and failed while a request was being served, in the order of their
   * ends.
   */
  List<CallAttempt> failedIn(ServedRequest request) {
    long end = request.until(now);
    return failedByEnd.stream()
        .filter(
            it ->
                it.start >= request.start
                    && it.start <= end
                    && it.end <= end + SLACK
                    && it.length(now) <= 2 * request.length(now))
        .toList();
  }

  /** Each attempt that failed within some request, once. */
  List<CallAttempt> failedInRequests() {
    return waiting.stream().flatMap(request -> failedIn(request).stream()).distinct().toList();
  }

  /**
   * The waits that the victim itself ended. Closing a shared connection says nothing of one call,
   * and neither does passing on that the request's own sender has hung up.
   */
  List<CallAttempt> timeouts() {
    List<CallAttempt> inRequests = failedInRequests();
    List<ServedRequest> abandoned = waiting.stream().filter(ServedRequest::abandoned).toList();
    return (inRequests.isEmpty() ? failedByEnd : inRequests)
        .stream()
            .filter(it -> it.state == State.GIVEN_UP && it.wroteAgainAt >= it.end - SLACK)
            .filter(it -> abandoned.stream().noneMatch(request -> cancels(request, it)))
            .toList();
  }

  /** Whether the victim dropped the request when its sender hung up, perhaps with attempts left. */
  boolean cutShort(ServedRequest request) {
    return request.abandoned() && request.until(now) - request.abandonedAt <= SLACK;
  }

  /** The calls whose reply has been held for this long, with the victim still there to take it. */
  Stream<CallAttempt> outwaiting(long micros) {
    return attempts.stream().filter(it -> it.replyHeld && !it.failed() && it.length(now) >= micros);
  }

  boolean overlapsAnother(ServedRequest request) {
    return waiting.stream()
        .anyMatch(
            other ->
                !other.equals(request)
                    && other.start < request.until(now)
                    && request.start < other.until(now));
  }

  private boolean cancels(ServedRequest request, CallAttempt attempt) {
    return cutShort(request)
        && request.start <= attempt.start
        && Math.abs(attempt.end - request.abandonedAt) <= SLACK;
  }
}
