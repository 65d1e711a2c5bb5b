package dev.shakedown.core.audit.checks.dependency;

import static dev.shakedown.api.audit.Severity.High;

import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.evidence.StudiedCall;
import dev.shakedown.core.evidence.StudiedCall.Symptom;
import java.util.Optional;

/** A liveness probe fails with a dependency. */
public final class FailsLiveness implements CallRule {
  @Override
  public Check check() {
    return new Check(
            "dependency/fails-liveness",
            "A liveness probe fails with a dependency",
            "While one call was forced to fail, the request of the liveness probe failed too, or"
                + " the container restarted.",
            "Probes that are not HTTP or that no Service leads to, unless the container restarted"
                + " during the run.",
            "Let the liveness probe ask only whether the process itself is stuck.")
        .explaining("probe/liveness-like-readiness");
  }

  @Override
  public Optional<String> evidence(StudiedCall call, Workload caller) {
    return call.sign(Symptom.LIVENESS_FAILS)
        .map(sign -> "Its liveness depends on %s: without that, %s.".formatted(call.peer(), sign));
  }

  @Override
  public DraftFinding draft() {
    return DraftFinding.defect(High)
        .scenario("The dependency is down for a minute.")
        .impact(
            "Every pod is restarted, which mends nothing, and is still backing off when the"
                + " dependency returns.");
  }
}
