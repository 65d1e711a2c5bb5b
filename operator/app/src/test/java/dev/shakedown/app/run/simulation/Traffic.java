package dev.shakedown.app.run.simulation;

import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.FiguresBuilder;
import dev.shakedown.app.run.Measurement;
import dev.shakedown.core.probe.FaultWindow;
import dev.shakedown.core.probe.LossClusters;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.probe.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The probes of one run. Their mishaps are set by the world. */
final class Traffic implements Measurement {
  final String app;
  final boolean sparse;
  boolean lost;
  boolean breached;
  boolean blind;
  boolean closed;
  Stage stage = Stage.BEFORE;

  private final World world;
  private final List<ProbePlan> plans;

  Traffic(World world, String app, List<ProbePlan> plans) {
    this.world = world;
    this.app = app;
    this.plans = plans;
    this.sparse = world.random.nextInt(12) == 0;
  }

  @Override
  public void enter(Stage next) {
    stage = next;
  }

  @Override
  public List<ProbeReading> read() {
    Figures good = FiguresBuilder.builder().requests(1000).successPercent(100.0).build();
    Figures during =
        lost
            ? FiguresBuilder.builder(good)
                .failed(20)
                .failures(Map.of("timeout", 20L))
                .firstFailure(Instant.EPOCH)
                .lastFailure(Instant.EPOCH)
                .build()
            : good;
    Figures now =
        world.shop.wedged(app, world.second)
            ? FiguresBuilder.builder(good)
                .failed(500)
                .successPercent(50.0)
                .failures(Map.of("HTTP 503", 500L))
                .firstFailure(world.wall())
                .lastFailure(world.wall())
                .build()
            : good;
    var breach = breached ? new ProbeReading.Breach(Instant.EPOCH, "lost many") : null;
    return plans.stream()
        .map(
            plan ->
                new ProbeReading(
                    plan,
                    stage == Stage.BEFORE ? now : good,
                    during,
                    during,
                    stage == Stage.AFTER ? now : good,
                    FaultWindow.NONE,
                    LossClusters.NONE,
                    LossClusters.NONE,
                    new ProbeReading.Burst(good, good, LossClusters.NONE, Duration.ZERO),
                    List.of(),
                    Duration.ofDays(1),
                    sparse ? 0 : 100,
                    breach,
                    blind ? "is blind" : null,
                    null))
        .toList();
  }

  @Override
  public void close() {
    closed = true;
  }
}
