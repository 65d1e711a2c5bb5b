package dev.shakedown.core.notify;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How one attempt went. A {@code problem} is logged, so it repeats nothing that a receiver said.
 */
public sealed interface Receipt {
  /** Teams' older webhooks answer 200, and put the real status into the body. */
  Pattern TEAMS_ERROR =
      Pattern.compile("Microsoft Teams endpoint returned HTTP error ([45][0-9]{2})");

  /** The receiver has it. */
  record Delivered() implements Receipt {}

  /** It may work later, though not within {@code after}. */
  record TryAgain(String problem, Duration after) implements Receipt {
    public TryAgain(String problem) {
      this(problem, Duration.ZERO);
    }
  }

  /** The same request would get the same answer. */
  record Rejected(String problem) implements Receipt {}

  static Receipt of(int httpStatus, String body, @Nullable String retryAfter, Instant now) {
    Matcher hidden = TEAMS_ERROR.matcher(body);
    int status =
        httpStatus == 200 && hidden.find() ? Integer.parseInt(hidden.group(1)) : httpStatus;
    if (status / 100 == 2) {
      return new Delivered();
    }
    String problem = "it answered HTTP " + status;
    return status == 408 || status == 429 || status >= 500
        ? new TryAgain(problem, retryAfter == null ? Duration.ZERO : pause(retryAfter.strip(), now))
        : new Rejected(problem);
  }

  /** Retry-After is a number of seconds, or a date. */
  private static Duration pause(String header, Instant now) {
    if (header.matches("[0-9]{1,18}")) {
      return Duration.ofSeconds(Long.parseLong(header));
    }
    try {
      return Duration.between(
          now, DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from));
    } catch (DateTimeParseException _) {
      return Duration.ZERO;
    }
  }
}
