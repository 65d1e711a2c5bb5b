package dev.shakedown.core.probe;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Expect;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A probe that is ready to run, and its rules. Each shortfall continues "Probe NAME". */
public interface ProbePlan {
  Probe probe();

  ProbeSite site();

  default String name() {
    return probe().name();
  }

  /** Whether Shakedown made it up, because the spec has no probes. */
  default boolean derived() {
    return false;
  }

  /** What it sends or asks, for status. */
  String describe();

  default AbortWatch abortWatch() {
    return (_, _) -> Optional.empty();
  }

  /** How much longer than usual a request must take to show that the fault slowed it. */
  default Duration tellingSlowdown() {
    return Duration.ZERO;
  }

  /** Whether a bad result can heal by itself, as a pool does. Wrong data cannot. */
  default boolean waitingHelps() {
    return true;
  }

  /** Why the baseline allows no fault, if it does not. */
  Optional<Ending> refusal(ProbeReading reading);

  /** The plan to try instead, if the baseline shows that this one was a wrong guess. */
  default Optional<ProbePlan> fallback(ProbeReading reading) {
    return Optional.empty();
  }

  /** Compares the time from the injection until recovery with the expectation. */
  Judgement judge(ProbeReading reading);

  /** What is broken while the fault still lasts, if the rest of its duration cannot mend it. */
  default Optional<String> brokenAlready(ProbeReading reading) {
    return Optional.empty();
  }

  /** Whether the fault left a mark on it, within the expectation or not. */
  boolean degraded(ProbeReading reading);

  /**
   * Why the window after the fault is no recovery, if it is not.
   *
   * @param strict whether a stray loss counts, because it may be the tail of the fault
   */
  Optional<String> unrecovered(ProbeReading reading, boolean strict);

  /** Why a probe that saw nothing wrong could have missed it. */
  default Optional<Ending> missingEvidence(ProbeReading reading) {
    return Optional.empty();
  }

  /** Whether its requests were seen to cross the fault. Null if it sends none. */
  default @Nullable Boolean metFault(ProbeReading reading) {
    return null;
  }

  /** Whether a mesh proxy answers it whatever the application does. */
  default boolean seesOnlyProxy() {
    return false;
  }

  /** The likely cause of what went wrong and its remedy, if the evidence points to one. */
  default Optional<String> advice(ProbeReading reading, Run run) {
    return Optional.empty();
  }

  /** The figures that status shows for the fault. */
  default Figures shownDuring(ProbeReading reading) {
    return reading.during();
  }

  /** The number whose trend is followed from one repetition to the next. */
  default @Nullable Double trendValue(Figures after) {
    return after.last();
  }

  default boolean judgedOnRecovery() {
    return probe().expectation().when() == Expect.When.AfterRecovery;
  }

  /** For a probe that is judged on recovery: the last sign of trouble before its first window. */
  default @Nullable Instant lastTrouble(ProbeReading reading) {
    return null;
  }

  /** The refusal for a baseline that shows this. */
  default Ending unsteady(String what) {
    return Ending.refused(
        "NoSteadyState",
        "Probe %s %s before any fault; fix that, or the probe, first.".formatted(name(), what));
  }
}
