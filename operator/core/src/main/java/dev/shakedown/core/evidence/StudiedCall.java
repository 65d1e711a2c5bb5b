package dev.shakedown.core.evidence;

import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.core.kube.model.Ref;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one call that a workload was seen to make.
 *
 * @param waited how long it waited for a reply without giving up
 * @param callerGivesUpAfter how soon its own callers hung up on it
 * @param passesFailureOn whether the workload fails its own requests when the call fails
 */
public record StudiedCall(
    Dependency dependency,
    @Nullable Duration waited,
    @Nullable Duration callerGivesUpAfter,
    boolean passesFailureOn,
    Map<Symptom, Sign> symptoms) {

  /** What went wrong while the call was forced to fail, or afterwards. */
  public enum Symptom {
    FAILS_WHEN_SLOW,
    FAILS_WHEN_DOWN,
    LIVENESS_FAILS,
    READINESS_FAILS,
    NEVER_RECONNECTS
  }

  /**
   * Where a symptom showed.
   *
   * @param what a clause with the figures, such as "the probes lost 4 of 9 requests"
   */
  public record Sign(String experiment, String pod, String what) {
    @Override
    public String toString() {
      return "%s (experiment %s)".formatted(what, experiment);
    }
  }

  public Optional<Sign> sign(Symptom symptom) {
    return Optional.ofNullable(symptoms.get(symptom));
  }

  /** A clause on what happened without it. */
  public String describeOutage() {
    return sign(Symptom.FAILS_WHEN_DOWN)
        .map(Sign::toString)
        .orElse("the requests that use it failed");
  }

  public boolean isFrom(Ref workload) {
    ResourceRef from = dependency.from();
    return from.name().equals(workload.name())
        && from.kind().equals(workload.kind())
        && workload.namespace().equals(from.namespace());
  }

  /** Whether the probed requests were seen to use it. */
  public boolean isUsed() {
    return dependency.need() == Dependency.Need.Hard || dependency.need() == Dependency.Need.Soft;
  }

  /** {@code db:5432}, with the namespace if it is another. */
  public String peer() {
    ResourceRef to = dependency.to();
    boolean nearby = to.namespace() == null || to.namespace().equals(dependency.from().namespace());
    return (nearby ? "" : to.namespace() + "/") + to.name() + ":" + dependency.port();
  }
}
