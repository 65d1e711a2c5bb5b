package dev.shakedown.app.probe;

import dev.shakedown.api.experiment.HttpProbe;
import dev.shakedown.api.experiment.HttpProbeBuilder;
import dev.shakedown.api.experiment.PodKillSpec;
import dev.shakedown.api.experiment.ProbeBuilder;
import dev.shakedown.app.telemetry.ExperimentMeters;
import dev.shakedown.core.fault.pod.PodKill;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.probe.ProbeSite;
import dev.shakedown.core.probe.traffic.Endpoint;
import dev.shakedown.core.probe.traffic.TrafficPlan;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Probes a server of its own on loopback. Loading and compiling the probe's code would otherwise
 * add 200 ms to the first run's requests, and be taken for the target's latency.
 */
final class WarmUp {
  private static final String NAME = "warm-up";
  private static final String LOOPBACK = InetAddress.getLoopbackAddress().getHostAddress();
  private static final NamespaceContents NOTHING = NamespaceContents.empty(NAME);
  private static final HttpProbe HTTP =
      HttpProbeBuilder.builder().service(NAME).rate(250).timeout("10s").build();

  /** The JVM compiles a method after 200 calls. */
  private static final int REQUESTS = 500;

  /** Counting a loss takes code of its own. */
  private static final int FAILURES = 3;

  /** A probe that is short of CPU stops early, and never sends them all. */
  private static final int MOST_SECONDS = 30;

  private WarmUp() {}

  /** It goes on in the background. If it fails, probes work all the same. */
  static CompletableFuture<ProbeReading> start(Vertx vertx, SecretValues secrets) {
    var served = new AtomicInteger();
    return vertx
        .createHttpServer()
        .requestHandler(
            request ->
                request
                    .response()
                    .setStatusCode(served.getAndIncrement() < FAILURES ? 500 : 200)
                    .end("ok"))
        .listen(0, LOOPBACK)
        .toCompletionStage()
        .toCompletableFuture()
        .thenCompose(server -> probe(vertx, server, secrets));
  }

  private static CompletableFuture<ProbeReading> probe(
      Vertx vertx, HttpServer server, SecretValues secrets) {
    var plan = planFor(server.actualPort());
    var answers = new AtomicInteger();
    var enough = new CompletableFuture<Boolean>();
    var meters = ExperimentMeters.unpublished().probe(NAME);
    var sink =
        new Sink(
            plan,
            () -> {},
            meters.andThen(
                (_, _) -> {
                  if (answers.incrementAndGet() == REQUESTS) {
                    enough.complete(true);
                  }
                }));
    var prober =
        new TrafficProber(
            sink,
            plan,
            () -> vertx,
            () -> new HttpSender(vertx, plan, HTTP, secrets, NAME),
            () -> NOTHING);
    prober.start();
    return enough
        .completeOnTimeout(false, MOST_SECONDS, TimeUnit.SECONDS)
        .thenApply(
            _ -> {
              prober.close();
              server.close();
              return sink.log.read();
            });
  }

  /** A plan needs a fault, but it has no victims and nothing carries it out. */
  private static TrafficPlan planFor(int port) {
    var route = new Endpoint.Route.ClusterIp(LOOPBACK);
    return new TrafficPlan(
        ProbeBuilder.builder().name(NAME).http(HTTP).build(),
        TrafficPlan.Origin.AUTHOR,
        new Endpoint(NAME, NAME, route, port, port, 0, 0, null, false, ""),
        new ProbeSite(
            NOTHING,
            new TargetPods(List.of(), Map.of(), List.of()),
            List.of(),
            new PodKill(new PodKillSpec(null, null, false)),
            Duration.ofSeconds(MOST_SECONDS),
            0,
            Duration.ZERO));
  }
}
