package dev.shakedown.core.campaign.verify;

import dev.shakedown.api.Names;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentSpecBuilder;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.PodKillSpec;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.text.Digests;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import java.util.Locale;

/** The shape of the experiments that an audit writes. */
final class WrittenExperiments {

  private static final int LONGEST_STEM = 56;

  private WrittenExperiments() {}

  /** Short enough for a label value, and with a digest because names with dashes can collide. */
  static String name(ObjectMeta audit, Ref workload, Verify.Fault fault) {
    var stem = (workload.name() + "-" + fault).toLowerCase(Locale.ROOT).replace('.', '-');
    return stem.substring(0, Math.min(stem.length(), LONGEST_STEM))
        + "-"
        + Digests.of(audit.getName(), workload.kind(), workload.name(), fault).substring(0, 6);
  }

  /**
   * None of the audit's labels or annotations is copied: a GitOps tool would take the copy for its
   * own.
   */
  static ResilienceExperiment create(
      ObjectMeta audit, Verify verify, Ref workload, Verify.Fault fault, RunRequest request) {
    var experiment = new ResilienceExperiment();
    experiment.setMetadata(
        new ObjectMetaBuilder()
            .withName(name(audit, workload, fault))
            .withNamespace(audit.getNamespace())
            .addToLabels(Names.WRITTEN_BY_AUDIT_LABEL, "true")
            .addToAnnotations(Names.RUN_ANNOTATION, request.toString())
            .addToOwnerReferences(
                new OwnerReferenceBuilder()
                    .withApiVersion(HasMetadata.getApiVersion(ReliabilityAudit.class))
                    .withKind(HasMetadata.getKind(ReliabilityAudit.class))
                    .withName(audit.getName())
                    .withUid(audit.getUid())
                    .withController(true)
                    .build())
            .build());
    experiment.setSpec(spec(verify, workload, fault));
    return experiment;
  }

  /**
   * Asks an existing experiment for another run. Its spec is set back, so that the run tests what
   * the audit means.
   */
  static ResilienceExperiment rerun(
      ResilienceExperiment existing,
      Verify verify,
      Ref workload,
      Verify.Fault fault,
      RunRequest request) {
    var experiment = new ResilienceExperiment();
    experiment.setMetadata(
        new ObjectMetaBuilder(existing.getMetadata())
            .addToAnnotations(Names.RUN_ANNOTATION, request.toString())
            .build());
    experiment.setSpec(spec(verify, workload, fault));
    return experiment;
  }

  /** Whether it still has the target and the fault that it was written with. */
  static boolean isUnedited(ResilienceExperiment experiment, Ref workload, Verify.Fault fault) {
    var spec = experiment.getSpec();
    return spec != null
        && spec.target().equals(Target.of(workload.kind(), workload.name()))
        && spec.fault().equals(fault(fault))
        && !spec.dryRun();
  }

  private static ExperimentSpec spec(Verify verify, Ref workload, Verify.Fault fault) {
    return ExperimentSpecBuilder.builder()
        .target(Target.of(workload.kind(), workload.name()))
        .fault(fault(fault))
        .baseline(verify.baseline())
        .duration(verify.duration())
        .build();
  }

  private static FaultSpec fault(Verify.Fault fault) {
    return switch (fault) {
      case podKill -> FaultSpecBuilder.builder().podKill(PodKillSpec.DEFAULTS).build();
      default ->
          throw new IllegalArgumentException("verify cannot write a " + fault + " experiment.");
    };
  }
}
