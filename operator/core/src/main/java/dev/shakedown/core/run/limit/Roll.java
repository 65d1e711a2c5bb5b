package dev.shakedown.core.run.limit;

import dev.shakedown.api.Durations;
import dev.shakedown.api.Selector;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.kube.ControllerState;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Paces a fault that evicts its victims one at a time.
 *
 * @param before the target as it was just before the first eviction
 * @param asked the target's own selector
 * @param patience how long the next eviction may be held up after the last
 */
public record Roll(
    TargetPods before,
    Selector asked,
    List<PodState> victims,
    RunLimits limits,
    Duration patience) {

  /** What to do next. */
  public sealed interface Move {
    /** Evict this pod now. */
    record Evict(PodState pod) implements Move {}

    /** Look again later. */
    record Pause() implements Move {}

    /** The roll cannot go on. */
    record Stop(Ending ending) implements Move {}
  }

  /**
   * Decides whether the next pod may go.
   *
   * @param last the pod that was evicted last
   * @param waited the time since then
   * @param sinceGone the time since that pod was seen to be gone
   */
  public Move next(NamespaceContents view, PodState last, Duration waited, Duration sinceGone) {
    List<PodState> waiting =
        victims.subList(victims.indexOf(last) + 1, victims.size()).stream()
            .map(victim -> view.pods().get(victim.uid()))
            .filter(pod -> pod != null && pod.alive())
            .toList();
    if (waiting.isEmpty() || view.unreadable() != null) {
      return new Move.Pause();
    }
    TargetPods target = before.in(view);
    PodState next = waiting.getFirst();
    Optional<String> missing = podsMissing(target);
    if (missing.isPresent()) {
      return waited.compareTo(patience) <= 0
          ? new Move.Pause()
          : new Move.Stop(
              new Ending(
                  Verdict.Failed,
                  "NoRecovery",
                  "%s when recovery.within (%s) was used up after the eviction of %s, so %s stayed as it was; look at the events of its pods."
                      .formatted(
                          missing.get(), Durations.format(patience), last.name(), next.name()),
                  Outcome.NoRecovery));
    }
    // A pod that is still stopping has its successor, but may still hold requests.
    if (view.pods().containsKey(last.uid())) {
      return new Move.Pause();
    }
    if (!isTargeted(next, target)) {
      return new Move.Stop(
          Ending.inconclusive(
              "TargetChanged",
              "%s no longer has the labels of the target, so it was left alone; run again."
                  .formatted(next.name())));
    }
    return LimitRule.firstObjection(
            EnumSet.allOf(LimitRule.class),
            new VictimProposal(target, List.of(next), limits, view.budgets()))
        .map(objection -> heldUp(objection, sinceGone))
        .orElse(new Move.Evict(next));
  }

  /** A budget's controller learns of a ready pod a little late, so a refusal has to last. */
  public Move heldUp(Ending refusal, Duration sinceGone) {
    return sinceGone.compareTo(patience) <= 0
        ? new Move.Pause()
        : new Move.Stop(
            Ending.inconclusive(
                refusal.reason(),
                "The restart was held up for %s (recovery.within): %s"
                    .formatted(Durations.format(patience), refusal.message())));
  }

  /** Each workload needs the ready pods that it had, or as many as it has been scaled down to. */
  private Optional<String> podsMissing(TargetPods target) {
    for (ControllerState workload : target.workloads()) {
      int had = before.serving(workload, Set.of());
      int needed = workload.guessed() ? had : Math.min(had, workload.desired());
      int ready = target.serving(workload, Set.of());
      if (ready < needed) {
        return Optional.of(
            "%s had %d of %s ready".formatted(workload.ref(), ready, Wording.count(needed, "pod")));
      }
    }
    return Optional.empty();
  }

  private boolean isTargeted(PodState pod, TargetPods target) {
    return asked.matches(pod.labels())
        && target.workloads().stream()
            .anyMatch(
                workload ->
                    target.membersOf(workload).contains(pod)
                        && workload.selector().matches(pod.labels()));
  }
}
