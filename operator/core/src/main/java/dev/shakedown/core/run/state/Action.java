package dev.shakedown.core.run.state;

import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.probe.ProbePlan;
import java.util.List;

/** What is done once the API server has accepted a decision's status. */
public sealed interface Action {
  /**
   * Prepares the faults, and starts the probes unless an earlier repetition has.
   *
   * @param target the workloads of all the faults
   */
  record Begin(
      List<PlannedFault> faults, List<ProbePlan> probes, NamespaceContents view, TargetPods target)
      implements Action {}

  /** Measures the baseline again from the start. */
  record Remeasure(List<ProbePlan> probes) implements Action {}

  /** Drops the probes and what they measured, so that the next {@link Begin} starts new ones. */
  record StopProbes() implements Action {}

  /** Runs probes outside a run, until a decision withdraws. */
  record RetryProbes(List<ProbePlan> probes) implements Action {}

  /** Starts the first fault. */
  record Inject() implements Action {}

  /** Starts a fault of {@code also}, by its place in {@link RunParts}. */
  record InjectFurther(int part) implements Action {}

  /** Extends the fault's lease. */
  record Renew() implements Action {}

  /** Starts a window in which the probes must show that the system has recovered. */
  record MeasureRecovery() implements Action {}
}
