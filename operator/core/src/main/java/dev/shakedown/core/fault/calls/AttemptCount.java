package dev.shakedown.core.fault.calls;

import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Counts how often a victim tries for one request, although requests overlap and other work may
 * call the same peer.
 *
 * <p>Under held replies every attempt takes time, so a request's attempts form a chain in which
 * each begins after the last has ended. Refusals take no time, so they are counted in requests that
 * had the victim to themselves. Where neither settles it, all failed attempts are shared out.
 */
final class AttemptCount {
  private static final int MOST = 100;

  /** A program may open its next connection just before it closes the last. */
  private static final long OVERLAP = 20_000;

  private final Waits seen;
  private final List<ServedRequest> whole;

  AttemptCount(Waits seen) {
    this.seen = seen;
    this.whole =
        seen.finished().stream()
            .filter(request -> !seen.cutShort(request) && !seen.failedIn(request).isEmpty())
            .toList();
  }

  OptionalInt attempts() {
    if (whole.size() < 2) {
      return OptionalInt.empty();
    }
    List<ServedRequest> alone =
        whole.stream().limit(MOST).filter(it -> !seen.overlapsAnother(it)).toList();
    if (seen.held == 0) {
      return alone.size() >= 3
          ? agreed(alone.stream().map(it -> seen.failedIn(it).size()).toList())
          : sharedOut();
    }
    List<Integer> chains = (alone.size() >= 3 ? alone : whole).stream().map(this::chain).toList();
    OptionalInt chain = agreed(chains);
    // Requests that queue for a worker take in the attempts of those before them.
    if (chain.isEmpty()
        && !equallyLong()
        && chains.getFirst() < chains.get(1)
        && chains.equals(chains.stream().sorted().toList())) {
      return OptionalInt.of(chains.getFirst());
    }
    // Others' attempts can fill the pauses between a request's own, which makes its chain too long.
    OptionalInt shared = alone.size() < 3 && equallyLong() ? sharedOut() : OptionalInt.empty();
    return shared.isPresent() && shared.getAsInt() <= chain.orElse(Collections.min(chains))
        ? shared
        : chain;
  }

  /**
   * Whether more attempts failed than the chains explain: calls side by side, or a pool that
   * refills.
   */
  boolean sideBySide(int attempts) {
    return seen.held > 0 && seen.failedInRequests().size() > 1.4 * expected(attempts);
  }

  private int chain(ServedRequest request) {
    int length = 0;
    long free = Long.MIN_VALUE;
    for (CallAttempt attempt : seen.failedIn(request)) {
      if (attempt.start >= free) {
        length++;
        free = attempt.end - Math.min(OVERLAP, attempt.length(seen.now) / 2);
      }
    }
    return length;
  }

  /** The count that explains the failed attempts well, if only one does. */
  private OptionalInt sharedOut() {
    if (whole.size() < 3 || whole.size() < seen.finished().size()) {
      return OptionalInt.empty();
    }
    int failed = seen.failedInRequests().size();
    int[] fitting =
        IntStream.rangeClosed(1, MOST)
            .filter(
                count ->
                    Math.abs(failed - expected(count))
                        <= 0.3 * (expected(count + 1) - expected(count)))
            .toArray();
    return fitting.length == 1 ? OptionalInt.of(fitting[0]) : OptionalInt.empty();
  }

  /**
   * The attempts that would have failed by now. A request that is still open has made a part of
   * them.
   */
  private double expected(int count) {
    double usual =
        Math.max(1, CallFigures.median(whole.stream().map(it -> it.length(seen.now)).toList()));
    return (double) whole.size() * count
        + seen.open().stream()
            .mapToDouble(request -> Math.min(0.999, request.length(seen.now) / usual))
            .map(
                done ->
                    seen.held == 0 ? 1 + Math.floor(done * (count - 1)) : Math.floor(done * count))
            .sum();
  }

  private boolean equallyLong() {
    LongSummaryStatistics lengths =
        whole.stream().mapToLong(it -> it.length(seen.now)).summaryStatistics();
    return lengths.getMax() <= lengths.getMin() * 1.25 + Waits.SLACK;
  }

  /** The count of at least two thirds. */
  private static OptionalInt agreed(List<Integer> counts) {
    return counts.stream()
        .distinct()
        .filter(count -> 3 * Collections.frequency(counts, count) >= 2 * counts.size())
        .mapToInt(Integer::intValue)
        .findFirst();
  }
}
