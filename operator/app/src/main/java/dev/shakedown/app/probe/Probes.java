package dev.shakedown.app.probe;

import static java.util.stream.Collectors.toSet;

import dev.shakedown.api.experiment.GrpcProbe;
import dev.shakedown.api.experiment.HttpProbe;
import dev.shakedown.api.experiment.TcpProbe;
import dev.shakedown.app.Settings;
import dev.shakedown.app.run.Measurement;
import dev.shakedown.app.telemetry.ExperimentMeters;
import dev.shakedown.app.telemetry.RunTelemetry;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.probe.Stage;
import dev.shakedown.core.probe.job.JobPlan;
import dev.shakedown.core.probe.query.QueryPlan;
import dev.shakedown.core.probe.traffic.TrafficPlan;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts the probes of a run. */
@Singleton
public final class Probes implements Measurement.Factory {
  private final KubernetesClient client;
  private final Settings settings;
  private final RunTelemetry telemetry;
  private @Nullable Vertx vertx;

  Probes(KubernetesClient client, Settings settings, RunTelemetry telemetry) {
    this.client = client;
    this.settings = settings;
    this.telemetry = telemetry;
  }

  /** On a standby too, since a new leader may have a run to start at once. */
  void warmUp(@Observes StartupEvent event) {
    var _ = WarmUp.start(vertx(), new SecretValues(client, settings.namespace(), ""));
  }

  @Override
  public Measurement start(RunContext context, List<ProbePlan> plans) {
    ExperimentMeters meters = telemetry.metersOf(context.experiment());
    meters.keepOnlyProbes(plans.stream().map(ProbePlan::name).collect(toSet()));
    var probers = new ArrayList<Prober>();
    for (ProbePlan plan : plans) {
      var sink = new Sink(plan, context.wake(), meters.probe(plan.name()));
      Prober prober = proberFor(context, sink);
      prober.start();
      probers.add(prober);
    }
    return new Measurement() {
      @Override
      public void enter(Stage stage) {
        probers.forEach(prober -> prober.enter(stage));
      }

      @Override
      public void faultEnds() {
        probers.forEach(prober -> prober.sink.log.faultEnds(prober.sink.now()));
      }

      @Override
      public List<ProbeReading> read() {
        return probers.stream().map(prober -> prober.sink.log.read()).toList();
      }

      @Override
      public void close() {
        probers.forEach(Prober::close);
      }
    };
  }

  private Prober proberFor(RunContext context, Sink sink) {
    return switch (sink.plan) {
      case TrafficPlan plan ->
          new TrafficProber(
              sink, plan, this::vertx, () -> senderFor(context, plan), context.view());
      case QueryPlan plan ->
          new PrometheusProber(
              sink,
              plan.prometheus(),
              context.namespace(),
              () -> PrometheusApi.connect(vertx(), client, settings));
      case JobPlan plan -> new JobProber(sink, plan.job(), client, context, consent());
      default ->
          throw new IllegalArgumentException("Probe %s has no prober.".formatted(sink.plan.name()));
    };
  }

  private Sender senderFor(RunContext context, TrafficPlan plan) {
    return switch (plan.traffic()) {
      case HttpProbe http ->
          new HttpSender(
              vertx(),
              plan,
              http,
              new SecretValues(
                  client,
                  context.namespace(),
                  "the namespace's owner can run: " + consent().toReadSecrets(context.namespace())),
              context.run().id());
      case GrpcProbe grpc -> new GrpcSender(vertx(), plan, grpc);
      case TcpProbe tcp -> new TcpSender(vertx(), plan, tcp, context.run().id());
    };
  }

  private Consent consent() {
    return new Consent(settings.release(), settings.namespace());
  }

  /** Probes have event loops of their own, so that a large API response cannot delay them. */
  private synchronized Vertx vertx() {
    if (vertx == null) {
      vertx =
          Vertx.vertx(
              new VertxOptions()
                  .setEventLoopPoolSize(2)
                  .setUseDaemonThread(true)
                  .setFileSystemOptions(
                      new FileSystemOptions()
                          .setClassPathResolvingEnabled(false)
                          .setFileCachingEnabled(false)));
    }
    return vertx;
  }
}
