package dev.shakedown.core.run.phase;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.FurtherFaultResult;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.run.guard.Guards;
import dev.shakedown.core.run.state.Action;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.LiveRun;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.RunParts;
import dev.shakedown.core.run.state.Timeline;
import dev.shakedown.core.run.verdict.Judge;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes what has been seen into a run, and keeps the beat that renews its lease. */
record RunRecorder(Guards guards, Observation seen, LiveRun live) {
  private static final Duration BEAT = Duration.ofSeconds(2);

  /** How often to look while waiting for answers that wake nobody. */
  private static final Duration POLL = Duration.ofMillis(200);

  /** Moves to a phase, with the figures as they are now. */
  Decision enter(Phase phase, Run run, String message, Action... actions) {
    return Decision.of(
        seen.status().withPhase(phase).withRun(withFigures(run)).withMessage(message),
        seen.now(),
        actions);
  }

  /**
   * Stays in the phase. Status is written only on the beat, or if something other than figures
   * changed.
   */
  Decision stay(Run run, Instant deadline) {
    Instant wake = seen.reached(deadline) ? seen.now().plus(POLL) : deadline;
    ExperimentStatus status = seen.status();
    Instant beat = run.observedAt().plus(BEAT);
    if (!seen.reached(beat) && run.equals(status.run())) {
      return Decision.of(status, Collections.min(List.of(wake, beat)));
    }
    Action[] renew = run.withdrawnAt() == null ? new Action[] {new Action.Renew()} : new Action[0];
    return Decision.of(
        status.withRun(withFigures(run)),
        Collections.min(List.of(wake, seen.now().plus(BEAT))),
        renew);
  }

  /** Stops the run for a cause that has only now been seen. */
  Decision conclude(Run run, Ending ending) {
    return new StopStep(this).begin(run, ending, seen.now());
  }

  Judge judge(Run run) {
    return new Judge(guards.evidence(), seen, run);
  }

  /** Counters change all the time, so they are left to {@link #withFigures}. */
  Run withProof(Run run) {
    return withFurtherProofs(withFirstProof(run), false);
  }

  private Run withFurtherProofs(Run run, boolean counters) {
    Run noted = run;
    for (int part = 1; part < live.parts().size() && drivesThisInjection(run); part++) {
      FurtherFaultResult known = run.also().get(part - 1);
      Proof proof = live.parts().get(part).report().proof();
      if (proof == null || known.injectedAt() == null) {
        continue;
      }
      boolean newlyProven = proof.proven() && (known.proof() == null || !known.proof().proven());
      if (newlyProven || counters) {
        noted = RunParts.change(noted, part, further -> further.withProof(proof));
      }
      if (newlyProven) {
        noted = Timeline.add(noted, seen.now(), "Proven", proof.message());
      }
    }
    return noted;
  }

  private Run withFirstProof(Run run) {
    boolean newlyProven =
        live.fault().proven()
            && run.injectedAt() != null
            && (run.proof() == null || !run.proof().proven());
    if (!newlyProven || !drivesThisInjection(run)) {
      return run;
    }
    Proof proof = requireNonNull(live.fault().proof());
    return run.also().isEmpty()
        ? Timeline.addOnce(run.withProof(proof), seen.now(), "Proven", proof.message())
        : Timeline.add(run.withProof(proof), seen.now(), "Proven", proof.message());
  }

  /**
   * Counts the victims' restarts since the injection, but for one that a fault ordered. A victim
   * that is gone keeps its count.
   */
  Run withRestarts(Run run) {
    LiveRun.Watch watch = live.watch();
    if (watch == null || !watch.injected() || !drivesThisInjection(run)) {
      return run;
    }
    Set<String> ordered =
        RunParts.injected(run).stream()
            .filter(part -> FaultCatalogue.restartsVictims(part.fault()))
            .flatMap(part -> part.victims().stream())
            .map(Run.Victim::uid)
            .collect(Collectors.toSet());
    return run.withVictims(
        run.victims().stream()
            .map(
                victim -> {
                  PodState before = watch.snapshot().pods().get(victim.uid());
                  PodState now = seen.view().pods().get(victim.uid());
                  return before == null || now == null
                      ? victim
                      : new Run.Victim(
                          victim.name(),
                          victim.uid(),
                          victim.node(),
                          Math.max(
                              0,
                              now.restarts()
                                  - before.restarts()
                                  - (ordered.contains(victim.uid()) ? 1 : 0)));
                })
            .toList());
  }

  Run withFigures(Run run) {
    Run seenNow = run.withObservedAt(seen.now());
    if (live.watch() == null) {
      return seenNow;
    }
    if (live.fault().proof() != null && run.injectedAt() != null && drivesThisInjection(run)) {
      seenNow = seenNow.withProof(live.fault().proof()).withCalls(live.fault().calls());
    }
    Proof proof = seenNow.proof();
    return withFurtherProofs(seenNow, true)
        .withProbes(
            live.readings().stream()
                .map(
                    reading -> reading.result(Repetitions.trend(run, reading.plan().name()), proof))
                .toList());
  }

  private boolean drivesThisInjection(Run run) {
    return live.watch() != null && live.watch().faultId().equals(run.faultId());
  }
}
