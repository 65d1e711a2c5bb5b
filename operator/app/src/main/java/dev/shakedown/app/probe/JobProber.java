package dev.shakedown.app.probe;

import dev.shakedown.api.Durations;
import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.JobProbe;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.app.cluster.ApiErrors;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.probe.Sample;
import dev.shakedown.core.probe.Stage;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.JobCondition;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the user's own check as a Job: once for the baseline, once for each window after the fault,
 * and with {@code during} again and again in between.
 */
final class JobProber extends Prober {
  private static final Duration POLL = Duration.ofMillis(500);

  /** A failed check stays this long, for its log. */
  private static final int KEPT_SECONDS = 3_600;

  /** One check speaks for a stage of any length. */
  private static final Duration WHOLE_STAGE = Duration.ofDays(3_650);

  private static final int QUOTED_LINES = 5;
  private static final int QUOTED_CHARACTERS = 400;

  private final JobProbe probe;
  private final KubernetesClient client;
  private final RunContext context;
  private final Consent consent;

  JobProber(
      Sink sink, JobProbe probe, KubernetesClient client, RunContext context, Consent consent) {
    super(sink);
    this.consent = consent;
    this.probe = probe;
    this.client = client;
    this.context = context;
  }

  @Override
  void measure() {
    Entered done = null;
    do {
      Entered stage = entered();
      boolean inFault = stage.stage() == Stage.DURING;
      if ((!inFault || probe.during()) && !stage.equals(done)) {
        Instant started = sink.now();
        Sample sample = check().orElse(null);
        if (sample == null) {
          return;
        }
        sink.record(started, sink.now(), sample);
        sink.log.settle(stage.at(), WHOLE_STAGE);
        // One failure settles the fault's stage, and each would leave a Job behind.
        done = inFault && sample instanceof Sample.Success ? null : stage;
      }
    } while (sleepUntil(sink.now().plus(POLL.dividedBy(5))));
  }

  /** Empty if the probe was closed first. */
  private Optional<Sample> check() {
    Duration limit = Durations.parse(probe.timeout(), JobProbe.DEFAULT_TIMEOUT);
    Instant deadline = sink.now().plus(limit);
    boolean keep = false;
    try {
      var job = client.resource(client.resource(jobFrom(cronJob(), limit)).create());
      try {
        while (sleepUntil(sink.now().plus(POLL))) {
          Job current = job.get();
          JobCondition end = current == null ? null : endOf(current);
          if (current == null
              || (end == null && sink.now().isAfter(deadline))
              || (end != null && "DeadlineExceeded".equals(end.getReason()))) {
            throw new CannotSee(
                "ran a Job from CronJob %s that gave no result within %s"
                    .formatted(probe.fromCronJob(), Durations.format(limit)));
          }
          if (end != null) {
            keep = end.getType().equals("Failed");
            if (keep) {
              sink.log.explain(describeFailure(current));
            }
            return Optional.of(keep ? new Sample.Failure("check failed") : Sample.SUCCESS);
          }
        }
        return Optional.empty();
      } finally {
        if (!keep) {
          job.delete();
        }
      }
    } catch (KubernetesClientException e) {
      throw new CannotSee(
          "could not run CronJob %s (%s)%s"
              .formatted(
                  probe.fromCronJob(),
                  ApiErrors.describe(e),
                  e.getCode() == HttpURLConnection.HTTP_FORBIDDEN
                      ? "; to consent, the namespace's owner can run: "
                          + consent.toRunJobs(context.namespace())
                      : ""));
    }
  }

  /** Names the Job, and quotes the end of its log on one line. */
  private String describeFailure(Job job) {
    String name = job.getMetadata().getName();
    try {
      String log =
          client
              .pods()
              .inNamespace(context.namespace())
              .withLabel("batch.kubernetes.io/controller-uid", job.getMetadata().getUid())
              .list()
              .getItems()
              .stream()
              .max(Comparator.comparing(pod -> pod.getMetadata().getCreationTimestamp()))
              .map(this::endOfLog)
              .orElse("")
              .replaceAll("[\\s\\p{C}]+", " ")
              .strip();
      return log.isEmpty()
          ? "Job %s, with an empty log".formatted(name)
          : "Job %s, whose log ends \"%s\""
              .formatted(name, log.substring(Math.max(0, log.length() - QUOTED_CHARACTERS)));
    } catch (KubernetesClientException e) {
      return "Job %s; for its log, run: kubectl -n %s logs job/%s"
          .formatted(name, context.namespace(), name);
    }
  }

  private String endOfLog(Pod pod) {
    String failed =
        Stream.concat(
                pod.getStatus().getInitContainerStatuses().stream(),
                pod.getStatus().getContainerStatuses().stream())
            .filter(
                status ->
                    status.getState().getTerminated() != null
                        && status.getState().getTerminated().getExitCode() != 0)
            .map(ContainerStatus::getName)
            .findFirst()
            .orElse(pod.getSpec().getContainers().getFirst().getName());
    return client
        .pods()
        .resource(pod)
        .inContainer(failed)
        .limitBytes(1 << 16)
        .tailingLines(QUOTED_LINES)
        .getLog();
  }

  private CronJob cronJob() {
    CronJob cronJob =
        client
            .batch()
            .v1()
            .cronjobs()
            .inNamespace(context.namespace())
            .withName(probe.fromCronJob())
            .get();
    if (cronJob == null) {
      throw new CannotSee(
          "needs CronJob %s, which namespace %s does not have"
              .formatted(probe.fromCronJob(), context.namespace()));
    }
    return cronJob;
  }

  private Job jobFrom(CronJob cronJob, Duration limit) {
    ResilienceExperiment owner = context.experiment();
    return new JobBuilder()
        .withNewMetadata()
        .withNamespace(context.namespace())
        .withGenerateName(probe.fromCronJob() + "-")
        .addToLabels("app.kubernetes.io/managed-by", "shakedown")
        .addToLabels(Names.GROUP + "/check", context.run().id())
        .addNewOwnerReference()
        .withApiVersion(owner.getApiVersion())
        .withKind(owner.getKind())
        .withName(owner.getMetadata().getName())
        .withUid(owner.getMetadata().getUid())
        .endOwnerReference()
        .endMetadata()
        // A retry could turn a failed check into a pass.
        .withNewSpecLike(cronJob.getSpec().getJobTemplate().getSpec())
        .withBackoffLimit(0)
        // A check that was evicted or preempted has found nothing, and is run again.
        .withNewPodFailurePolicy()
        .addNewRule()
        .withAction("Ignore")
        .addNewOnPodCondition()
        .withType("DisruptionTarget")
        .withStatus("True")
        .endOnPodCondition()
        .endRule()
        .endPodFailurePolicy()
        .withPodReplacementPolicy("Failed")
        .withSuspend(false)
        .withActiveDeadlineSeconds(Math.max(1, limit.toSeconds()))
        .withTtlSecondsAfterFinished(KEPT_SECONDS)
        .editTemplate()
        .editSpec()
        .withRestartPolicy("Never")
        .endSpec()
        .endTemplate()
        .endSpec()
        .build();
  }

  private static @Nullable JobCondition endOf(Job job) {
    List<JobCondition> conditions =
        job.getStatus() == null ? List.of() : job.getStatus().getConditions();
    return conditions.stream()
        .filter(
            condition ->
                Set.of("Complete", "Failed").contains(condition.getType())
                    && "True".equals(condition.getStatus()))
        .findFirst()
        .orElse(null);
  }
}
