package dev.shakedown.core.run.phase;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.run.guard.AbortRule;
import dev.shakedown.core.run.guard.Guards;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.LiveRun;
import dev.shakedown.core.run.state.Observation;
import java.util.Optional;

/** Decides for a run in progress: stop it if anything says so, or else let its phase go on. */
public record ActiveStep(Guards guards, Observation seen, Run run) {

  public Decision decide() {
    LiveRun live = requireNonNull(seen.live());
    var recorder = new RunRecorder(guards, seen, live);
    var stop = new StopStep(recorder);
    Run noted = recorder.withRestarts(recorder.withProof(run));
    if (run.stopping() != null) {
      return stop.awaitClean(noted, run.stopping());
    }
    if (live.ending() != null) {
      return stop.begin(noted, live.ending(), seen.now());
    }
    LiveRun.Watch watch = live.watch();
    if (watch == null) {
      return stop.begin(
          noted,
          Ending.inconclusive(
              "OperatorRestarted",
              "The operator restarted during the run, or lost track of it, so part of it was not"
                  + " seen; run again."),
          seen.now());
    }
    Optional<Decision> brokenStep = new SearchStep(recorder).cutShort(noted, watch);
    if (brokenStep.isPresent()) {
      return brokenStep.get();
    }
    for (AbortRule rule : guards.aborts()) {
      Optional<AbortRule.Trip> trip = rule.check(seen, run, watch);
      if (trip.isPresent()) {
        return stop.begin(noted, trip.get().ending(), trip.get().at()).after(trip.get().recheck());
      }
    }
    if (live.fault().trouble() != null) {
      return stop.begin(noted, FurtherStep.blame(live.fault().trouble(), live, run), seen.now());
    }
    return run.injectedAt() == null
        ? new BaselineStep(recorder, watch, noted).decide()
        : new FaultStep(recorder, watch, noted).decide();
  }
}
