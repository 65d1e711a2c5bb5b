package dev.shakedown.core.probe;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Proof;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a probe has measured so far.
 *
 * @param during all repetitions together
 * @param duringLatest the latest repetition alone, so that good ones cannot dilute a bad one
 * @param settled how much of the current stage has no answer outstanding
 * @param connectionsDuring the connections that were used while the latest fault acted
 * @param breach set once the abort line has been crossed
 * @param blindness why the probe has missed something, if it has
 * @param explanation what is known of the latest failure, beyond its cause
 */
@RecordBuilder
public record ProbeReading(
    ProbePlan plan,
    Figures before,
    Figures during,
    Figures duringLatest,
    Figures after,
    FaultWindow window,
    LossClusters clustersBefore,
    LossClusters clustersDuring,
    Burst burst,
    List<ProbeResult.Point> series,
    Duration settled,
    long connectionsDuring,
    @Nullable Breach breach,
    @Nullable String blindness,
    @Nullable String explanation)
    implements ProbeReadingBuilder.With {

  /** The crossing of an abort line. */
  public record Breach(Instant at, String what) {}

  /** The extra connections that were opened while victims stopped, and in rehearsal at baseline. */
  public record Burst(
      Figures rehearsal, Figures stopping, LossClusters clusters, Duration longestPause) {
    public static final Burst NONE =
        new Burst(Figures.NONE, Figures.NONE, LossClusters.NONE, Duration.ZERO);
  }

  /** Whether the baseline lost requests that no server answered. */
  public boolean unansweredAtBaseline() {
    return before.failures().keySet().stream().anyMatch(Sample.Failure.UNANSWERED::contains);
  }

  /** {@code proof} is the fault's, and absent before the injection. */
  public ProbeResult result(@Nullable Double trend, @Nullable Proof proof) {
    Boolean met = proof == null ? null : plan.metFault(this);
    return new ProbeResult(
        plan.name(),
        plan.describe(),
        plan.derived(),
        seen(before),
        seen(plan.shownDuring(this)),
        seen(after),
        trend,
        series,
        met == null ? null : Boolean.valueOf(met && requireNonNull(proof).proven()),
        plan.probe().expectation().maxOutage() == null || during.requests() == 0
            ? null
            : Durations.format(window.longestOutage()));
  }

  private static @Nullable Figures seen(Figures figures) {
    return figures.requests() == 0 ? null : figures;
  }
}
