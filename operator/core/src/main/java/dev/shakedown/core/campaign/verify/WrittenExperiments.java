package dev.shakedown.core.campaign.verify;

import dev.shakedown.api.Names;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.text.Digests;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The shape of the experiments that an audit writes. */
final class WrittenExperiments {

  private static final int LONGEST_STEM = 56;
  private static final int LONGEST_STEP_STEM = 20;

  private WrittenExperiments() {}

  /** Short enough for a label value, and with a digest because names with dashes can collide. */
  static String name(ObjectMeta audit, Ref workload, Verify.Fault fault) {
    var stem = (workload.name() + "-" + fault).toLowerCase(Locale.ROOT).replace('.', '-');
    return stem.substring(0, Math.min(stem.length(), LONGEST_STEM))
        + "-"
        + Digests.of(audit.getName(), workload.kind(), workload.name(), fault).substring(0, 6);
  }

  /**
   * What the names of a survey's experiments start with, or those of one call's study. The key of a
   * step completes it.
   */
  static String stepPrefix(ObjectMeta audit, Ref workload, String subject, @Nullable Call call) {
    String digest =
        Digests.of(
            audit.getName(),
            workload.kind(),
            workload.name(),
            subject,
            call == null
                ? ""
                : Arrays.asList(call.kind(), call.namespace(), call.name(), call.port()));
    return "%s%s-%s-"
        .formatted(
            stem(workload.name()),
            call == null ? "" : "-" + stem(call.name()),
            digest.substring(0, 8));
  }

  private static String stem(String name) {
    String plain = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "-");
    return plain.substring(0, Math.min(plain.length(), LONGEST_STEP_STEM));
  }

  /**
   * The experiment that asks for a run. An existing one has its spec set back, so that the run
   * tests what the audit means.
   */
  static ResilienceExperiment write(
      ObjectMeta audit, Task task, Task.Due due, Optional<Instant> lastStart) {
    ResilienceExperiment existing = task.experiment();
    var meta =
        (existing == null
                ? metadata(audit, due.name())
                : new ObjectMetaBuilder(existing.getMetadata()))
            .addToAnnotations(Names.RUN_ANNOTATION, due.request().toString())
            .removeFromAnnotations(Names.START_BY_ANNOTATION);
    if (task.round() == Task.Round.REPLACEMENTS) {
      meta.addToAnnotations(Names.REPLACES_ANNOTATION, due.spec().target().pod());
    }
    lastStart.ifPresent(time -> meta.addToAnnotations(Names.START_BY_ANNOTATION, time.toString()));
    var experiment = new ResilienceExperiment();
    experiment.setMetadata(meta.build());
    experiment.setSpec(due.spec());
    return experiment;
  }

  /**
   * None of the audit's labels or annotations is copied: a GitOps tool would take the copy for its
   * own.
   */
  private static ObjectMetaBuilder metadata(ObjectMeta audit, String name) {
    return new ObjectMetaBuilder()
        .withName(name)
        .withNamespace(audit.getNamespace())
        .addToLabels(Names.WRITTEN_BY_AUDIT_LABEL, "true")
        .addToOwnerReferences(
            new OwnerReferenceBuilder()
                .withApiVersion(HasMetadata.getApiVersion(ReliabilityAudit.class))
                .withKind(HasMetadata.getKind(ReliabilityAudit.class))
                .withName(audit.getName())
                .withUid(audit.getUid())
                .withController(true)
                .build());
  }
}
