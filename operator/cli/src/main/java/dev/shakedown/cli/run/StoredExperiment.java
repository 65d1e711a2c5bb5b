package dev.shakedown.cli.run;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.cli.Connection;
import dev.shakedown.cli.input.Manifest;
import dev.shakedown.core.run.state.Reasons;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FieldValidateable.Validation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An experiment of a file, and its copy in the cluster. */
final class StoredExperiment {

  private static final Duration POLL = Duration.ofMillis(500);

  private final KubernetesClient client;
  private final Manifest manifest;
  private final String namespace;
  private final @Nullable String after;

  StoredExperiment(KubernetesClient client, Manifest manifest, String namespace) {
    this.client = client;
    this.manifest = manifest;
    this.namespace = namespace;
    var resource = manifest.as(GenericKubernetesResource.class);
    boolean dryRun = Boolean.TRUE.equals(resource.<Object>get("spec", "dryRun"));
    this.after =
        !dryRun && resource.<Object>get("spec", "after", "experiment") instanceof String name
            ? name
            : null;
  }

  Manifest manifest() {
    return manifest;
  }

  String namespace() {
    return namespace;
  }

  /** Whether the operator starts it when that one passes. A dry run waits for none. */
  boolean follows(StoredExperiment other) {
    return namespace.equals(other.namespace) && other.name().equals(after);
  }

  String name() {
    return manifest.name();
  }

  Resource<ResilienceExperiment> resource() {
    return client.resources(ResilienceExperiment.class).inNamespace(namespace).withName(name());
  }

  void validate() {
    send("validate", true);
  }

  /** With {@code token} as its run annotation, if there is one. */
  void apply(@Nullable String token) {
    send(token, false);
  }

  /**
   * Whether that run still holds its namespace back. One that was cut short first gets
   * recovery.within, since its killed pod may be on its way back.
   */
  boolean staysUnrecovered(Run run) throws InterruptedException {
    for (var started = Instant.now(); ; Thread.sleep(POLL)) {
      var experiment = resource().get();
      var left = experiment == null ? null : ExperimentStatus.of(experiment).unrecovered();
      if (experiment == null || left == null || !left.run().equals(run.id())) {
        return false;
      }
      if (Reasons.NO_RECOVERY.equals(run.reason())
          || Instant.now().isAfter(started.plus(experiment.getSpec().recoveryLimit()))) {
        return true;
      }
    }
  }

  /** Sent as it was written, so that the API server names a field that is misspelt. */
  private void send(@Nullable String token, boolean dryRun) {
    var resource = manifest.as(GenericKubernetesResource.class);
    var metadata =
        new ObjectMetaBuilder()
            .withName(manifest.name())
            .withNamespace(namespace)
            .withLabels(resource.getMetadata().getLabels())
            .withAnnotations(resource.getMetadata().getAnnotations());
    resource.setMetadata(
        (token != null ? metadata.addToAnnotations(Names.RUN_ANNOTATION, token) : metadata)
            .build());
    resource.getAdditionalProperties().remove("status");
    try {
      client
          .genericKubernetesResources(
              ResourceDefinitionContext.fromResourceType(ResilienceExperiment.class))
          .inNamespace(namespace)
          .resource(resource)
          .dryRun(dryRun)
          .fieldValidation(Validation.STRICT)
          .fieldManager("shakedown")
          .forceConflicts()
          .serverSideApply();
    } catch (KubernetesClientException e) {
      if (e.getCode() <= 0) {
        throw e;
      }
      boolean noCrd =
          e.getCode() == HttpURLConnection.HTTP_NOT_FOUND
              && (e.getStatus() == null
                  || e.getStatus().getDetails() == null
                  || e.getStatus().getDetails().getName() == null);
      throw manifest.problem(
          "",
          noCrd
              ? "the cluster has no ResilienceExperiments; install Shakedown first"
              : Connection.describe(e));
    }
  }
}
