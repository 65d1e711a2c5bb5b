package dev.shakedown.core.audit.checks.dependency;

import static dev.shakedown.api.audit.Severity.Medium;

import dev.shakedown.api.Durations;
import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.evidence.StudiedCall;
import java.util.Optional;

/** A call has no timeout. */
public final class NoTimeout implements CallRule {
  @Override
  public Check check() {
    return new Check(
        "dependency/no-timeout",
        "A call has no timeout",
        "With replies held back for 10 s, a call that the probed requests use waited all that time."
            + " Needs latency in verify.faults.",
        "Background calls, which may be watches or long polls.",
        "Give the call a timeout, shorter than the time for which its own callers wait.");
  }

  @Override
  public Optional<String> evidence(StudiedCall call, Workload caller) {
    return Optional.ofNullable(call.waited())
        .filter(_ -> call.isUsed() && call.dependency().timeout() == null)
        .map(
            waited ->
                "Its call to %s waited %s for a reply, and did not give up."
                    .formatted(call.peer(), Durations.format(waited)));
  }

  @Override
  public DraftFinding draft() {
    return DraftFinding.defect(Medium)
        .scenario("The dependency hangs, or its packets are lost.")
        .impact("Requests pile up in the caller, each holding a thread or a connection.");
  }
}
