package dev.shakedown.core.campaign.verify;

import dev.shakedown.api.experiment.Call;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentSpecBuilder;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.PodKillSpec;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.ProbeBuilder;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.api.experiment.TcpProbe;
import dev.shakedown.core.campaign.dependency.EdgeFacts;
import dev.shakedown.core.campaign.dependency.EdgeStudy;
import dev.shakedown.core.campaign.dependency.StudyStep;
import dev.shakedown.core.campaign.verify.VerifyPlan.Candidate;
import io.fabric8.kubernetes.api.model.IntOrString;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A pod that did not recover from a fault on one of its calls, and is still there. */
record BrokenPod(Candidate workload, Call call, String name) {
  /** The most names that {@code target.avoid} takes. */
  private static final int MOST_AVOIDED = 16;

  /** A StatefulSet's new pod has the old name, so it is told by its age. */
  static Optional<BrokenPod> of(Candidate workload, EdgeStudy edge) {
    EdgeFacts.Sighting seen = edge.facts().neverReconnects();
    Run run = seen == null ? null : edge.runs().get(seen.step());
    if (seen == null || run == null) {
      return Optional.empty();
    }
    return workload.pods().stream()
        .filter(
            pod ->
                pod.ref().name().equals(seen.pod())
                    && pod.created() <= run.startedAt().getEpochSecond())
        .findFirst()
        .map(_ -> new BrokenPod(workload, edge.call(), seen.pod()));
  }

  /** The requests that matter have no steady state while it is there, so the run only connects. */
  StudyStep eviction() {
    List<Probe> connect =
        workload.services().stream()
            .flatMap(
                service ->
                    service.trafficPorts().stream()
                        .filter(port -> port.protocol().equals(Call.TCP))
                        .map(
                            port ->
                                new TcpProbe(
                                    service.name(), new IntOrString(port.number()), null, null)))
            .limit(1)
            .map(tcp -> ProbeBuilder.builder().name("connect").tcp(tcp).build())
            .toList();
    ExperimentSpec spec =
        ExperimentSpecBuilder.builder()
            .target(Target.of(workload.ref().kind(), workload.ref().name()).withPod(name))
            .fault(FaultSpecBuilder.builder().podKill(PodKillSpec.DEFAULTS).build())
            .baseline("1s")
            .duration("2s")
            .probes(connect)
            .build();
    return new StudyStep("replace", spec, false);
  }

  /** Keeps another run off it, whose losses would be blamed on the wrong call. */
  ExperimentSpec spare(ExperimentSpec spec) {
    if (spec.target().pod() != null) {
      return spec;
    }
    return spec.withTarget(
        spec.target()
            .withAvoid(
                Stream.concat(Stream.of(name), spec.target().avoid().stream())
                    .distinct()
                    .limit(MOST_AVOIDED)
                    .toList()));
  }

  String advice() {
    return "Pod %s did not recover from a fault on its call to %s; run: kubectl -n %s delete pod %s"
        .formatted(name, Task.describe(call), workload.ref().namespace(), name);
  }
}
