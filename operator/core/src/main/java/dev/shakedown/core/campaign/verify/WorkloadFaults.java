package dev.shakedown.core.campaign.verify;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.ContainerSpec;
import dev.shakedown.api.experiment.CpuThrottleSpec;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentSpecBuilder;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.NoOptions;
import dev.shakedown.api.experiment.PodKillSpec;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.campaign.dependency.Caller;
import dev.shakedown.core.campaign.verify.Task.Due;
import dev.shakedown.core.campaign.verify.VerifyPlan.Candidate;
import dev.shakedown.core.run.state.Reasons;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The faults that act on a workload as a whole. Each has one experiment, which is run again. */
record WorkloadFaults(VerifyPlan plan, Candidate workload) {
  /** Runs that proved nothing are tried again after 15 s, then four times as long each time. */
  private static final Duration FIRST_RETRY = Duration.ofSeconds(15);

  private static final int THROTTLED_PERCENT = 50;

  List<Task> tasks(Map<String, ResilienceExperiment> experiments, Instant now) {
    var wanted = new RunRequest(plan.subject(workload), 1);
    var tasks = new ArrayList<Task>();
    for (Verify.Fault fault : plan.verify().faults()) {
      if (VerifyPlan.isAboutCalls(fault)) {
        continue;
      }
      String name = WrittenExperiments.name(plan.audit(), workload.ref(), fault);
      var experiment = experiments.get(name);
      ExperimentSpec spec = spec(fault);
      EvidenceState state =
          experiment == null
              ? new EvidenceState.Untried(wanted)
              : EvidenceState.of(experiment, wanted, isUnedited(experiment.getSpec(), spec), now);
      boolean barred =
          workload.notForced().isPresent()
              || (experiment != null && EvidenceState.isHeld(experiment));
      tasks.add(
          new Task(
              Task.Round.WORKLOADS,
              workload,
              fault,
              null,
              experiment,
              state,
              barred ? Optional.empty() : due(name, spec, state, now),
              workload.notForced().or(workload::delay)));
    }
    return tasks;
  }

  private static Optional<Due> due(
      String name, ExperimentSpec spec, EvidenceState state, Instant now) {
    return switch (state) {
      case EvidenceState.Untried(RunRequest first) -> Optional.of(new Due(name, spec, first, now));
      case EvidenceState.Stale(Verdict _, RunRequest again) ->
          Optional.of(new Due(name, spec, again, now));
      case EvidenceState.Unproven(Run run, RunRequest last)
          when EvidenceState.mayGoBetter(run)
              && last.attempt() < mostAttempts(spec.fault(), run) -> {
        Duration pause = FIRST_RETRY.multipliedBy(1L << (2 * (last.attempt() - 1)));
        yield Optional.of(
            new Due(
                name,
                spec,
                last.again(),
                requireNonNullElse(run.finishedAt(), now).plus(pause),
                run));
      }
      case EvidenceState.Running _,
          EvidenceState.Held _,
          EvidenceState.Proven _,
          EvidenceState.Answered _,
          EvidenceState.Unproven _ ->
          Optional.empty();
    };
  }

  /** A pod that looked no name up would not next time either, and the plan should end. */
  private static int mostAttempts(FaultSpec fault, Run last) {
    if (fault.dnsFailure() != null && Reasons.FAULT_UNPROVEN.equals(last.reason())) {
      return 1;
    }
    return fault.podKill() != null ? 5 : 3;
  }

  /** Whether it still has the target and the fault that it was written with. */
  private static boolean isUnedited(@Nullable ExperimentSpec stored, ExperimentSpec written) {
    return stored != null
        && stored.target().equals(written.target())
        && stored.fault().equals(written.fault())
        && stored.also().isEmpty()
        && !stored.dryRun();
  }

  private ExperimentSpec spec(Verify.Fault fault) {
    return ExperimentSpecBuilder.builder()
        .target(Target.of(workload.ref().kind(), workload.ref().name()))
        .fault(fault(fault))
        .baseline(plan.verify().baseline())
        .duration(plan.verify().duration())
        .probes(probes())
        .build();
  }

  /**
   * A probe of another Service cannot show that this workload kept serving. So the workload's own
   * request is added, or else left to the run to derive, unless that would drop a query or a Job.
   */
  private List<Probe> probes() {
    List<Probe> given = plan.verify().probes();
    Caller caller = workload.caller();
    if (given.isEmpty()
        || caller.services().isEmpty()
        || given.stream()
            .anyMatch(
                it -> it.traffic() != null && caller.services().contains(it.traffic().service()))) {
      return given;
    }
    if (caller.ownRequests().isEmpty() && given.stream().allMatch(it -> it.traffic() != null)) {
      return List.of();
    }
    return Stream.concat(
            given.stream(),
            caller.ownRequests().stream()
                .filter(own -> given.stream().noneMatch(it -> it.name().equals(own.name()))))
        .limit(8)
        .toList();
  }

  private static FaultSpec fault(Verify.Fault fault) {
    var spec = FaultSpecBuilder.builder();
    return (switch (fault) {
          case podKill -> spec.podKill(PodKillSpec.DEFAULTS);
          case containerKill -> spec.containerKill(new ContainerSpec(null));
          case freeze -> spec.freeze(new ContainerSpec(null));
          case cpuThrottle -> spec.cpuThrottle(new CpuThrottleSpec(THROTTLED_PERCENT, null));
          case nodeDrain -> spec.nodeDrain(new NoOptions());
          case rollingRestart -> spec.rollingRestart(new NoOptions());
          case dnsFailure -> spec.dnsFailure(new NoOptions());
          default ->
              throw new IllegalArgumentException("verify cannot write a " + fault + " experiment.");
        })
        .build();
  }
}
