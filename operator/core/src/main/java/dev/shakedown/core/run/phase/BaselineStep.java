package dev.shakedown.core.run.phase;

import static java.util.stream.Collectors.toSet;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSchedule;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.run.guard.PermissionRule;
import dev.shakedown.core.run.guard.WaitRule;
import dev.shakedown.core.run.limit.HarmedPod;
import dev.shakedown.core.run.search.SearchRecord;
import dev.shakedown.core.run.state.Action;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.LiveRun;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.run.state.RunParts;
import dev.shakedown.core.run.state.Timeline;
import dev.shakedown.core.schedule.RunCalendar;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Waits for a steady state and a ready fault, checks the limits once more, and injects. */
record BaselineStep(RunRecorder recorder, LiveRun.Watch watch, Run run) {
  /** Service proxies lag behind a change that came just before the run. */
  private static final Duration FALSE_START = Duration.ofSeconds(3);

  private static final Duration LONGEST_PREPARATION = Duration.ofSeconds(90);
  private static final int MOST_ATTEMPTS = 3;

  Decision decide() {
    Observation seen = recorder.seen();
    boolean first = run.repetition() == 1 || SearchRecord.trying(run).isPresent();
    Duration length = first ? seen.spec().baselineLength() : Duration.ZERO;
    Instant end = watch.stageSince().plus(length);
    Optional<Ending> blind = blindness();
    if (!seen.reached(end) || (blind.isEmpty() && !watch.settled(length, seen.now()))) {
      return recorder.stay(run, end);
    }
    Optional<Ending> unsteady = first ? blind.or(this::unsteadyProbe) : Optional.empty();
    boolean doubtful =
        unsteady.isPresent()
            || (first && watch.readings().stream().anyMatch(ProbeReading::unansweredAtBaseline));
    Optional<Decision> instead =
        doubtful ? anotherAttempt().or(() -> unsteady.map(this::refuse)) : Optional.empty();
    if (instead.isPresent()) {
      return instead.get();
    }
    if (!recorder.live().fault().ready()) {
      Instant limit = end.plus(LONGEST_PREPARATION);
      return seen.reached(limit)
          ? refuse(
              Ending.refused(
                  "FaultNotReady",
                  "%s was not ready %s after the baseline; look at the operator's log and its pods' events."
                      .formatted(
                          run.also().isEmpty() ? run.fault() : "One of the faults",
                          Durations.format(LONGEST_PREPARATION))))
          : recorder.stay(run, limit);
    }
    Optional<Ending> harm = unsteadyTarget();
    if (harm.isPresent()) {
      return refuse(harm.get());
    }
    return new LeaderStep(recorder, run).confirm().orElseGet(this::injectIfAllowed);
  }

  private Decision injectIfAllowed() {
    return PermissionRule.firstObjection(recorder.guards().permissions(), recorder.seen())
        .or(
            () ->
                new JointPlanner(recorder.guards(), recorder.seen())
                    .lastObjection(watch.target(), run, _ -> true))
        .or(this::closedWindow)
        .map(this::refuse)
        .orElseGet(this::inject);
  }

  private Decision inject() {
    Instant now = recorder.seen().now();
    String message = "Injecting %s.".formatted(RunParts.describe(RunParts.of(run).subList(0, 1)));
    return recorder
        .enter(
            Phase.Injecting,
            Timeline.add(
                run.withInjectedAt(now)
                    .withVictims(
                        run.victims().stream()
                            .map(
                                victim ->
                                    new Run.Victim(victim.name(), victim.uid(), victim.node(), 0))
                            .toList()),
                now,
                "Injected",
                message),
            message,
            new Action.Inject())
        .after(Decision.Recheck.EVERYTHING);
  }

  private Optional<Ending> blindness() {
    return watch.readings().stream()
        .filter(reading -> reading.blindness() != null)
        .findFirst()
        .map(
            reading ->
                Ending.refused(
                    Reasons.PROBE_BLIND,
                    "Nothing is injected that cannot be watched, and probe %s %s"
                        .formatted(reading.plan().name(), reading.blindness())));
  }

  private Optional<Ending> unsteadyProbe() {
    return watch.readings().stream()
        .flatMap(reading -> reading.plan().refusal(reading).stream())
        .findFirst();
  }

  /** A wrong guess at the protocol, or trouble at the very start, earns another baseline. */
  private Optional<Decision> anotherAttempt() {
    List<ProbePlan> plans = watch.readings().stream().map(ProbeReading::plan).toList();
    List<ProbePlan> fallbacks =
        watch.readings().stream()
            .map(reading -> reading.plan().fallback(reading).orElse(reading.plan()))
            .toList();
    if (!fallbacks.equals(plans) && watch.attempt() < MOST_ATTEMPTS) {
      return Optional.of(
          remeasure(
              fallbacks,
              "The Service does not answer HTTP, so the baseline is measured again over TCP."));
    }
    boolean falseStart =
        watch.readings().stream()
            .map(reading -> reading.before().lastFailure())
            .allMatch(last -> last == null || last.isBefore(watch.stageSince().plus(FALSE_START)));
    boolean checkFailed =
        watch.readings().stream()
            .anyMatch(reading -> !reading.plan().waitingHelps() && reading.before().failed() > 0);
    if (falseStart && !checkFailed && watch.attempt() == 1) {
      return Optional.of(
          remeasure(plans, "The baseline started unsteadily, so it is measured once more."));
    }
    return Optional.empty();
  }

  private Decision remeasure(List<ProbePlan> plans, String message) {
    return recorder.enter(
        Phase.Baseline,
        Timeline.add(run, recorder.seen().now(), "Baseline", message),
        message,
        new Action.Remeasure(plans),
        new Action.Renew());
  }

  private Optional<Ending> unsteadyTarget() {
    Set<String> members = watch.target().allMembers().map(PodState::uid).collect(toSet());
    return HarmedPod.between(
            watch.snapshot(), recorder.seen().view(), pod -> members.contains(pod.uid()))
        .stream()
        .findFirst()
        .map(
            hurt ->
                Ending.refused(
                    Reasons.NO_STEADY_STATE,
                    "%s before the fault; run again when the target is steady.".formatted(hurt)));
  }

  private Optional<Ending> closedWindow() {
    Observation seen = recorder.seen();
    ExperimentSchedule schedule = seen.spec().schedule();
    if (schedule == null
        || new RunCalendar(schedule).allows(seen.now(), seen.spec().faultLength())) {
      return Optional.empty();
    }
    return Optional.of(
        Ending.refused(
            WaitRule.OUTSIDE_WINDOW,
            "The fault would outlast schedule.windows, or reach a blackout; start earlier."));
  }

  private Decision refuse(Ending ending) {
    return recorder.conclude(run, ending);
  }
}
