package dev.shakedown.core.run.search;

import dev.shakedown.core.fault.StrengthUnit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * The values that a search can try, from the weakest to the strongest, and the order to try them
 * in.
 *
 * <p>Neighbours are at most 10% apart, or are adjacent integers, so a search is over when it knows
 * one rung that holds and the next that breaks. Until something breaks it climbs in strides that
 * about double the value. They are longer only where the steps would not reach the top otherwise.
 * Then it halves the gap.
 */
public record Ladder(List<BigDecimal> rungs) {
  private static final BigDecimal RATIO = new BigDecimal("1.1");
  private static final int DOUBLING = 8;

  public static Ladder between(BigDecimal weakest, BigDecimal strongest, StrengthUnit unit) {
    var rungs = new ArrayList<BigDecimal>();
    for (BigDecimal rung = weakest;
        unit.byStrength().compare(rung, strongest) < 0;
        rung = stronger(rung, unit)) {
      rungs.add(rung);
    }
    rungs.add(strongest);
    return new Ladder(List.copyOf(rungs));
  }

  /** Two digits are enough for 10%, and easy to read. */
  private static BigDecimal stronger(BigDecimal value, StrengthUnit unit) {
    if (unit.lowerIsStronger()) {
      BigDecimal next = value.divide(RATIO, new MathContext(2, RoundingMode.CEILING));
      return unit.whole()
          ? next.setScale(0, RoundingMode.CEILING).min(value.subtract(BigDecimal.ONE))
          : next;
    }
    BigDecimal next = value.multiply(RATIO, new MathContext(2, RoundingMode.FLOOR));
    return unit.whole()
        ? next.setScale(0, RoundingMode.FLOOR).max(value.add(BigDecimal.ONE))
        : next;
  }

  /**
   * The rung to try next, or nothing if no step could tell more.
   *
   * @param held the highest rung that held
   * @param broke the lowest that broke, or the number of rungs if none has
   */
  public OptionalInt next(int held, int broke, int stepsLeft) {
    int gap = broke - held;
    if (gap <= 1 || stepsLeft <= 0) {
      return OptionalInt.empty();
    }
    if (broke < rungs.size()) {
      return OptionalInt.of(held + gap / 2);
    }
    int stride = DOUBLING;
    while (stride < gap / 2 && reach(stride, stepsLeft) < gap) {
      stride++;
    }
    return OptionalInt.of(held + Math.min(gap - 1, climb(stride, stepsLeft)));
  }

  /** The steps that it takes to halve a gap down to one rung. */
  static int halvings(int gap) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(gap - 1);
  }

  /** If this step breaks, the others must be able to halve its stride down to one rung. */
  private static int climb(int stride, int stepsLeft) {
    return Math.min(stride, 1 << (stepsLeft - 1));
  }

  /** The widest gap that these steps close. */
  private static int reach(int stride, int steps) {
    return steps == 0 ? 1 : climb(stride, steps) + reach(stride, steps - 1);
  }
}
