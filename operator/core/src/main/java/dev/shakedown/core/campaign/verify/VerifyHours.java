package dev.shakedown.core.campaign.verify;

import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.ExperimentScheduleBuilder;
import dev.shakedown.core.schedule.RunCalendar;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** The windows and blackouts of {@code verify}. */
public final class VerifyHours {
  /** A run that has not started by then is asked for again, so that it cannot outwait an edit. */
  private static final int LONGEST_LEEWAY_SECONDS = 3600;

  /** The operator needs a moment to start a run that it has been asked for. */
  private static final Duration LEAST_LEEWAY = Duration.ofSeconds(5);

  private final RunCalendar calendar;
  private final boolean always;

  /** Throws {@link IllegalArgumentException}, naming the field, for hours that cannot be read. */
  public VerifyHours(Verify verify) {
    always = verify.windows().isEmpty() && verify.blackouts().isEmpty();
    try {
      calendar =
          new RunCalendar(
              ExperimentScheduleBuilder.builder()
                  .cron("* * * * *")
                  .timeZone(verify.timeZone())
                  .windows(verify.windows())
                  .blackouts(verify.blackouts())
                  .build());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          String.valueOf(e.getMessage()).replaceFirst("spec\\.schedule", "spec.verify"), e);
    }
  }

  boolean allows(Instant start, Duration length) {
    return always || calendar.allows(start, length);
  }

  /** The first time from {@code earliest} on to ask for such a run; nothing if none ever fits. */
  public Optional<Instant> firstStart(Instant earliest, Duration length) {
    Duration needed = length.plus(LEAST_LEEWAY);
    if (allows(earliest, needed)) {
      return Optional.of(earliest);
    }
    try {
      return Optional.of(calendar.nextStart(earliest, needed, ""));
    } catch (IllegalArgumentException neverDue) {
      return Optional.empty();
    }
  }

  /** How late a run that may start now may also start; nothing if any hour will do. */
  Optional<Instant> lastStart(Instant now, Duration length) {
    if (always) {
      return Optional.empty();
    }
    Instant start = now.truncatedTo(ChronoUnit.SECONDS);
    int fits = 0;
    for (int tooLate = LONGEST_LEEWAY_SECONDS + 1; tooLate - fits > 1; ) {
      int middle = (fits + tooLate) / 2;
      if (allows(start, length.plusSeconds(middle))) {
        fits = middle;
      } else {
        tooLate = middle;
      }
    }
    return Optional.of(start.plusSeconds(fits));
  }
}
