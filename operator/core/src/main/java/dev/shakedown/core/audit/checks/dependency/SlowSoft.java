package dev.shakedown.core.audit.checks.dependency;

import static dev.shakedown.api.audit.Severity.High;

import dev.shakedown.api.audit.Dependency.Need;
import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.evidence.StudiedCall;
import dev.shakedown.core.evidence.StudiedCall.Symptom;
import java.util.Optional;

/** A Soft dependency takes the service down when it is slow. */
public final class SlowSoft implements CallRule {
  @Override
  public Check check() {
    return new Check(
        "dependency/slow-soft",
        "A Soft dependency takes the service down when it is slow",
        "The probes pass while the dependency refuses connections, and fail while its replies are"
            + " held back. Needs latency and connectionReset in verify.faults.",
        "Hard dependencies, without which the probes fail anyway.",
        "Give the call a timeout well within the request's own, and a limit on how many may wait at"
            + " once.");
  }

  @Override
  public Optional<String> evidence(StudiedCall call, Workload caller) {
    String tolerates = call.dependency().tolerates();
    return call.sign(Symptom.FAILS_WHEN_SLOW)
        .filter(_ -> call.dependency().need() == Need.Soft)
        .map(
            sign ->
                "It does without %s when that is down, but when it was slow %s.%s"
                    .formatted(
                        call.peer(),
                        sign,
                        tolerates == null
                            ? ""
                            : " It tolerates a delay of %s.".formatted(tolerates)));
  }

  @Override
  public DraftFinding draft() {
    return DraftFinding.defect(High)
        .scenario("The dependency is overloaded, and answers late.")
        .impact("Requests fail for the sake of something that they do not need.");
  }
}
