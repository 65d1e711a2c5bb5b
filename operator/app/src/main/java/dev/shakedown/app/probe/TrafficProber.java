package dev.shakedown.app.probe;

import dev.shakedown.api.experiment.TrafficProbe;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.probe.Stage;
import dev.shakedown.core.probe.traffic.Endpoint;
import dev.shakedown.core.probe.traffic.TrafficPlan;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Sends requests on a fixed beat, whether or not earlier ones have been answered. */
final class TrafficProber extends Prober {
  /** Each open request holds a socket. */
  private static final int MOST_OPEN = 10_000;

  private final Supplier<Vertx> vertx;
  private final Supplier<Sender> senders;
  private final Duration faultLength;
  private final TrafficProbe traffic;
  private final BurstSender burst;
  private final Destinations destinations;
  private final AtomicInteger open = new AtomicInteger();

  TrafficProber(
      Sink sink,
      TrafficPlan plan,
      Supplier<Vertx> vertx,
      Supplier<Sender> senders,
      Supplier<NamespaceContents> view) {
    super(sink);
    this.vertx = vertx;
    this.senders = senders;
    this.faultLength = plan.site().faultLength();
    this.burst = new BurstSender(sink, plan, view);
    this.traffic = plan.traffic();
    this.destinations = new Destinations(plan, view);
  }

  @Override
  void measure() {
    Context loop = vertx.get().getOrCreateContext();
    Duration limit = traffic.requestLimit();
    try (Sender sender = senders.get()) {
      Instant due = sink.now();
      for (long sequence = 1; sleepUntil(due); sequence++) {
        Attempt.checkPunctual(due, sink.now());
        if (open.incrementAndGet() > MOST_OPEN) {
          throw new CannotSee(
              "has over %d requests open, more than it can follow".formatted(MOST_OPEN));
        }
        var attempt = new Attempt(sink, due, sequence, entered(), open::decrementAndGet);
        Endpoint.Destination to = destinations.pick(sequence, due);
        sink.log.expect(due);
        loop.runOnContext(_ -> attempt.run(loop.owner(), sender, to, limit));

        due = due.plusNanos(Duration.ofSeconds(1).toNanos() / rateAt(due));
        sink.log.seenUntil(due);
      }
    }
  }

  @Override
  void begin(Stage stage) {
    burst.enter(stage);
  }

  private int rateAt(Instant time) {
    Entered entered = entered();
    long step =
        Duration.between(entered.at(), time).toNanos()
            * traffic.steps().size()
            / faultLength.toNanos();
    boolean stepping =
        entered.stage() == Stage.DURING && step >= 0 && step < traffic.steps().size();
    return stepping ? traffic.steps().get((int) step) : traffic.steadyRate();
  }
}
