package dev.shakedown.core.run.phase;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.core.kube.ControllerState;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.LiveRun;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.RunParts;
import dev.shakedown.core.run.state.Timeline;
import dev.shakedown.core.text.Wording;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Holds the fault for its duration, withdraws it, and then waits for the pods to recover. */
record FaultStep(RunRecorder recorder, LiveRun.Watch watch, Run run) {

  Decision decide() {
    Optional<Decision> further = new FurtherStep(recorder, watch, run).decide();
    if (further.isPresent()) {
      return further.get();
    }
    if (run.withdrawnAt() == null && recorder.seen().leased()) {
      return hold(run);
    }
    if (run.withdrawnAt() == null
        && recorder.seen().fault().oneAtATime()
        && !recorder.live().fault().proven()) {
      return new RollingStep(recorder, run).decide();
    }
    if (run.withdrawnAt() == null || run.cleanAt() != null) {
      return awaitPods(run);
    }
    var stop = new StopStep(recorder);
    return recorder.live().fault().clean()
        ? awaitPods(stop.cleaned(run))
        : stop.keepWithdrawing(run, Optional.empty());
  }

  private Decision awaitPods(Run current) {
    Observation seen = recorder.seen();
    RecoveryClock clock = RecoveryClock.of(seen, current);
    Optional<Ending> podsMissing = podsMissing();
    if (podsMissing.isPresent()) {
      Run waiting = current.withPodsReadyAt(null);
      if (seen.reached(clock.deadline())) {
        return recorder.conclude(waiting, podsMissing.get());
      }
      return run.withdrawnAt() == null ? hold(waiting) : recorder.stay(waiting, clock.deadline());
    }
    Run noted =
        current.podsReadyAt() != null
            ? current
            : Timeline.addOnce(
                current.withPodsReadyAt(seen.now()),
                seen.now(),
                "PodsReady",
                "The target has its ready pods back.");
    Instant readyAt = requireNonNull(noted.podsReadyAt());
    if (readyAt.isAfter(clock.deadline())) {
      String took = clock.timeUntil(readyAt);
      return recorder.conclude(noted.withRecoveryTime(took), recorder.judge(noted).podsLate(took));
    }
    if (run.withdrawnAt() == null) {
      return hold(noted);
    }
    // A lasting fault ends on time, even while the victim of a kill beside it is still stopping.
    return run.also().isEmpty() || oneShotsProven()
        ? new RecoveryStep(recorder, watch, noted, clock).decide()
        : recorder.stay(noted, seen.now());
  }

  private boolean oneShotsProven() {
    return RunParts.of(run).stream()
        .filter(part -> FaultCatalogue.isOneShot(part.fault()))
        .allMatch(part -> part.proof() != null && part.proof().proven());
  }

  /** A killed pod can lose requests until it is gone, so its run is held until then. */
  private Decision hold(Run noted) {
    Observation seen = recorder.seen();
    boolean leased = seen.leased();
    Instant end = requireNonNull(run.injectedAt()).plus(seen.spec().faultLength());
    boolean answered = answered();
    if ((answered || seen.reached(end)) && (leased || oneShotsProven())) {
      Run withdrawn = noted.withWithdrawnAt(seen.now());
      withdrawn =
          leased
              ? Timeline.add(
                  withdrawn,
                  seen.now(),
                  "Withdrawn",
                  answered ? "The run has its answer." : "The fault has run its time.")
              : withdrawn;
      return recorder
          .enter(
              Phase.Recovering,
              withdrawn,
              "Waiting for %s to be steady again.".formatted(Wording.firstFew(run.workloads())))
          .withdrawing();
    }
    if (seen.fault().endsEarly()) {
      return recorder.stay(noted, seen.now());
    }
    boolean racing = !leased && noted.podsReadyAt() == null;
    return recorder.stay(
        noted,
        racing
            ? Collections.min(List.of(end, RecoveryClock.of(seen, noted).deadline()))
            : SearchStep.nextLook(run, seen.now(), end));
  }

  /** A probe that may never abort a run does not end it early either. */
  private boolean answered() {
    Proof proof = recorder.live().fault().proof();
    if (proof == null
        || !run.also().isEmpty()
        || run.limits() == null
        || !recorder.seen().fault().endsEarly()) {
      return false;
    }
    List<Figures> probes =
        watch.readings().stream()
            .filter(reading -> reading.plan().probe().traffic() != null)
            .filter(
                reading ->
                    !Objects.equals(reading.plan().probe().abortLine().successPercent(), 0.0))
            .map(ProbeReading::duringLatest)
            .toList();
    return recorder.seen().fault().answered(proof, probes, run.limits().ready());
  }

  /** Each workload needs the ready pods that it had, or as many as it has been scaled down to. */
  private Optional<Ending> podsMissing() {
    Observation seen = recorder.seen();
    Set<String> doomed =
        IntStream.rangeClosed(0, run.also().size())
            .filter(part -> seen.faults().get(part).removesVictims() || awaitsRestart(part))
            .mapToObj(RunParts.of(run)::get)
            .flatMap(part -> part.victims().stream())
            .map(Run.Victim::uid)
            .collect(toSet());
    TargetPods now = watch.target().in(seen.view());
    for (ControllerState workload : now.workloads()) {
      int had = watch.target().serving(workload, Set.of());
      int needed = workload.guessed() ? had : Math.min(had, workload.desired());
      int ready = now.serving(workload, doomed);
      if (ready < needed) {
        return Optional.of(recorder.judge(run).podsNotBack(workload, ready, needed));
      }
    }
    return Optional.empty();
  }

  /** A pod whose container was killed looks ready until the kubelet has noticed. */
  private boolean awaitsRestart(int part) {
    return recorder.seen().faults().get(part).restartsVictims()
        && run.withdrawnAt() == null
        && !recorder.live().parts().get(part).report().proven();
  }
}
