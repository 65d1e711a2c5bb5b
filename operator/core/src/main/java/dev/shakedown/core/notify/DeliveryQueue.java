package dev.shakedown.core.notify;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The notices that wait for one destination. They go in order, so that a recovery never overtakes
 * its failure.
 *
 * @param notBefore when the next request may be sent
 * @param failures attempts in a row that failed
 * @param problem why the last of them did
 */
public record DeliveryQueue(
    List<Notice> notices, Instant notBefore, int failures, @Nullable String problem) {
  public static final DeliveryQueue EMPTY = new DeliveryQueue(List.of(), Instant.EPOCH, 0, null);

  /** Slack takes one message a second. */
  private static final Duration PACE = Duration.ofSeconds(1);

  private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(30);

  public DeliveryQueue plus(Notice notice) {
    return with(Stream.concat(notices.stream(), Stream.of(notice)).toList());
  }

  public DeliveryQueue without(Notice notice) {
    return with(notices.stream().filter(it -> !it.id().equals(notice.id())).toList());
  }

  /** The notice to send now, if there is one. */
  public Optional<Notice> due(Instant now) {
    return now.isBefore(notBefore) ? Optional.empty() : notices.stream().findFirst();
  }

  /** Those to give up. */
  public List<Notice> expired(Instant now) {
    return notices.stream().filter(it -> now.isAfter(it.time().plus(Notice.LIFETIME))).toList();
  }

  public DeliveryQueue after(Notice sent, Receipt receipt, Instant now) {
    if (!(receipt instanceof Receipt.TryAgain(String why, Duration asked))) {
      return new DeliveryQueue(without(sent).notices, now.plus(PACE), 0, null);
    }
    Duration backoff =
        Collections.min(List.of(PACE.multipliedBy(1L << Math.min(failures, 5)), LONGEST_BACKOFF));
    // The wait outlives a restart, so one absurd header must not silence a destination for good.
    Duration honoured = Collections.min(List.of(asked, Notice.LIFETIME));
    return new DeliveryQueue(
        notices, now.plus(Collections.max(List.of(backoff, honoured))), failures + 1, why);
  }

  private DeliveryQueue with(List<Notice> others) {
    return new DeliveryQueue(others, notBefore, failures, problem);
  }
}
