package dev.shakedown.core.fault;

import dev.shakedown.api.Durations;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * How a {@link Strength} is written. What {@link #format} writes, {@link #parse} reads back
 * exactly.
 *
 * @param expected continues "must be"
 * @param whole whether it has no values between two integers
 * @param reader throws {@link IllegalArgumentException} for text in another unit
 */
public record StrengthUnit(
    String expected,
    boolean whole,
    boolean lowerIsStronger,
    Function<String, BigDecimal> reader,
    Function<BigDecimal, String> writer) {

  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,12}([.][0-9]{1,18})?");

  /** In milliseconds. */
  public static final StrengthUnit DURATION =
      new StrengthUnit(
          "a duration, such as 5s",
          false,
          false,
          text -> BigDecimal.valueOf(Durations.parse(text).toNanos(), 6),
          millis ->
              millis.intValue() < 1000
                  ? plain(millis) + "ms"
                  : plain(millis.movePointLeft(3)) + "s");

  public static final StrengthUnit PERCENT = percent("a percentage, such as 50 or 2.5%", false);
  public static final StrengthUnit WHOLE_PERCENT = percent("a whole percentage, such as 50", true);
  public static final StrengthUnit COUNT = integer("a whole number, such as 500", false);
  public static final StrengthUnit PACKET_SIZE = integer("a number of bytes, such as 576", true);

  /** Nothing for text in another unit. */
  public Optional<BigDecimal> parse(String text) {
    try {
      return Optional.of(reader.apply(text))
          .filter(value -> !whole || value.stripTrailingZeros().scale() <= 0);
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  public String format(BigDecimal value) {
    return writer.apply(value);
  }

  /** Orders values from weak to strong. */
  public Comparator<BigDecimal> byStrength() {
    return lowerIsStronger ? Comparator.reverseOrder() : Comparator.naturalOrder();
  }

  private static StrengthUnit percent(String expected, boolean whole) {
    return new StrengthUnit(
        expected,
        whole,
        false,
        text -> number(text.endsWith("%") ? text.substring(0, text.length() - 1) : text),
        value -> plain(value) + "%");
  }

  private static StrengthUnit integer(String expected, boolean lowerIsStronger) {
    return new StrengthUnit(
        expected, true, lowerIsStronger, StrengthUnit::number, StrengthUnit::plain);
  }

  private static BigDecimal number(String text) {
    if (!NUMBER.matcher(text).matches()) {
      throw new IllegalArgumentException("not a number");
    }
    return new BigDecimal(text);
  }

  private static String plain(BigDecimal value) {
    return value.stripTrailingZeros().toPlainString();
  }
}
