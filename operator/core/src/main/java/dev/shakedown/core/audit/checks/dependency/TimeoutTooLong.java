package dev.shakedown.core.audit.checks.dependency;

import static dev.shakedown.api.audit.Severity.Medium;

import dev.shakedown.api.Durations;
import dev.shakedown.api.audit.Dependency;
import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.evidence.StudiedCall;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A call's timeout is longer than the caller's own callers wait. */
public final class TimeoutTooLong implements CallRule {
  /** Each of the two times is measured to within a tenth. */
  private static final double MARGIN = 1.2;

  @Override
  public Check check() {
    return new Check(
        "dependency/timeout-too-long",
        "A call's timeout is longer than its caller's own callers wait",
        "The timeout of a call that the probed requests use is over a fifth longer than that of"
            + " every call to the workload, or than the time after which its callers hung up. Needs"
            + " latency in verify.faults.",
        "Workloads that only the probes call, and those with a caller that waits long enough.",
        "Shorten the timeout, so that the workload can fail or fall back while its caller still"
            + " listens.");
  }

  @Override
  public Optional<String> evidence(StudiedCall call, Workload caller) {
    String timeout = call.dependency().timeout();
    if (timeout == null || !call.isUsed()) {
      return Optional.empty();
    }
    Predicate<Duration> sooner =
        wait -> Durations.parse(timeout).toMillis() > MARGIN * wait.toMillis();
    String own = "Its call to %s has a timeout of %s, but ".formatted(call.peer(), timeout);
    List<Dependency> above = CallRule.callsTo(caller).map(StudiedCall::dependency).toList();
    if (!above.isEmpty()
        && above.stream()
            .allMatch(it -> it.timeout() != null && sooner.test(Durations.parse(it.timeout())))) {
      return Optional.of(
          own
              + Wording.listed(
                  above.stream()
                      .map(
                          it ->
                              "%s gives up on it after %s"
                                  .formatted(it.from().name(), it.timeout()))
                      .toList())
              + ".");
    }
    return Optional.ofNullable(call.callerGivesUpAfter())
        .filter(sooner)
        .map(wait -> own + "its callers hung up after %s.".formatted(Durations.format(wait)));
  }

  @Override
  public DraftFinding draft() {
    return DraftFinding.defect(Medium)
        .scenario("The dependency turns slow.")
        .impact(
            "The workload works on requests that nobody waits for, and its fallback or error comes"
                + " too late.");
  }
}
