package dev.shakedown.core.campaign.dependency;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Dependency.Need;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.api.experiment.Call;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one call. Each {@link Sighting} is absent unless it was seen.
 *
 * @param waited how long the caller waited for a reply without giving up: it has no shorter timeout
 * @param callerGivesUpAfter how soon the caller's own callers hung up on it
 * @param failsWhenSlow the probes failed while replies were held back
 * @param failsWhenDown the probes failed while nothing answered
 * @param neverReconnects requests still failed well after the fault was gone
 * @param reach how the probes were seen to get to the call
 */
@RecordBuilder
public record EdgeFacts(
    Caller caller,
    Dependency dependency,
    @Nullable Duration waited,
    @Nullable Duration callerGivesUpAfter,
    @Nullable Sighting failsWhenSlow,
    @Nullable Sighting failsWhenDown,
    @Nullable Sighting livenessFails,
    @Nullable Sighting readinessFails,
    @Nullable Sighting neverReconnects,
    Reach reach)
    implements EdgeFactsBuilder.With {

  /**
   * Something that one run showed.
   *
   * @param step the key of that run
   * @param what a clause with the figures, such as "probe cart lost 4 of 9 requests"
   */
  public record Sighting(String step, String pod, String what) {}

  /** Whether the need stands by itself, or depends on the calls that lead to the caller. */
  public enum Reach {
    SETTLED,
    /**
     * The victim failed its requests and the probes lost none: a fallback, or another pod,
     * answered.
     */
    MASKED,
    /**
     * The victim calls for each request and does not wait, but the requests may not be the probes'.
     */
    UNAWAITED
  }

  /** Settles each need that depends on other edges. Give it every edge of the namespace. */
  public static List<EdgeFacts> together(List<EdgeFacts> edges) {
    List<EdgeFacts> known = edges;
    for (int depth = 0; depth < edges.size(); depth++) {
      List<EdgeFacts> before = known;
      known = before.stream().map(edge -> edge.settledBy(before)).toList();
      if (known.equals(before)) {
        break;
      }
    }
    return known;
  }

  private EdgeFacts settledBy(List<EdgeFacts> edges) {
    if (reach == Reach.SETTLED) {
      return this;
    }
    Set<Need> above =
        edges.stream()
            .map(EdgeFacts::dependency)
            .filter(this::leadsToCaller)
            .map(Dependency::need)
            .collect(toSet());
    if (above.contains(Need.Hard)) {
      // Nothing above falls back, so it was a retry on another pod that saved the probes.
      return settled(reach == Reach.MASKED ? Need.Hard : Need.Soft);
    }
    if (above.isEmpty() || above.contains(Need.Unknown)) {
      return this;
    }
    return settled(above.contains(Need.Soft) ? Need.Soft : Need.Background);
  }

  private boolean leadsToCaller(Dependency other) {
    ResourceRef to = other.to();
    return Objects.equals(to.namespace(), caller.ref().namespace())
        && (to.kind().equals(Call.SERVICE)
            ? caller.services().contains(to.name())
            : to.equals(caller.ref()));
  }

  private EdgeFacts settled(Need need) {
    String rest =
        requireNonNullElse(dependency.reason(), "")
            .replace(EdgeNeed.DEPENDS_ON_CALLERS, "")
            .strip();
    return withReach(Reach.SETTLED)
        .withDependency(dependency.withNeed(need).withReason(rest.isEmpty() ? null : rest));
  }
}
