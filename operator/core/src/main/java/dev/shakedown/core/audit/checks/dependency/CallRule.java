package dev.shakedown.core.audit.checks.dependency;

import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.checks.Rule;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.evidence.StudiedCall;
import dev.shakedown.core.kube.model.KubeObject;
import dev.shakedown.core.text.Wording;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A check on the calls that verify has forced. A workload gets one finding for all of its calls.
 */
interface CallRule extends Rule.OfWorkload {
  int MOST_DESCRIBED = 5;

  /** A sentence with the figures, if the call shows the weakness. */
  Optional<String> evidence(StudiedCall call, Workload caller);

  /** The finding, but for its subject and evidence. */
  DraftFinding draft();

  @Override
  default Optional<DraftFinding> inspect(Workload workload) {
    List<String> found =
        workload.cluster().evidence().callsOf(workload.ref()).stream()
            .flatMap(call -> evidence(call, workload).stream())
            .toList();
    if (found.isEmpty()) {
      return Optional.empty();
    }
    int described = Math.min(found.size(), MOST_DESCRIBED);
    String rest =
        described == found.size()
            ? ""
            : " The same goes for %s."
                .formatted(Wording.count(found.size() - described, "further call"));
    return Optional.of(
        draft()
            .forced()
            .on(workload, workload.field("containers"))
            .evidence(String.join(" ", found.subList(0, described)) + rest));
  }

  /** The calls by which the probed requests were seen to reach a workload. */
  static Stream<StudiedCall> callsTo(Workload workload) {
    Set<ResourceRef> ways =
        Stream.concat(Stream.of(workload.ref()), workload.services().stream().map(KubeObject::ref))
            .map(DraftFinding::resource)
            .collect(Collectors.toSet());
    return workload.cluster().evidence().calls().stream()
        .filter(
            call ->
                call.isUsed()
                    && !call.isFrom(workload.ref())
                    && ways.contains(call.dependency().to()));
  }
}
