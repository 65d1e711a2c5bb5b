package dev.shakedown.app.probe;

import static java.util.stream.Collectors.toSet;

import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.probe.Stage;
import dev.shakedown.core.probe.traffic.Endpoint;
import dev.shakedown.core.probe.traffic.StopBurst;
import dev.shakedown.core.probe.traffic.TrafficPlan;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Opens bare connections to a Service while its victims stop, and without the fault as a control.
 */
final class BurstSender {
  private static final Duration REHEARSAL = Duration.ofMillis(400);
  private static final Duration AFTER_STOP = Duration.ofSeconds(1);
  private static final Duration LONGEST = Duration.ofSeconds(10);
  private static final Duration LONGEST_CATCH_UP = Duration.ofMillis(20);
  private static final Duration POLL = Duration.ofMillis(50);

  private final AtomicBoolean controlling = new AtomicBoolean();

  /**
   * Writing to the log may wait for its lock, and the burst must not. The thread ends when idle.
   */
  private final Executor recorder =
      new ThreadPoolExecutor(
          0,
          1,
          LONGEST.toSeconds(),
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().name("burst-log").daemon().factory());

  private final Sink sink;
  private final TrafficPlan plan;
  private final Supplier<NamespaceContents> view;

  private interface Work {
    void on(BareConnections connections) throws IOException;
  }

  BurstSender(Sink sink, TrafficPlan plan, Supplier<NamespaceContents> view) {
    this.sink = sink;
    this.plan = plan;
    this.view = view;
  }

  /** Does not block. */
  void enter(Stage stage) {
    if (plan.burstRate() == 0) {
      return;
    }
    switch (stage) {
      case BEFORE -> start(Stage.BEFORE, connections -> send(connections, REHEARSAL, () -> false));
      case DURING -> {
        // Called just before the fault, so these are the pods that the victims are among.
        Set<String> before = backends();
        Instant due = sink.now().plus(plan.site().faultOffset());
        start(Stage.DURING, connections -> followStop(connections, before, due));
      }
      case AFTER -> {
        if (needsControl() && controlling.compareAndSet(false, true)) {
          start(Stage.BEFORE, this::control);
        }
      }
    }
  }

  private void followStop(BareConnections connections, Set<String> before, Instant injectedAt)
      throws IOException {
    BooleanSupplier stopping =
        () -> {
          Set<String> alive = backends();
          return before.stream().filter(uid -> !alive.contains(uid)).count()
              >= plan.endpoint().victimsBehind();
        };
    while (!sink.closed() && sink.now().isBefore(injectedAt)) {
      connections.follow(Collections.min(List.of(injectedAt, sink.now().plus(POLL))));
    }
    paused(Duration.between(injectedAt, sink.now()));
    paused(send(connections, LONGEST, stopping));
    while (!sink.closed() && !stopping.getAsBoolean()) {
      connections.follow(sink.now().plus(POLL));
    }
    // A proxy that lags for longer than the first part leaves an outage too wide to fall in a
    // pause.
    Duration first = AFTER_STOP.dividedBy(10);
    paused(send(connections, first, () -> false));
    send(connections, AFTER_STOP.minus(first), () -> false);
  }

  private void paused(Duration length) {
    recorder.execute(() -> sink.log.burstPaused(length));
  }

  /**
   * Goes on with the rehearsal, to learn whether a stray loss also happens with no pod stopping.
   */
  private void control(BareConnections connections) throws IOException {
    send(connections, LONGEST.multipliedBy(2), () -> !needsControl());
    controlling.set(false);
  }

  private boolean needsControl() {
    return StopBurst.needsControl(sink.log.read());
  }

  /** Returns the most that it fell behind. */
  private Duration send(BareConnections connections, Duration length, BooleanSupplier enough)
      throws IOException {
    Duration gap = Duration.ofSeconds(1).dividedBy(plan.burstRate());
    Duration behind = Duration.ZERO;
    Instant due = sink.now();
    Instant end = due.plus(length);
    Instant nextLook = due.plus(POLL);
    while (!sink.closed()) {
      Instant now = sink.now();
      behind = Collections.max(List.of(behind, Duration.between(due, now)));
      if (!now.isBefore(end) || (now.isAfter(nextLook) && enough.getAsBoolean())) {
        break;
      }
      nextLook = now.isAfter(nextLook) ? now.plus(POLL) : nextLook;
      connections.open();
      due = Collections.max(List.of(due.plus(gap), now.minus(LONGEST_CATCH_UP)));
      if (due.isAfter(now)) {
        connections.follow(due);
      }
    }
    return behind;
  }

  private void start(Stage countsAs, Work work) {
    Endpoint.Destination to = plan.endpoint().destinations(plan.site().view()).getFirst();
    var address = new InetSocketAddress(to.ip(), to.port());
    Thread.ofPlatform()
        .name("burst-" + plan.name())
        .daemon()
        .start(
            () -> {
              try (var connections =
                  new BareConnections(
                      address,
                      plan.traffic().requestLimit(),
                      sink::now,
                      (sentAt, sample) ->
                          recorder.execute(() -> sink.log.recordBurst(countsAs, sentAt, sample)))) {
                work.on(connections);
                while (!sink.closed() && connections.anyOpen()) {
                  connections.follow(sink.now().plus(POLL));
                }
              } catch (IOException e) {
                sink.blind("could not open its extra connections (%s)".formatted(e.getMessage()));
              }
            });
  }

  private Set<String> backends() {
    NamespaceContents now = view.get();
    return now.service(plan.endpoint().service()).stream()
        .flatMap(
            service ->
                now.pods().values().stream().filter(pod -> pod.alive() && pod.isBehind(service)))
        .map(PodState::uid)
        .collect(toSet());
  }
}
