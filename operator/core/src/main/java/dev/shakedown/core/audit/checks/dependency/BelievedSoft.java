package dev.shakedown.core.audit.checks.dependency;

import static dev.shakedown.api.audit.Severity.High;

import dev.shakedown.api.audit.Dependency.Need;
import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.evidence.StudiedCall;
import java.util.Optional;

/** A dependency that is believed to be optional is Hard. */
public final class BelievedSoft implements CallRule {
  @Override
  public Check check() {
    return new Check(
        "dependency/believed-soft",
        "A dependency that is believed to be optional is Hard",
        "verify.dependencies calls it Soft or Background, and the probes failed without it.",
        "Hard dependencies of which the team said nothing, or said Hard.",
        "Answer without it when the call fails, or correct verify.dependencies.");
  }

  @Override
  public Optional<String> evidence(StudiedCall call, Workload caller) {
    Need believed = call.dependency().believed();
    if (call.dependency().need() != Need.Hard
        || (believed != Need.Soft && believed != Need.Background)) {
      return Optional.empty();
    }
    return Optional.of(
        "Its call to %s is believed to be %s, but is Hard: without it, %s."
            .formatted(call.peer(), believed, call.describeOutage()));
  }

  @Override
  public DraftFinding draft() {
    return DraftFinding.defect(High)
        .scenario("The dependency goes down, and is not treated as urgent.")
        .impact("The requests that matter fail with it.");
  }
}
