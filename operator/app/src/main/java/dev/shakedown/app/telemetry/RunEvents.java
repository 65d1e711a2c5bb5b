package dev.shakedown.app.telemetry;

import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.app.cluster.BackgroundClient;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.ObjectReferenceBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * Writes Kubernetes Events in the background. They are a courtesy, so a run never waits for one.
 */
@Singleton
public final class RunEvents {
  private static final Logger LOG = Logger.getLogger(RunEvents.class);
  private static final int BACKLOG = 1_000;

  private final KubernetesClient client;
  private final ExecutorService writer =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(BACKLOG),
          Thread.ofVirtual().name("events").factory(),
          new ThreadPoolExecutor.DiscardOldestPolicy());

  RunEvents(BackgroundClient client) {
    this.client = client.get();
  }

  void post(ResilienceExperiment experiment, boolean warning, String reason, String message) {
    ObjectMeta metadata = experiment.getMetadata();
    var about =
        new ObjectReferenceBuilder()
            .withApiVersion(experiment.getApiVersion())
            .withKind(experiment.getKind())
            .withNamespace(metadata.getNamespace())
            .withName(metadata.getName())
            .withUid(metadata.getUid());
    post(about.build(), warning, reason, message);
  }

  public void post(ObjectReference about, boolean warning, String reason, String message) {
    String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    var event =
        new EventBuilder()
            .withNewMetadata()
            .withNamespace(about.getNamespace())
            .withName("shakedown." + UUID.randomUUID())
            .endMetadata()
            .withInvolvedObject(about)
            .withNewSource()
            .withComponent("shakedown")
            .endSource()
            .withType(warning ? "Warning" : "Normal")
            .withReason(reason)
            .withMessage(message)
            .withCount(1)
            .withFirstTimestamp(now)
            .withLastTimestamp(now)
            .build();
    writer.execute(
        () -> {
          try {
            client.resource(event).create();
          } catch (KubernetesClientException e) {
            LOG.debugf("An Event was not written: %s", e.getMessage());
          }
        });
  }
}
