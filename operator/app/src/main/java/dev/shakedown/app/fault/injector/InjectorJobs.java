package dev.shakedown.app.fault.injector;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Names;
import dev.shakedown.app.Settings;
import dev.shakedown.app.fault.FaultObjects;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.Launch;
import dev.shakedown.core.fault.injection.ProcessEffect;
import dev.shakedown.core.text.Digests;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Injectors as Jobs in the operator's namespace, made from the chart's PodTemplate.
 *
 * <p>An injector exits with 0 only when its victims are clean, and one that starts again only
 * cleans up. So Kubernetes sees the clean-up through with no operator, and a complete Job confirms
 * it.
 */
@Singleton
final class InjectorJobs {
  /** For an injector that is started again after its own deadline, to clean up. */
  private static final Duration CLEAN_UP_TIME = Duration.ofMinutes(10);

  private static final int KEEP_FINISHED_SECONDS = 60;
  private static final String JOB_NAME = "batch.kubernetes.io/job-name";
  private static final Set<String> HOPELESS =
      Set.of(
          "ImagePullBackOff",
          "InvalidImageName",
          "ErrImageNeverPull",
          "CreateContainerConfigError",
          "CrashLoopBackOff");

  private final KubernetesClient client;
  private final InjectorSettings settings;
  private final String namespace;

  InjectorJobs(KubernetesClient client, InjectorSettings settings, Settings operator) {
    this.client = client;
    this.settings = settings;
    this.namespace = operator.namespace();
  }

  /** What stands in an injector's way, and whether waiting is of no use. */
  record Obstacle(String what, boolean lasting) {}

  boolean enabled() {
    return settings.template().isPresent();
  }

  boolean processFaultsEnabled() {
    return settings.processTemplate().isPresent();
  }

  static String name(String faultId, String node) {
    return "shakedown-injector-%s-%.6s".formatted(faultId, Digests.of(node));
  }

  void create(RunContext context, String node, Launch launch, Effect effect) {
    Optional<String> template =
        effect instanceof ProcessEffect ? settings.processTemplate() : settings.template();
    PodTemplateSpec pod =
        client
            .v1()
            .podTemplates()
            .inNamespace(namespace)
            .withName(template.orElseThrow())
            .require()
            .getTemplate();
    pod.getMetadata().getLabels().putAll(FaultObjects.labels(context));
    pod.getSpec().setNodeName(node);
    List<EnvVar> environment = pod.getSpec().getContainers().getFirst().getEnv();
    launch.environment().forEach((name, value) -> environment.add(new EnvVar(name, value, null)));
    Job job =
        new JobBuilder()
            .withNewMetadata()
            .withName(name(launch.runId(), node))
            .withLabels(FaultObjects.labels(context))
            .addToAnnotations(
                Names.GROUP + "/experiment",
                context.namespace() + "/" + context.experiment().getMetadata().getName())
            .endMetadata()
            .withNewSpec()
            .withActiveDeadlineSeconds(launch.deadline().plus(CLEAN_UP_TIME).toSeconds())
            .withTtlSecondsAfterFinished(KEEP_FINISHED_SECONDS)
            .withTemplate(pod)
            .endSpec()
            .build();
    client.resource(job).inNamespace(namespace).create();
  }

  /** Whether its injector has exited with nothing left. */
  boolean hasSucceeded(String name) {
    Job job = get(name);
    return job != null && succeeded(job);
  }

  boolean exists(String name) {
    return get(name) != null;
  }

  /** Why the injector of this Job has not dialled in. */
  Obstacle obstacle(String name) {
    Job job = get(name);
    if (job == null) {
      return new Obstacle("its Job was deleted", true);
    }
    if (succeeded(job)) {
      return new Obstacle(
          "it could not reach the operator at %s port %d; let it through any NetworkPolicy in namespace %s, and in a mesh set the Helm value injector.bypassMesh"
              .formatted(settings.address(), settings.port(), namespace),
          true);
    }
    if (Boolean.TRUE.equals(job.getSpec().getSuspend())) {
      return new Obstacle(
          "its Job is suspended, as Kueue does; leave namespace %s out of Kueue's managedJobsNamespaceSelector"
              .formatted(namespace),
          false);
    }
    List<Pod> pods =
        client.pods().inNamespace(namespace).withLabel(JOB_NAME, name).list().getItems();
    if (!pods.isEmpty()) {
      return obstacle(pods.getLast());
    }
    return client
        .v1()
        .events()
        .inNamespace(namespace)
        .withFields(
            Map.of("involvedObject.uid", job.getMetadata().getUid(), "reason", "FailedCreate"))
        .list()
        .getItems()
        .stream()
        .findFirst()
        .map(
            event ->
                new Obstacle(
                    "its pod was not admitted (%.500s); the namespace %s must allow it"
                        .formatted(event.getMessage(), namespace),
                    true))
        .orElse(
            new Obstacle(
                "Job %s/%s made no pod; look at its events".formatted(namespace, name), false));
  }

  private Obstacle obstacle(Pod pod) {
    String reason = requireNonNullElse(pod.getStatus().getReason(), pod.getStatus().getPhase());
    if (reason.startsWith("OutOf")) {
      return new Obstacle(
          "the node is full (%s: %.300s); make room there, or lower the Helm value injector.resources.requests"
              .formatted(reason, pod.getStatus().getMessage()),
          true);
    }
    String lastWords = "";
    for (ContainerStatus container : pod.getStatus().getContainerStatuses()) {
      if (container.getState() != null && container.getState().getWaiting() != null) {
        reason = requireNonNullElse(container.getState().getWaiting().getReason(), reason);
      }
      var ended =
          container.getLastState() == null ? null : container.getLastState().getTerminated();
      if (ended != null && ended.getMessage() != null) {
        lastWords = " (%.300s)".formatted(ended.getMessage().strip());
      }
    }
    return new Obstacle(
        "pod %s/%s is %s%s; look at its events and log"
            .formatted(namespace, pod.getMetadata().getName(), reason, lastWords),
        HOPELESS.contains(reason));
  }

  /** Has the Job start another pod in place of one that hangs. */
  void replacePod(String name) {
    for (Pod pod :
        client.pods().inNamespace(namespace).withLabel(JOB_NAME, name).list().getItems()) {
      client.resource(pod).withGracePeriod(1).delete();
    }
  }

  void delete(String name) {
    client
        .batch()
        .v1()
        .jobs()
        .inNamespace(namespace)
        .withName(name)
        .withPropagationPolicy(DeletionPropagation.BACKGROUND)
        .delete();
  }

  private @Nullable Job get(String name) {
    return client.batch().v1().jobs().inNamespace(namespace).withName(name).get();
  }

  private static boolean succeeded(Job job) {
    return job.getStatus() != null && requireNonNullElse(job.getStatus().getSucceeded(), 0) > 0;
  }
}
