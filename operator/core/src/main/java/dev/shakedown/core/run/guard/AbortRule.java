package dev.shakedown.core.run.guard;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.shakedown.api.Durations;
import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.kube.ControllerState;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.probe.Stage;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.LiveRun;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.run.state.RunParts;
import dev.shakedown.core.run.verdict.Outcomes;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The reasons to stop a run in progress, in the order in which they explain one another. */
public enum AbortRule {
  EDITED {
    @Override
    public Optional<Trip> check(Observation seen, Run run, LiveRun.Watch watch) {
      if (seen.generation() == run.generation()) {
        return Optional.empty();
      }
      return seen.experiment().getSpec() != null && seen.spec().suspend()
          ? trip(
              seen,
              Ending.aborted(Reasons.SUSPENDED, "The experiment was suspended during the run."))
          : trip(seen, Ending.aborted(Reasons.SPEC_CHANGED, "The spec was edited during the run."));
    }
  },

  HALTED {
    @Override
    public Optional<Trip> check(Observation seen, Run run, LiveRun.Watch watch) {
      return seen.halt()
          .flatMap(
              where ->
                  trip(
                      seen,
                      Ending.aborted(
                          Reasons.HALTED,
                          "The run was halted by the annotation %s on %s; remove it to allow runs again."
                              .formatted(Names.HALT_ANNOTATION, where))));
    }
  },

  OPTED_OUT {
    @Override
    public Optional<Trip> check(Observation seen, Run run, LiveRun.Watch watch) {
      return PermissionRule.firstObjection(
              EnumSet.of(PermissionRule.OPT_IN, PermissionRule.FAULT), seen)
          .flatMap(objection -> trip(seen, Ending.aborted(Reasons.OPTED_OUT, objection.message())));
    }
  },

  /** A write whose answer was lost leaves an intent in status that was never acted on. */
  OUT_OF_STEP {
    @Override
    public Optional<Trip> check(Observation seen, Run run, LiveRun.Watch watch) {
      List<LiveRun.Part> done = requireNonNull(seen.live()).parts();
      if (watch.faultId().equals(run.faultId())
          && watch.injected() == (run.injectedAt() != null)
          && IntStream.range(0, run.also().size())
              .allMatch(
                  i -> done.get(i + 1).injected() == (run.also().get(i).injectedAt() != null))) {
        return Optional.empty();
      }
      return trip(
          seen,
          Ending.inconclusive(
              Reasons.INTERRUPTED,
              "The API server did not confirm a step in time, so the operator did not take it; run"
                  + " again."));
    }
  },

  /** A fault that is already in place stays, since it is being watched. */
  UNRECOVERED_NEIGHBOUR {
    @Override
    public Optional<Trip> check(Observation seen, Run run, LiveRun.Watch watch) {
      boolean moreToCome =
          run.injectedAt() == null
              || run.also().stream().anyMatch(further -> further.injectedAt() == null)
              || (seen.fault().oneAtATime() && !requireNonNull(seen.live()).fault().proven());
      return moreToCome
          ? RecoveryHold.on(seen).flatMap(hold -> trip(seen, hold.stops(run)))
          : Optional.empty();
    }
  },

  ROLLOUT {
    @Override
    public Optional<Trip> check(Observation seen, Run run, LiveRun.Watch watch) {
      return watch.target().workloads().stream()
          .filter(
              before -> !seen.view().workload(before.ref()).revision().equals(before.revision()))
          .findFirst()
          .flatMap(
              workload -> {
                String message =
                    "%s was changed or deleted during the run, so its effects cannot be told from the fault's; run again after the rollout."
                        .formatted(workload.ref());
                return trip(
                    seen,
                    run.injectedAt() == null
                        ? Ending.refused(Reasons.TARGET_ROLLED_OUT, message)
                        : Ending.inconclusive(Reasons.TARGET_ROLLED_OUT, message));
              });
    }
  },

  COLLATERAL {
    @Override
    public Optional<Trip> check(Observation seen, Run run, LiveRun.Watch watch) {
      return Collateral.check(seen, run, watch);
    }
  },

