package dev.shakedown.core.audit.checks.dependency;

import static dev.shakedown.api.audit.Severity.Medium;

import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.evidence.StudiedCall;
import dev.shakedown.core.evidence.StudiedCall.Symptom;
import java.util.Optional;

/** A readiness probe fails with a dependency. */
public final class FailsReadiness implements CallRule {
  @Override
  public Check check() {
    return new Check(
        "dependency/fails-readiness",
        "A readiness probe fails with a dependency",
        "While one call was forced to fail, the request of the readiness probe failed too, or the"
            + " pod turned unready.",
        "Probes that are not HTTP or that no Service leads to, unless the pod turned unready during"
            + " the run.",
        "Leave what all pods share out of the readiness probe, and fail only the requests that need"
            + " it.");
  }

  @Override
  public Optional<String> evidence(StudiedCall call, Workload caller) {
    return call.sign(Symptom.READINESS_FAILS)
        .map(sign -> "Its readiness depends on %s: without that, %s.".formatted(call.peer(), sign));
  }

  @Override
  public DraftFinding draft() {
    return DraftFinding.defect(Medium)
        .scenario("The dependency is down.")
        .impact(
            "Every pod leaves its Service at once, so requests that do not need the dependency fail"
                + " too.");
  }
}
