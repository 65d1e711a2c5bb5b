package dev.shakedown.app.audit;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Names;
import dev.shakedown.api.audit.AuditSpec;
import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.app.Settings;
import dev.shakedown.app.cluster.ApiErrors;
import dev.shakedown.app.cluster.BackgroundClient;
import dev.shakedown.app.controller.LastResults;
import dev.shakedown.app.controller.WakeUps;
import dev.shakedown.app.notify.Notifier;
import dev.shakedown.core.audit.status.AuditDecision;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Observes the cluster, lets {@link AuditDecision} decide, writes status, and then the experiments.
 */
@Singleton
@ControllerConfiguration(name = "audits", generationAwareEventProcessing = false)
final class AuditReconciler implements Reconciler<ReliabilityAudit> {
  private static final Logger LOG = Logger.getLogger(AuditReconciler.class);
  private static final Duration AFTER_CONFLICT = Duration.ofMillis(200);

  /** The SDK's own retries give up, and an audit must not. */
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(15);

  /** Bounds how late a jump of the wall clock can make a schedule or an expiry. */
  private static final Duration LONGEST_SLEEP = Duration.ofMinutes(10);

  private final WakeUps<ReliabilityAudit> wakeUps =
      new WakeUps<>(deleted -> forget(ResourceID.fromResource(deleted)));
  private final KubernetesClient client;
  private final String operatorNamespace;
  private final ClusterChanges cluster;
  private final AuditMetrics metrics;
  private final LastResults results;
  private final Notifier notifier;

  AuditReconciler(
      BackgroundClient background,
      Settings settings,
      MeterRegistry registry,
      LastResults results,
      Notifier notifier) {
    this.client = background.get();
    this.operatorNamespace = settings.namespace();
    this.cluster = new ClusterChanges(client, settings.watchNamespace().orElse(null), wakeUps);
    this.notifier = notifier;
    this.metrics = new AuditMetrics(registry);
    this.results = results;
    results.tell(cluster::resultsChanged);
  }

  @Override
  public List<EventSource<?, ReliabilityAudit>> prepareEventSources(
      EventSourceContext<ReliabilityAudit> context) {
    var written =
        InformerEventSourceConfiguration.from(ResilienceExperiment.class, ReliabilityAudit.class)
            .withLabelSelector(Names.WRITTEN_BY_AUDIT_LABEL)
            .withOnUpdateFilter((now, before) -> !milestones(now).equals(milestones(before)))
            .build();
    return List.of(wakeUps, new InformerEventSource<>(written, context));
  }

  @Override
  public UpdateControl<ReliabilityAudit> reconcile(
      ReliabilityAudit audit, Context<ReliabilityAudit> context) {
    var id = ResourceID.fromResource(audit);
    Duration sleep;
    try {
      sleep =
          step(id, audit, context)
              .map(wakeAt -> Duration.between(Instant.now(), wakeAt))
              .orElse(LONGEST_SLEEP);
    } catch (RuntimeException problem) {
      sleep = report(id, problem);
    }
    if (context.getPrimaryCache().get(id).filter(it -> !it.isMarkedForDeletion()).isEmpty()) {
      // It was deleted during this step. A successor of the same name subscribes again when woken.
      forget(id);
      sleep = Duration.ZERO;
    }
    wakeUps.wakeAfter(
        id, Duration.ofMillis(Math.clamp(sleep.toMillis() + 1, 0, LONGEST_SLEEP.toMillis())));
    return UpdateControl.noUpdate();
  }

  /** Returns when time alone will call for the next step. */
  private Optional<Instant> step(
      ResourceID id, ReliabilityAudit audit, Context<ReliabilityAudit> context) {
    var now = Instant.now();
    var rejection = AuditDecision.rejection(audit, operatorNamespace, now);
    if (rejection.isPresent()) {
      forget(id);
      persist(audit, rejection.get(), context);
      return Optional.empty();
    }
    boolean everyNamespace = AuditSpec.of(audit).namespaceSelector() != null;
    var inventory = cluster.observe(id, everyNamespace);
    var others = results.in(everyNamespace ? Optional.empty() : id.getNamespace());
    if (inventory.isEmpty() || others.isEmpty()) {
      var stored = AuditStatus.of(audit);
      metrics.publish(id, stored, requireNonNullElse(stored.lastRunTime(), now));
      return Optional.empty();
    }
    long started = System.nanoTime();
    var owned =
        context
            .getSecondaryResourcesAsStream(ResilienceExperiment.class)
            .filter(experiment -> experiment.hasOwnerReferenceFor(audit))
            .toList();
    var decision =
        AuditDecision.of(audit, inventory.get(), owned, others.get(), now, cluster.memoryOf(id));
    cluster.rest(id, System.nanoTime() - started);
    metrics.publish(id, decision.status(), now);
    persist(audit, decision.status(), context);
    notifier.audited(audit, decision.status());
    act(decision, context);
    return decision.wakeAt();
  }

  private static void persist(
      ReliabilityAudit audit, AuditStatus status, Context<ReliabilityAudit> context) {
    if (!status.equals(audit.getStatus())) {
      var changed = new ReliabilityAudit();
      changed.setMetadata(audit.getMetadata());
      changed.setSpec(audit.getSpec());
      changed.setStatus(status);
      context.resourceOperations().updatePrimaryStatus(changed);
    }
  }

  private void act(AuditDecision decision, Context<ReliabilityAudit> context) {
    decision.obsolete().forEach(experiment -> client.resource(experiment).delete());
    decision
        .toWrite()
        .ifPresent(
            experiment -> {
              // A create, not an apply: an experiment of that name that is not ours must be left
              // alone.
              if (experiment.getMetadata().getResourceVersion() == null) {
                context.resourceOperations().create(experiment);
              } else {
                context.resourceOperations().update(experiment);
              }
            });
  }

  private void forget(ResourceID id) {
    cluster.forget(id);
    metrics.forget(id);
    notifier.forgetAudit(id.getNamespace().orElse(""), id.getName());
  }

  /** A run writes its status every few seconds, and only these parts matter to an audit. */
  private static List<@Nullable Object> milestones(ResilienceExperiment experiment) {
    var status = ExperimentStatus.of(experiment);
    return Arrays.asList(
        experiment.getMetadata().getGeneration(),
        experiment.getMetadata().getAnnotations(),
        status.phase(),
        status.trigger(),
        status.waiting());
  }

  private static Duration report(ResourceID id, RuntimeException problem) {
    var audit = id.getNamespace().orElse("") + "/" + id.getName();
    if (!(problem instanceof KubernetesClientException refusal)) {
      LOG.errorf(problem, "Audit %s failed, and will run again", audit);
    } else if (refusal.getCode() == HttpURLConnection.HTTP_CONFLICT
        && refusal.getStatus() != null
        && "Conflict".equals(refusal.getStatus().getReason())) {
      return AFTER_CONFLICT;
    } else if (refusal.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
      LOG.warnf(
          "The API server did not take a request for audit %s: %s",
          audit, ApiErrors.describe(refusal));
    }
    return AFTER_FAILURE;
  }
}
