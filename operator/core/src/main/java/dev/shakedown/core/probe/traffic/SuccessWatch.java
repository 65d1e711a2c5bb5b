package dev.shakedown.core.probe.traffic;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.AbortLine;
import dev.shakedown.core.probe.AbortWatch;
import dev.shakedown.core.probe.Sample;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Says when too few of a probe's latest requests succeed.
 *
 * <p>One bad pod of two sits exactly on the default line, where chance would pick the verdict. So
 * that line is crossed only once the share is clearly under it. A line that an author gave is
 * exact.
 */
final class SuccessWatch implements AbortWatch {
  private static final Duration WINDOW = Duration.ofSeconds(5);
  private static final int FEWEST_SAMPLES = 20;

  /** A running log of the odds that two thirds are lost and not half (Page's cumulative sum). */
  private static final double PER_LOSS = Math.log(4.0 / 3);

  private static final double PER_SUCCESS = Math.log(2.0 / 3);
  private static final double CLEAR = Math.log(50_000);

  private record Answer(Instant at, @Nullable String cause) {}

  private final @Nullable Double givenLine;
  private final Deque<Answer> recent = new ArrayDeque<>();
  private final Duration allowedOutage;
  private final boolean pooled;
  private final Duration maxOutage;
  private @Nullable Instant lastSuccess;
  private int lost;
  private double logOdds;

  /** The default line leaves room for an outage that the author allows. */
  SuccessWatch(@Nullable Double givenLine, Duration allowedOutage, boolean pooled) {
    this.givenLine = givenLine;
    this.pooled = pooled;
    this.maxOutage = allowedOutage;
    this.allowedOutage = givenLine == null ? allowedOutage : Duration.ZERO;
  }

  @Override
  public Optional<String> add(Instant now, Sample sample) {
    String cause = sample instanceof Sample.Failure failure ? failure.cause() : null;
    recent.add(new Answer(now, cause));
    lost += cause != null ? 1 : 0;
    lastSuccess = lastSuccess == null || sample instanceof Sample.Success ? now : lastSuccess;
    logOdds = Math.max(0, logOdds + (cause != null ? PER_LOSS : PER_SUCCESS));
    // A slow probe never has enough samples in the window, so it looks further back.
    while (recent.size() > FEWEST_SAMPLES
        && recent.getFirst().at.isBefore(now.minus(WINDOW).minus(allowedOutage.multipliedBy(2)))) {
      lost -= recent.removeFirst().cause != null ? 1 : 0;
    }
    double line = requireNonNullElse(givenLine, AbortLine.DEFAULT_SUCCESS_PERCENT);
    // A few pooled connections can mostly sit on one pod, so their losses are not independent.
    boolean clear =
        givenLine != null
            || lost == recent.size()
            || (logOdds >= CLEAR && (!pooled || lost >= 0.9 * recent.size()));
    if (recent.size() < FEWEST_SAMPLES
        || !clear
        || (recent.size() - lost) * 100.0 >= line * recent.size()) {
      return Optional.empty();
    }
    Instant firstLoss =
        recent.stream().filter(answer -> answer.cause != null).findFirst().orElseThrow().at;
    if (cause == null || now.isBefore(firstLoss.plus(allowedOutage))) {
      return Optional.empty();
    }
    Duration outage = Duration.between(lastSuccess, now);
    Map<String, Long> causes =
        recent.stream()
            .map(Answer::cause)
            .filter(Objects::nonNull)
            .collect(
                Collectors.groupingBy(Function.identity(), TreeMap::new, Collectors.counting()));
    return Optional.of(
        "lost %d of its last %d requests (%s; abort.successPercent is %s)%s"
            .formatted(
                lost,
                recent.size(),
                Losses.causes(causes),
                Wording.number(line),
                maxOutage.isPositive() && outage.compareTo(maxOutage) > 0
                    ? " and had no success for %s (expect.maxOutage is %s)"
                        .formatted(Durations.format(outage), Durations.format(maxOutage))
                    : ""));
  }
}
