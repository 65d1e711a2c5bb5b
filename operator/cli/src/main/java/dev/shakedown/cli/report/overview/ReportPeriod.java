package dev.shakedown.cli.report.overview;

import dev.shakedown.cli.BadInputException;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The time that a report covers. */
public record ReportPeriod(Instant start, Instant end) {
  private static final Pattern LENGTH = Pattern.compile("([1-9][0-9]{0,4})([mhdw])");
  private static final Duration LONGEST = Duration.ofDays(3660);
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH).withZone(ZoneOffset.UTC);

  /** Reads a length such as {@code 90d}, or a first day such as {@code 2026-10-01}. */
  public static ReportPeriod since(String text, Instant now) {
    Instant start = start(text, now);
    if (start == null || start.isAfter(now) || start.isBefore(now.minus(LONGEST))) {
      throw new BadInputException(
          "--since must be a length such as 36h, 90d or 12w, or a date such as 2026-10-01, within the last ten years; %s is not"
              .formatted(Wording.quoted(text)));
    }
    return new ReportPeriod(start, now);
  }

  private static @Nullable Instant start(String text, Instant now) {
    var length = LENGTH.matcher(text);
    if (length.matches()) {
      Duration unit =
          switch (length.group(2)) {
            case "m" -> Duration.ofMinutes(1);
            case "h" -> Duration.ofHours(1);
            case "d" -> Duration.ofDays(1);
            default -> Duration.ofDays(7);
          };
      return now.minus(unit.multipliedBy(Long.parseLong(length.group(1))));
    }
    try {
      return LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
    } catch (DateTimeParseException _) {
      return null;
    }
  }

  public static String date(Instant time) {
    return DATE.format(time);
  }

  public boolean includes(Instant time) {
    return !time.isBefore(start);
  }

  /** Each day, written as in status. */
  public List<String> days() {
    return LocalDate.ofInstant(start, ZoneOffset.UTC)
        .datesUntil(LocalDate.ofInstant(end, ZoneOffset.UTC).plusDays(1))
        .map(LocalDate::toString)
        .toList();
  }

  @Override
  public String toString() {
    return date(start) + " to " + date(end);
  }
}
