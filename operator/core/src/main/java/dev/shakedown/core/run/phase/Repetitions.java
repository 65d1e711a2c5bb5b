package dev.shakedown.core.run.phase;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.RunBuilder;
import dev.shakedown.core.Choice;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.run.limit.WorkloadClaim;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.Timeline;
import dev.shakedown.core.text.Wording;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the record of a run that injects its fault several times, and starts the next injection.
 */
final class Repetitions {
  private Repetitions() {}

  static Run record(
      Run run, String recoveryTime, List<ProbeReading> readings, ExperimentSpec spec) {
    boolean longest =
        run.recoveryTime() == null
            || Durations.parse(recoveryTime).compareTo(Durations.parse(run.recoveryTime())) > 0;
    return recordValues(
        longest ? run.withRecoveryTime(recoveryTime) : run, recoveryTime, readings, spec);
  }

  /** A repetition that did not recover has no time, but its values belong to the trend. */
  static Run recordValues(
      Run run, @Nullable String recoveryTime, List<ProbeReading> readings, ExperimentSpec spec) {
    if (spec.repetitions() == 1) {
      return run;
    }
    var values = new TreeMap<String, Double>();
    for (ProbeReading reading : readings) {
      Optional.ofNullable(reading.plan().trendValue(reading.after()))
          .ifPresent(value -> values.put(reading.plan().name(), value));
    }
    return run.withRepetitions(
        Stream.concat(
                run.repetitions().stream(),
                Stream.of(new Run.Repetition(run.repetition(), recoveryTime, values)))
            .toList());
  }

  /** The least-squares slope of a probe's values. */
  static @Nullable Double trend(Run run, String probe) {
    List<Double> values =
        run.repetitions().stream()
            .map(repetition -> repetition.values().get(probe))
            .filter(Objects::nonNull)
            .toList();
    if (values.size() < 2) {
      return null;
    }
    double weighted = 0;
    double spread = 0;
    for (int i = 0; i < values.size(); i++) {
      double offset = i - (values.size() - 1) / 2.0;
      weighted += offset * values.get(i);
      spread += offset * offset;
    }
    return Double.valueOf(Wording.number(weighted / spread));
  }

  /** The run as its next injection begins. */
  static Run following(Run done) {
    return RunBuilder.builder(done)
        .repetition(done.repetition() + 1)
        .injectedAt(null)
        .withdrawnAt(null)
        .cleanAt(null)
        .podsReadyAt(null)
        .proof(null)
        .build();
  }

  static Decision next(RunRecorder recorder, Run done) {
    Observation seen = recorder.seen();
    Run run = following(done);
    var planner = new InjectionPlanner(recorder.guards(), seen);
    Choice<InjectionPlanner.Plan> choice =
        planner
            .target()
            .then(target -> planner.plan(target, run.faultId()))
            .then(
                plan ->
                    Choice.unless(
                        outgrown(plan, done, seen)
                            .or(() -> unwatched(plan, recorder.live().readings())),
                        plan));
    return switch (choice) {
      case Choice.Refused<InjectionPlanner.Plan>(Ending ending) -> recorder.conclude(done, ending);
      case Choice.Made<InjectionPlanner.Plan>(InjectionPlanner.Plan plan) -> {
        String message =
            "Preparing repetition %d of %d on %s."
                .formatted(
                    run.repetition(), seen.spec().repetitions(), PodState.names(plan.victims()));
        yield recorder.enter(
            Phase.Baseline,
            Timeline.add(plan.into(run, seen), seen.now(), "Baseline", message),
            message,
            plan.begin(seen));
      }
    };
  }

  /** The probes run on from the first repetition, and a derived one fits only its own Service. */
  private static Optional<Ending> unwatched(
      InjectionPlanner.Plan plan, List<ProbeReading> running) {
    return plan.probes().stream()
            .map(ProbePlan::name)
            .toList()
            .equals(running.stream().map(reading -> reading.plan().name()).toList())
        ? Optional.empty()
        : Optional.of(
            Ending.refused(
                "ProbeMissedFault",
                "%s is not behind the Service of the derived probe; write spec.probes, or target one workload."
                    .formatted(PodState.names(plan.victims()))));
  }

  /** A run keeps its turn between repetitions, but may not take what other runs now hold. */
  static Optional<Ending> outgrown(InjectionPlanner.Plan plan, Run done, Observation seen) {
    int victims =
        plan.atOnce()
            + seen.others().stream()
                .map(WorkloadClaim::run)
                .filter(Objects::nonNull)
                .mapToInt(FaultCatalogue::victimsAtOnce)
                .sum();
    if (done.workloads().containsAll(plan.target().names())
        && victims <= seen.ceilings().maxPods()) {
      return Optional.empty();
    }
    return Optional.of(
        Ending.refused(
            "TargetGrew",
            "The target has grown beyond what this run was given room for; run again."));
  }
}