  MIN_READY {
    @Override
    public Optional<Trip> check(Observation seen, Run run, LiveRun.Watch watch) {
      if (run.injectedAt() == null) {
        return Optional.empty();
      }
      // Victims that go in turn serve until then, so they count.
      Set<String> victims =
          seen.fault().oneAtATime()
              ? Set.of()
              : run.victims().stream().map(Run.Victim::uid).collect(toSet());
      TargetPods now = watch.target().in(seen.view());
      int minReady = seen.limits().minReady();
      for (ControllerState workload : watch.target().workloads()) {
        int left = now.serving(workload, victims);
        if (left < minReady && left < watch.target().serving(workload, victims)) {
          List<PodState> lost =
              watch.target().membersOf(workload).stream()
                  .filter(pod -> pod.serving() && !victims.contains(pod.uid()))
                  .filter(
                      pod ->
                          now.membersOf(workload).stream()
                              .noneMatch(same -> same.uid().equals(pod.uid()) && same.serving()))
                  .toList();
          return trip(
              seen,
              Ending.aborted(
                  "MinReady",
                  "%s lost %s and fell to %s besides the victims (blastRadius.minReady is %d); find out why before running again."
                      .formatted(
                          workload.ref(),
                          PodState.names(lost),
                          Wording.count(left, "ready pod"),
                          minReady)));
        }
      }
      return Optional.empty();
    }
  },

  PROBE_ABORT {
    @Override
    public Optional<Trip> check(Observation seen, Run run, LiveRun.Watch watch) {
      for (ProbeReading reading :
          run.withdrawnAt() == null ? watch.readings() : List.<ProbeReading>of()) {
        if (reading.breach() != null) {
          ProbePlan plan = reading.plan();
          Outcome outcome = Outcomes.ofGuard(plan.probe(), false);
          String message =
              Wording.sentence(
                  "Probe %s %s, so the run was stopped"
                      .formatted(plan.name(), reading.breach().what()),
                  Optional.ofNullable(outcome)
                      .flatMap(Outcomes::advice)
                      .or(() -> plan.advice(reading, run)));
          var ending = new Ending(Verdict.Aborted, Reasons.PROBE_ABORT, message, outcome);
          return Optional.of(new Trip(ending, reading.breach().at(), Decision.Recheck.NOTHING));
        }
      }
      return Optional.empty();
    }
  },

  /**
   * Catches a lost API server, a frozen process and a clock that jumped, all of which may have let
   * the lease lapse.
   */
  GAP {
    @Override
    public Optional<Trip> check(Observation seen, Run run, LiveRun.Watch watch) {
      boolean held = run.injectedAt() != null && run.withdrawnAt() == null;
      Instant last =
          held ? Collections.min(List.of(run.observedAt(), watch.renewedAt())) : run.observedAt();
      Duration gap = Duration.between(last, seen.now());
      if (gap.compareTo(LONGEST_GAP) <= 0 && !gap.plusSeconds(1).isNegative()) {
        return Optional.empty();
      }
      return trip(
          seen,
          Ending.inconclusive(
              "ObservationGap",
              "The operator lost sight of the run for %s, through the API server or a jump of its clock; run again."
                  .formatted(Durations.format(gap.abs()))));
    }
  },

  BLIND {
    @Override
    public Optional<Trip> check(Observation seen, Run run, LiveRun.Watch watch) {
      return watch.readings().stream()
          .filter(reading -> watch.stage() != Stage.BEFORE && reading.blindness() != null)
          .findFirst()
          .flatMap(
              reading ->
                  trip(
                      seen,
                      Ending.inconclusive(
                          Reasons.PROBE_BLIND,
                          "Probe %s %s, so the run was stopped; restore its sight and run again."
                              .formatted(reading.plan().name(), reading.blindness()))));
    }
  },

  VICTIM_GONE {
    @Override
    public Optional<Trip> check(Observation seen, Run run, LiveRun.Watch watch) {
      if (run.injectedAt() == null || run.withdrawnAt() != null) {
        return Optional.empty();
      }
      Map<String, PodState> pods = seen.view().pods();
      List<Run> parts = RunParts.of(run);
      return IntStream.range(0, parts.size())
          .filter(i -> parts.get(i).injectedAt() != null && !seen.faults().get(i).removesVictims())
          .mapToObj(i -> parts.get(i).victims())
          .flatMap(List::stream)
          .filter(victim -> !pods.containsKey(victim.uid()) || !pods.get(victim.uid()).alive())
          .findFirst()
          .flatMap(
              victim ->
                  trip(
                      seen,
                      Ending.inconclusive(
                          "VictimGone",
                          "Victim %s was deleted or replaced during the fault, and its successor was left alone; run again."
                              .formatted(victim.name()))));
    }
  };

  private static final Duration LONGEST_GAP = Duration.ofSeconds(10);

  /** A decision to stop, and when its cause happened. */
  public record Trip(Ending ending, Instant at, Decision.Recheck recheck) {}

  public abstract Optional<Trip> check(Observation seen, Run run, LiveRun.Watch watch);

  private static Optional<Trip> trip(Observation seen, Ending ending) {
    return Optional.of(new Trip(ending, seen.now(), Decision.Recheck.NOTHING));
  }
}
