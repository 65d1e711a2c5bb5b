package dev.shakedown.core.probe;

import dev.shakedown.api.experiment.Figures;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;

/**
 * The latest injection, in more detail than its totals.
 *
 * @param own the samples from the fault's own duration
 * @param worstLater the equally long stretch of the recovery that lost the most
 * @param outwaited the requests that hung in the fault, and succeeded only once it was over
 * @param slowedShare the share of requests that was slowed, all through the fault
 * @param lossTime how long the lost requests took, on average
 * @param freshValues a query's values whose data is from well inside the fault
 * @param longestOutage the longest time from one success to the next, until recovery
 * @param overP99 the requests of {@code own} that took longer than {@code expect.p99}
 * @param answeredInside the answers that were asked for, and came, within the fault's own duration
 */
@RecordBuilder
public record FaultWindow(
    Figures own,
    Figures worstLater,
    long outwaited,
    double slowedShare,
    Duration lossTime,
    long freshValues,
    Duration longestOutage,
    long overP99,
    long answeredInside)
    implements FaultWindowBuilder.With {
  public static final FaultWindow NONE =
      new FaultWindow(Figures.NONE, Figures.NONE, 0, 0, Duration.ZERO, 0, Duration.ZERO, 0, 0);
}
