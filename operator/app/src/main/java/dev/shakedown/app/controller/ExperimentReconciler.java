package dev.shakedown.app.controller;

import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.app.Settings;
import dev.shakedown.app.SteppingDown;
import dev.shakedown.app.cluster.ApiErrors;
import dev.shakedown.app.cluster.BackgroundClient;
import dev.shakedown.app.cluster.LiveCluster;
import dev.shakedown.app.fault.FaultKinds;
import dev.shakedown.app.run.Measurement;
import dev.shakedown.app.run.RunListener;
import dev.shakedown.app.run.RunLoop;
import dev.shakedown.app.run.Stepper;
import dev.shakedown.core.run.Decider;
import dev.shakedown.core.run.guard.Guards;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.filter.GenericFilter;
import io.quarkus.arc.All;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jboss.logging.MDC;

/**
 * Feeds experiments to the {@link RunLoop}, which writes status itself: the SDK would write it only
 * after the action. The SDK supplies the watch, and {@link StepLanes} the threads, because the SDK
 * has one queue for all. Annotations and deletions matter too, and there is no finalizer.
 */
@Singleton
@ControllerConfiguration(
    name = "experiments",
    informer = @Informer(genericFilter = ExperimentReconciler.NoEvents.class))
final class ExperimentReconciler
    implements Reconciler<ResilienceExperiment>, WakeUps.Lifecycle<ResilienceExperiment> {
  private static final Logger LOG = Logger.getLogger(ExperimentReconciler.class);
  private static final Duration LAST_WORDS = Duration.ofSeconds(5);

  /**
   * Timers count elapsed time, so all are set again when the wall clock jumps by more than this.
   */
  private static final Duration CLOCK_JUMP = Duration.ofSeconds(2);

  private final WakeUps<ResilienceExperiment> wakeUps = new WakeUps<>(this);
  private final StepLanes lanes = new StepLanes(this::takeStep);
  private final ScheduledExecutorService housekeeper =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("housekeeper").daemon().factory());
  private final LiveCluster cluster;
  private final RunLoop loop;
  private final LastResults results;
  private volatile Supplier<Stream<ResilienceExperiment>> cached = Stream::empty;
  private volatile boolean steppedDown;
  private long clockOffset = clockOffset();

  ExperimentReconciler(
      KubernetesClient client,
      BackgroundClient background,
      Settings settings,
      FaultKinds faults,
      Measurement.Factory probes,
      LastResults results,
      @All List<RunListener> listeners) {
    this.results = results;
    cluster =
        new LiveCluster(
            client,
            background,
            settings.namespace(),
            settings.watchNamespace(),
            (experiment, urgency) -> lanes.ask(experiment.getMetadata().getUid(), urgency),
            this::contentsChanged,
            this::switchChanged);
    loop =
        new RunLoop(
            new Stepper(
                new Decider(Guards.all()),
                settings.limits().ceilings(),
                cluster,
                faults,
                probes,
                InstantSource.system(),
                ExperimentReconciler::report),
            listeners);
  }

  @Override
  public List<EventSource<?, ResilienceExperiment>> prepareEventSources(
      EventSourceContext<ResilienceExperiment> context) {
    cached = context.getPrimaryCache()::list;
    return List.of(wakeUps);
  }

  /**
   * Only the leader gets here. Its first step must know the claims of all its predecessor's runs.
   */
  @Override
  public void started() {
    cached.get().filter(experiment -> !experiment.isMarkedForDeletion()).forEach(loop::seen);
    results.fill(cached.get());
    cluster.start();
    var _ = housekeeper.scheduleWithFixedDelay(this::tidy, 0, 1, TimeUnit.SECONDS);
  }

  @Override
  public void seen(ResilienceExperiment experiment) {
    loop.seen(experiment);
    results.seen(experiment);
    if (cluster.isReady()) {
      loop.wake(experiment.getMetadata().getUid());
    }
  }

  @Override
  public void deleted(ResilienceExperiment experiment) {
    loop.deleted(experiment);
    results.deleted(experiment);
    String uid = experiment.getMetadata().getUid();
    lanes.setTimer(uid, null, () -> {});
    loop.wake(uid);
  }

  @Override
  public UpdateControl<ResilienceExperiment> reconcile(
      ResilienceExperiment experiment, Context<ResilienceExperiment> context) {
    return UpdateControl.noUpdate();
  }

  private void takeStep(String uid) {
    ResilienceExperiment experiment = loop.find(uid).orElse(null);
    if (experiment == null || steppedDown) {
      return;
    }
    Instant wakeAt = cluster.isReady() ? step(experiment).wakeAt() : null;
    lanes.setTimer(
        uid, wakeAt == null ? null : Duration.between(Instant.now(), wakeAt), () -> loop.wake(uid));
  }

  /** Withdraws every fault, and then spends a few seconds on recording that. */
  void stepDown(@Observes SteppingDown event) {
    Thread recording =
        Thread.ofVirtual()
            .start(
                () -> {
                  for (List<ResilienceExperiment> runs = loop.close();
                      !runs.isEmpty();
                      LockSupport.parkNanos(Duration.ofMillis(50).toNanos())) {
                    runs =
                        runs.stream()
                            .filter(
                                run ->
                                    ExperimentStatus.of(step(run).experiment()).activeRun() != null)
                            .toList();
                  }
                });
    try {
      if (!recording.join(LAST_WORDS)) {
        LOG.warn(
            "Not every run could be closed; leases end their faults, and the next leader gives the"
                + " verdicts");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    steppedDown = true;
  }

  private RunLoop.Step step(ResilienceExperiment experiment) {
    MDC.put("namespace", experiment.getMetadata().getNamespace());
    MDC.put("experiment", experiment.getMetadata().getName());
    Optional.ofNullable(ExperimentStatus.of(experiment).activeRun())
        .ifPresent(run -> MDC.put("runId", run.id()));
    try {
      return loop.step(experiment);
    } finally {
      Stream.of("namespace", "experiment", "runId").forEach(MDC::remove);
    }
  }

  private void contentsChanged(String namespace) {
    loop.contentsChanged(namespace);
  }

  private void switchChanged(Optional<String> namespace) {
    loop.switchChanged(namespace);
  }

  private void tidy() {
    try {
      loop.sweep();
      cluster.tidy();
      long offset = clockOffset();
      if (Math.abs(offset - clockOffset) > CLOCK_JUMP.toMillis()) {
        clockOffset = offset;
        loop.switchChanged(Optional.empty());
      }
    } catch (RuntimeException e) {
      report(e);
    }
  }

  private static long clockOffset() {
    return System.currentTimeMillis() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  private static void report(RuntimeException problem) {
    if (!(problem instanceof KubernetesClientException refusal)) {
      LOG.error("A step failed, and will be taken again", problem);
    } else if (refusal.getCode() == HttpURLConnection.HTTP_CONFLICT
        || refusal.getCode() == HttpURLConnection.HTTP_NOT_FOUND) {
      LOG.debugf("A step was overtaken: %s", ApiErrors.describe(refusal));
    } else {
      LOG.warnf("The API server did not take a request: %s", ApiErrors.describe(refusal));
    }
  }

  /**
   * Keeps experiments out of the SDK's queue. {@link WakeUps} is told of every change all the same.
   */
  public static final class NoEvents implements GenericFilter<ResilienceExperiment> {
    @Override
    public boolean accept(ResilienceExperiment experiment) {
      return false;
    }
  }
}
