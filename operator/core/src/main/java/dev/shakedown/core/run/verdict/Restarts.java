package dev.shakedown.core.run.verdict;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.text.Wording;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Weighs the restarts of a run's victims, which probes miss while other pods take the traffic. */
record Restarts(Observation seen, Run run) {
  private static final String REASON = "VictimRestarted";

  Optional<Ending> overLimit(String injection, Outcome outcome) {
    int limit = seen.spec().restartLimit();
    if (total() <= limit) {
      return Optional.empty();
    }
    String what =
        "%s under %s (recovery.maxRestarts is %d)".formatted(describe(), injection, limit);
    return Optional.of(
        new Ending(Verdict.Failed, REASON, Wording.sentence(what, Optional.of(advice())), outcome));
  }

  /** Whatever decided the verdict, a restart is worth a word. */
  Ending mentionedIn(Ending ending) {
    return total() == 0 || ending.reason().equals(REASON)
        ? ending
        : new Ending(
            ending.verdict(),
            ending.reason(),
            "%s %s.".formatted(ending.message(), describe()),
            ending.outcome());
  }

  private String advice() {
    Map<String, PodState> pods = seen.view().pods();
    boolean probed =
        restarted().stream()
            .map(victim -> pods.get(victim.uid()))
            .anyMatch(pod -> pod != null && pod.hasLivenessProbe());
    String log =
        "kubectl -n %s logs --previous %s"
            .formatted(seen.metadata().getNamespace(), restarted().getFirst().name());
    return (probed
            ? seen.fault()
                .livenessAdvice()
                .map(it -> it + "; also read ")
                .orElse("check whether its liveness probe depends on what was broken, and read ")
            : "it has no liveness probe, so it exited by itself; read ")
        + log;
  }

  private String describe() {
    return "Victim %s had %s"
        .formatted(
            Wording.firstFew(restarted().stream().map(Run.Victim::name).toList()),
            Wording.count(total(), "restart"));
  }

  private List<Run.Victim> restarted() {
    return run.victims().stream()
        .filter(victim -> requireNonNullElse(victim.restarts(), 0) > 0)
        .toList();
  }

  private int total() {
    return run.victims().stream()
        .mapToInt(victim -> requireNonNullElse(victim.restarts(), 0))
        .sum();
  }
}
