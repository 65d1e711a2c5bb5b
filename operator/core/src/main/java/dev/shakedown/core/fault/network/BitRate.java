package dev.shakedown.core.fault.network;

import dev.shakedown.api.experiment.BandwidthSpec;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;

/** A throughput. Its text always says whether it counts bits or bytes, and can be parsed again. */
public record BitRate(long bitsPerSecond) {
  public static final BitRate LEAST = new BitRate(8);
  public static final BitRate MOST = new BitRate(100_000_000_000L);

  private static final Pattern SHAPE = Pattern.compile(BandwidthSpec.RATE);
  private static final List<String> UNITS = List.of("bit", "kbit", "Mbit", "Gbit");

  /** Reads {@code 10Mbit} or {@code 1.5MB}. The message of its exception names {@code field}. */
  public static BitRate parse(String field, String text) {
    var parts = SHAPE.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("%s %s.".formatted(field, BandwidthSpec.RATE_MESSAGE));
    }
    String unit = parts.group(2);
    int power = "kmg".indexOf(Character.toLowerCase(unit.charAt(0))) + 1;
    int step = power > 0 && unit.charAt(1) == 'i' ? 1024 : 1000;
    double bits =
        Double.parseDouble(parts.group(1)) * Math.pow(step, power) * (unit.endsWith("B") ? 8 : 1);
    if (bits < LEAST.bitsPerSecond || bits > MOST.bitsPerSecond) {
      throw new IllegalArgumentException(
          "%s is %s, but must be from %s to %s.".formatted(field, text, LEAST, MOST));
    }
    return new BitRate(Math.round(bits));
  }

  /** To three figures, in bits. */
  @Override
  public String toString() {
    return format(new BigDecimal(bitsPerSecond, new MathContext(3, RoundingMode.HALF_UP)));
  }

  /** With every figure. */
  String exactly() {
    return format(BigDecimal.valueOf(bitsPerSecond));
  }

  private static String format(BigDecimal figure) {
    int power = Math.min((figure.precision() - figure.scale() - 1) / 3, UNITS.size() - 1);
    return figure.movePointLeft(3 * power).stripTrailingZeros().toPlainString() + UNITS.get(power);
  }
}
