package dev.shakedown.core.run.state;

import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.probe.ProbePlan;
import java.util.List;

/**
 * One fault of a run, with its victims.
 *
 * @param probes as they would be planned if this were the run's only fault
 */
public record PlannedFault(
    Fault fault, TargetPods target, List<PodState> victims, List<ProbePlan> probes) {}
