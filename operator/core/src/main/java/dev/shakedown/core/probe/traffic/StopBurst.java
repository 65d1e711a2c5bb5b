package dev.shakedown.core.probe.traffic;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.FiguresBuilder;
import dev.shakedown.core.probe.Judgement;
import dev.shakedown.core.probe.LossClusters;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.probe.Sample;
import dev.shakedown.core.probe.SampleTally;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A Service proxy can learn of a stopping pod within 50 ms, and a server that exits at once loses
 * only the connections of that moment. So while victims stop, a probe also opens bare connections,
 * fast enough to meet it. They carry no request, which keeps them cheap and free of side effects.
 */
public final class StopBurst {
  /** The outage that the burst aims to see: half of the quickest proxy's lag. */
  private static final Duration AIM = Duration.ofMillis(25);

  /** A burst that could miss a longer outage than this proves too little. */
  private static final Duration COARSEST = Duration.ofMillis(200);

  private StopBurst() {}

  static int rate(TrafficPlan plan) {
    return applies(plan) ? Math.min(rateToSee(AIM, plan), plan.site().spareRate()) : 0;
  }

  /** Says so if the admin's ceiling, or the operator itself, kept the burst too thin. */
  static Optional<String> tooThin(TrafficPlan plan, ProbeReading reading) {
    int needed = rateToSee(COARSEST, plan);
    Duration pause = reading.burst().longestPause();
    // A preStop hook keeps the server up at that moment, whatever was seen of it.
    if (pause.compareTo(AIM.multipliedBy(2)) > 0
        && plan.site().victims().stream().anyMatch(victim -> victim.preStop() == null)) {
      return Optional.of(
          "paused for %s just as the victims stopped, because the operator was short of CPU; run again"
              .formatted(Durations.format(pause)));
    }
    if (!applies(plan) || plan.traffic().steadyRate() >= needed) {
      return Optional.empty();
    }
    if (plan.traffic().steadyRate() + rate(plan) < needed) {
      return Optional.of(
          "needs %d connections a second to meet a stopping pod; choose more victims, or raise the Helm value limits.maxProbeRate"
              .formatted(needed));
    }
    return reading.burst().stopping().requests() < plan.endpoint().connectionsNeeded()
        ? Optional.of("opened too few connections while the victims stopped; run again")
        : Optional.empty();
  }

  /** Empty if the burst has nothing against the victims. */
  static Optional<Judgement> judge(ProbeReading reading) {
    if (caught(reading)) {
      return Optional.of(new Judgement.Broken(Losses.describe(shown(reading))));
    }
    return needsControl(reading)
        ? Optional.of(
            new Judgement.Undecided(
                "%s among its extra connections while the victims stopped, too few to blame them; run again"
                    .formatted(Losses.describe(reading.burst().stopping())),
                true))
        : Optional.empty();
  }

  /**
   * Whether it lost too few connections to stand out, so that more are needed without the fault.
   */
  public static boolean needsControl(ProbeReading reading) {
    return !caught(reading)
        && reading.burst().stopping().failures().keySet().stream()
            .anyMatch(cause -> isNew(cause, reading));
  }

  static boolean caught(ProbeReading reading) {
    ProbeReading.Burst burst = reading.burst();
    Figures stopping = burst.stopping();
    Figures rehearsal = burst.rehearsal();
    return stopping.failures().entrySet().stream()
        .anyMatch(
            lost -> {
              String cause = lost.getKey();
              // Nothing refuses a connection by chance: the port was closed.
              boolean telling =
                  cause.equals(Sample.Failure.REFUSED)
                      || LossTest.isLongControl(
                          rehearsal.requests()
                              + reading.before().requests()
                              + reading.after().requests(),
                          stopping.requests());
              return (telling && isNew(cause, reading))
                  || LossTest.isRare(
                      LossTest.chanceOfCluster(
                          cause,
                          burst.clusters(),
                          LossClusters.NONE,
                          stopping.requests(),
                          lost.getValue() + Losses.of(rehearsal, cause),
                          stopping.requests() + rehearsal.requests()));
            });
  }

  /** The probe's figures, with the burst's losses added when the verdict rests on those alone. */
  static Figures shown(ProbeReading reading) {
    Figures during = reading.during();
    if (!caught(reading) || new BaselineComparison(reading).significant()) {
      return during;
    }
    Figures stopping = reading.burst().stopping();
    var failures = new TreeMap<>(during.failures());
    stopping.failures().forEach((cause, count) -> failures.merge(cause, count, Long::sum));
    long requests = during.requests() + stopping.requests();
    long failed = during.failed() + stopping.failed();
    List<Instant> times =
        Stream.of(
                during.firstFailure(),
                during.lastFailure(),
                stopping.firstFailure(),
                stopping.lastFailure())
            .filter(Objects::nonNull)
            .sorted()
            .toList();
    return FiguresBuilder.builder(during)
        .requests(requests)
        .failed(failed)
        .successPercent(SampleTally.successPercent(requests, failed))
        .failures(failures)
        .firstFailure(times.getFirst())
        .lastFailure(times.getLast())
        .build();
  }

  /** An author who allows some loss has allowed more than such a moment can cause. */
  private static boolean applies(TrafficPlan plan) {
    return plan.site().fault().removesVictims()
        && plan.endpoint().reachesVictims()
        && plan.reconnects()
        && !plan.endpoint().headless()
        && !plan.endpoint().meshed()
        && !plan.judgedOnRecovery()
        && requireNonNullElse(
                plan.probe().expectation().successPercent(),
                plan.probe().expectation().maxOutage() == null ? 100.0 : 0)
            == 100;
  }

  private static int rateToSee(Duration outage, TrafficPlan plan) {
    return (int) (plan.endpoint().connectionsNeeded() * 1000L / outage.toMillis());
  }

  private static boolean isNew(String cause, ProbeReading reading) {
    return Stream.of(reading.burst().rehearsal(), reading.before(), reading.after())
        .allMatch(figures -> Losses.of(figures, cause) == 0);
  }
}
