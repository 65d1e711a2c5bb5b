package dev.shakedown.core.campaign.dependency;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.core.campaign.dependency.EdgeFacts.Sighting;
import dev.shakedown.core.run.limit.VictimPicker;
import java.time.Duration;
import java.util.Optional;

/**
 * Finds a pool that stays broken after a reset although the probes do not show it, because a
 * fallback or a retry on another pod answers them.
 */
record Reconnection(EdgeStudy study) {
  static final Duration PATIENCE = Duration.ofSeconds(10);

  private static final int FEWEST_REQUESTS = 3;

  /** Whether a pod whose requests use the call lost its connections and did not dial again. */
  boolean inDoubt() {
    boolean podGone =
        study.tries(EdgeStage.RECONNECT).stream()
            .anyMatch(it -> VictimPicker.NO_VICTIMS.equals(it.run().reason()));
    return !podGone
        && study
            .answer(EdgeStage.SLOW)
            .filter(slow -> slow.timing().requestsWaiting() > 0)
            .isPresent()
        && study
            .answer(EdgeStage.RESET)
            .filter(reset -> reset.proven() && !reset.restarted())
            .filter(reset -> reset.timing().requests() > 0 && reset.timing().calls() == 0)
            .isPresent();
  }

  Optional<Sighting> missing() {
    return study
        .answer(EdgeStage.RECONNECT)
        .filter(watched -> watched.proven() && watched.requestPackets() >= FEWEST_REQUESTS)
        .filter(watched -> watched.run().calls().stream().noneMatch(this::isThePeer))
        .map(
            watched ->
                new Sighting(
                    EdgeStage.RECONNECT.key(),
                    watched.victim(),
                    "after a reset it served requests for another %s, and never connected again"
                        .formatted(Durations.format(PATIENCE))));
  }

  private boolean isThePeer(Call seen) {
    Call call = study.call();
    return seen.name().equals(call.name()) && seen.port() == call.port();
  }
}
