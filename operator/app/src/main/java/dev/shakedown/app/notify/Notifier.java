package dev.shakedown.app.notify;

import dev.shakedown.api.Names;
import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.app.Leading;
import dev.shakedown.app.Settings;
import dev.shakedown.app.SteppingDown;
import dev.shakedown.app.cluster.BackgroundClient;
import dev.shakedown.app.run.RunListener;
import dev.shakedown.app.telemetry.RunEvents;
import dev.shakedown.core.notify.Notice;
import dev.shakedown.core.notify.Notice.Subject;
import dev.shakedown.core.notify.Recipient;
import dev.shakedown.core.notify.RunNotices;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.ObserverMethod;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/**
 * Hears of runs and audits, and hands them to the {@link Dispatcher}. With no destination it does
 * nothing.
 */
@Singleton
public final class Notifier implements RunListener {
  private static final Duration LAST_WORDS = Duration.ofSeconds(3);

  private final @Nullable Dispatcher dispatcher;

  /** The last finished run that was handed on, by its experiment's UID. */
  private final Map<String, String> lastRuns = new ConcurrentHashMap<>();

  /** An audit's annotation also holds for the experiments that it writes. By namespace and name. */
  private final Map<String, String> auditChoices = new ConcurrentHashMap<>();

  Notifier(
      @ConfigProperty(name = "notifications") Optional<String> helmValue,
      BackgroundClient background,
      Settings settings,
      RunEvents events,
      MeterRegistry registry) {
    KubernetesClient client = background.get();
    dispatcher =
        helmValue
            .map(
                json ->
                    List.of(client.getKubernetesSerialization().unmarshal(json, Recipient[].class)))
            .map(all -> new Dispatcher(all, new LiveNotifyApi(client, settings, events), registry))
            .orElse(null);
  }

  void start(@Observes Leading event) {
    if (dispatcher != null) {
      dispatcher.start();
    }
  }

  /** Last, so that every fault is withdrawn first. */
  void stop(@Observes @Priority(ObserverMethod.DEFAULT_PRIORITY + 1) SteppingDown event) {
    try {
      if (dispatcher != null) {
        dispatcher.stop(LAST_WORDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void stepped(ExperimentStatus before, ResilienceExperiment experiment) {
    var history = ExperimentStatus.of(experiment).history();
    if (dispatcher == null || history.isEmpty()) {
      return;
    }
    var run = history.getFirst();
    boolean heard = run.id().equals(lastRuns.put(experiment.getMetadata().getUid(), run.id()));
    if (!heard && run.finishedAt().isAfter(Instant.now().minus(Notice.LIFETIME))) {
      for (Notice notice : RunNotices.of(before, experiment)) {
        dispatcher.ended(notice, choiceFor(experiment));
      }
    }
  }

  @Override
  public void deleted(ResilienceExperiment experiment) {
    lastRuns.remove(experiment.getMetadata().getUid());
  }

  /** After each look at an audit, with the status that it now has. */
  public void audited(ReliabilityAudit audit, AuditStatus status) {
    if (dispatcher != null) {
      var meta = audit.getMetadata();
      auditChoices.compute(meta.getNamespace() + "/" + meta.getName(), (_, _) -> choiceOf(audit));
      dispatcher.audited(
          Subject.of(audit), Instant.parse(meta.getCreationTimestamp()), status, choiceOf(audit));
    }
  }

  /** The audit is deleted, or its spec is rejected. */
  public void forgetAudit(String namespace, String name) {
    auditChoices.remove(namespace + "/" + name);
  }

  private @Nullable String choiceFor(ResilienceExperiment experiment) {
    var meta = experiment.getMetadata();
    String own = choiceOf(experiment);
    return own != null
        ? own
        : meta.getOwnerReferences().stream()
            .filter(owner -> owner.getKind().equals(HasMetadata.getKind(ReliabilityAudit.class)))
            .findFirst()
            .map(owner -> auditChoices.get(meta.getNamespace() + "/" + owner.getName()))
            .orElse(null);
  }

  private static @Nullable String choiceOf(HasMetadata resource) {
    return resource.getMetadata().getAnnotations().get(Names.NOTIFY_ANNOTATION);
  }
}
