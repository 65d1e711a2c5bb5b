package dev.shakedown.core.audit.checks.dependency;

import static dev.shakedown.api.audit.Severity.High;

import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.evidence.StudiedCall;
import dev.shakedown.core.evidence.StudiedCall.Symptom;
import java.util.Optional;

/** A caller does not reconnect. */
public final class NeverReconnects implements CallRule {
  @Override
  public Check check() {
    return new Check(
        "dependency/never-reconnects",
        "A caller does not reconnect",
        "After a fault on one call was gone, the probes kept failing for as long as the run"
            + " waited.",
        "Callers that are steady again in that time.",
        "Have the pool drop a connection that has failed, and open a new one. Delete the pod that"
            + " is named, if it still fails.");
  }

  @Override
  public Optional<String> evidence(StudiedCall call, Workload caller) {
    return call.sign(Symptom.NEVER_RECONNECTS)
        .map(
            sign ->
                "Pod %s did not recover once %s was back: %s."
                    .formatted(sign.pod(), call.peer(), sign));
  }

  @Override
  public DraftFinding draft() {
    return DraftFinding.defect(High)
        .scenario("The dependency restarts or fails over, or the network drops its connections.")
        .impact("A moment's outage lasts until someone restarts the callers.");
  }
}
