package dev.shakedown.core.run.phase;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.probe.Judgement;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.probe.Stage;
import dev.shakedown.core.run.state.Action;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.LiveRun;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.Timeline;
import dev.shakedown.core.run.verdict.Judge;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** With the pods back, measures one window after another until the probes are steady in one. */
record RecoveryStep(RunRecorder recorder, LiveRun.Watch watch, Run run, RecoveryClock clock) {
  private static final Duration LONGEST_WINDOW = Duration.ofSeconds(5);

  private static final String MEASURING_ON =
      "Measuring on without the fault, to tell its losses from background errors.";

  Decision decide() {
    Observation seen = recorder.seen();
    Instant podsReadyAt = requireNonNull(run.podsReadyAt());
    if (watch.stage() != Stage.AFTER || watch.stageSince().isBefore(podsReadyAt)) {
      return openWindow();
    }
    Duration window =
        watch.readings().isEmpty()
            ? Duration.ZERO
            : Collections.min(List.of(seen.spec().baselineLength(), LONGEST_WINDOW));
    if (!watch.settled(window, seen.now())) {
      return recorder.stay(run, watch.stageSince().plus(window));
    }
    Optional<Ending> unrecovered =
        recorder.judge(run).unrecovered(watch.withReadings(stillJudged()));
    if (unrecovered.isEmpty() && mayBeTheTail()) {
      return openWindow();
    }
    if (unrecovered.isEmpty()) {
      // One more window that only ruled out the fault's tail is no part of the recovery.
      boolean tookTime =
          watch.attempt() > 2
              || (watch.attempt() == 2
                  && watch.readings().stream()
                      .anyMatch(
                          reading ->
                              reading.plan().degraded(reading)
                                  || reading.plan().judgedOnRecovery()));
      return recovered(
          tookTime ? Collections.min(List.of(watch.stageSince(), clock.deadline())) : podsReadyAt);
    }
    return mayStillRecover()
        ? openWindow()
        : recorder.conclude(
            Repetitions.recordValues(run, null, watch.readings(), seen.spec()), unrecovered.get());
  }

  /**
   * A stray loss soon after the fault may be its tail, which must not pass for a background error.
   */
  private boolean mayBeTheTail() {
    boolean inTime = !recorder.seen().reached(clock.deadline());
    return stillJudged().stream()
        .anyMatch(
            reading ->
                (watch.attempt() == 1 || (inTime && reading.plan().judgedOnRecovery()))
                    && reading.plan().unrecovered(reading, true).isPresent());
  }

  /**
   * A window that is kept open was steady once, so only the probes that it is open for can undo
   * that.
   */
  private List<ProbeReading> stillJudged() {
    return watch.readings().stream()
        .filter(
            reading -> !measuringOn() || !(reading.plan().judge(reading) instanceof Judgement.Held))
        .toList();
  }

  private boolean measuringOn() {
    return MEASURING_ON.equals(recorder.seen().status().message());
  }

  /** Waiting heals a connection pool. It does not heal data that a steady system has got wrong. */
  private boolean mayStillRecover() {
    List<ProbeReading> unsteady =
        watch.readings().stream()
            .filter(reading -> reading.plan().waitingHelps())
            .filter(reading -> reading.plan().unrecovered(reading, false).isPresent())
            .toList();
    return !unsteady.isEmpty()
        && (!recorder.seen().reached(clock.deadline())
            || unsteady.stream().allMatch(this::lostRequestsOnlyInTime));
  }

  /** A window can straddle the deadline. Only a lost request says on which side it went wrong. */
  private boolean lostRequestsOnlyInTime(ProbeReading reading) {
    Instant lastLoss = reading.after().lastFailure();
    return lastLoss != null
        && lastLoss.isBefore(clock.deadline())
        && reading.plan().probe().expectation().p99() == null;
  }

  private Decision recovered(Instant steadySince) {
    Observation seen = recorder.seen();
    Instant recoveredAt = steadySince;
    for (ProbeReading reading : watch.readings()) {
      Instant lastLoss = lastLossSinceKill(reading);
      if (lastLoss != null && lastLoss.isAfter(clock.deadline())) {
        String took = clock.timeUntil(lastLoss);
        return recorder.conclude(
            run.withRecoveryTime(took), recorder.judge(run).probeLate(reading.plan().name(), took));
      }
      recoveredAt = lastLoss != null && lastLoss.isAfter(recoveredAt) ? lastLoss : recoveredAt;
    }
    Run recovered =
        Repetitions.record(
            Timeline.add(run, recoveredAt, Timeline.RECOVERED, "Pods and probes are steady again."),
            clock.timeUntil(recoveredAt),
            watch.readings(),
            seen.spec());
    Judge.Ruling ruling =
        recorder.judge(recorder.withFigures(recovered)).recovered(watch.readings());
    Duration longest =
        Collections.max(
            List.of(Judgement.LONGEST_CONTROL, seen.spec().faultLength().multipliedBy(2)));
    // A run that is there to find something out has done so, whatever its verdict.
    boolean onlyMeasures = seen.fault().endsEarly() || seen.fault().breaksNothing();
    if (ruling.measureOn() && !onlyMeasures && !seen.reached(watch.stageSince().plus(longest))) {
      return measuringOn()
          ? recorder.stay(run, seen.now().plusSeconds(1))
          : recorder.enter(Phase.Recovering, run, MEASURING_ON);
    }
    Ending ending = ruling.ending();
    return ending.verdict() == Verdict.Passed && run.repetition() < seen.spec().repetitions()
        ? new LeaderStep(recorder, run)
            .awaitElection(watch.stageSince().plus(seen.spec().recoveryLimit()))
            .orElseGet(() -> Repetitions.next(recorder, recovered))
        : new SearchStep(recorder).after(recovered, ending);
  }

  /**
   * After a kill the clock runs while the fault is still watched, before the first window opens.
   */
  private @Nullable Instant lastLossSinceKill(ProbeReading reading) {
    return reading.plan().judgedOnRecovery() && !recorder.seen().leased()
        ? reading.plan().lastTrouble(reading)
        : null;
  }

  private Decision openWindow() {
    return recorder.enter(
        Phase.Recovering,
        run,
        "Waiting for %s to be steady again.".formatted(Wording.firstFew(run.workloads())),
        new Action.MeasureRecovery());
  }
}
