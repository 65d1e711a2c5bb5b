package dev.shakedown.core.run.verdict;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Expect;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.ProbeBuilder;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.kube.ControllerState;
import dev.shakedown.core.probe.Judgement;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.probe.catalogue.ProbeCatalogue;
import dev.shakedown.core.run.state.LiveRun;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.run.state.RunParts;
import dev.shakedown.core.run.state.Timeline;
import dev.shakedown.core.text.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns evidence into a verdict. */
public record Judge(Set<EvidenceRule> evidence, Observation seen, Run run) {
  private static final String EXPECTATION_BROKEN = "ExpectationBroken";

  /** A probe that guards more than availability says more about the cause, so it speaks first. */
  private static final Comparator<ProbeReading> MOST_TELLING_FIRST =
      Comparator.comparing(reading -> Outcomes.ofGuard(reading.plan().probe(), false) == null);

  /**
   * The verdict on a system that has recovered.
   *
   * @param measureOn whether more samples without the fault could give a better one
   */
  public record Ruling(Ending ending, boolean measureOn) {}

  public Ruling recovered(List<ProbeReading> readings) {
    Optional<Ending> undecided = Optional.empty();
    boolean measureOn = false;
    var caveats = new ArrayList<String>();
    for (ProbeReading reading : readings.stream().sorted(MOST_TELLING_FIRST).toList()) {
      ProbePlan plan = reading.plan();
      switch (plan.judge(reading)) {
        case Judgement.Broken(String what) -> {
          return new Ruling(
              broken(plan.probe(), what, plan.advice(reading, run), Outcome.RecoverableDegradation),
              false);
        }
        case Judgement.Undecided open -> {
          undecided =
              undecided.or(
                  () ->
                      Optional.of(
                          Ending.inconclusive(
                              "TooSmallToTell",
                              "Probe %s %s.".formatted(plan.name(), open.why()))));
          measureOn |= open.measureOn();
        }
        case Judgement.Held(String caveat) ->
            Stream.ofNullable(caveat)
                .forEach(text -> caveats.add("Probe %s %s.".formatted(plan.name(), text)));
      }
    }
    Optional<Ending> settled =
        restarts()
            .overLimit(injection(), Outcome.RecoverableDegradation)
            .or(() -> new JointEvidence(evidence, seen, run).gap(readings));
    return settled
        .map(ending -> new Ruling(ending, false))
        .orElse(new Ruling(undecided.orElseGet(() -> passed(readings, caveats)), measureOn));
  }

  /** What the window after the fault holds against the system, if anything. */
  public Optional<Ending> unrecovered(LiveRun.Watch watch) {
    return watch.readings().stream()
        .sorted(MOST_TELLING_FIRST)
        .flatMap(
            reading ->
                reading
                    .plan()
                    .unrecovered(reading, false)
                    .map(what -> unrecovered(reading, what, watch))
                    .stream())
        .findFirst();
  }

  public Ending podsNotBack(ControllerState workload, int ready, int needed) {
    String where =
        seen.fault().restartsVictims()
            ? "read the events and the log of %s, whose new container starts on the files that the killed one left"
                .formatted(Wording.firstFew(run.victims().stream().map(Run.Victim::name).toList()))
            : "look at the events of its pods";
    return noRecovery(
        "%s had %d of %s ready when recovery.within (%s) was used up; %s."
            .formatted(workload.ref(), ready, Wording.count(needed, "pod"), within(), where));
  }

  public Ending podsLate(String took) {
    return noRecovery(
        "%s took %s to get its ready pods back (recovery.within is %s); look at how long its pods take to start."
            .formatted(Wording.firstFew(run.workloads()), took, within()));
  }

  public Ending probeLate(String probe, String took) {
    return noRecovery(
        "Probe %s still lost requests %s after the kill (recovery.within is %s)."
            .formatted(probe, took, within()));
  }

  /** The last word on any run: what it has already shown outranks what it did not see. */
  public Ending conclude(Ending ending) {
    boolean comparable =
        seen.generation() == run.generation() && seen.experiment().getSpec() != null;
    if (!comparable) {
      return ending;
    }
    boolean open =
        ending.verdict() == Verdict.Inconclusive
            && !ending.reason().equals(Reasons.TARGET_ROLLED_OUT)
            && run.timeline().stream().noneMatch(this::isThisRecovery);
    Optional<Ending> shown =
        open
            ? alreadyBroken().or(() -> restarts().overLimit(injection(), Outcome.VerificationGap))
            : Optional.empty();
    return restarts().mentionedIn(shown.orElse(ending));
  }

  private boolean isThisRecovery(Run.Moment moment) {
    return moment.event().equals(Timeline.RECOVERED)
        && run.injectedAt() != null
        && !moment.time().isBefore(run.injectedAt());
  }

  private Optional<Ending> alreadyBroken() {
    for (ProbeResult result : run.probes()) {
      Probe probe =
          seen.spec().probes().stream()
              .filter(written -> written.name().equals(result.name()))
              .findFirst()
              .orElseGet(() -> ProbeBuilder.builder().name(result.name()).build());
      Optional<String> what =
          ProbeCatalogue.typeOf(probe)
              .alreadyBroken(
                  probe,
                  requireNonNullElse(result.during(), Figures.NONE),
                  requireNonNullElse(result.before(), Figures.NONE),
                  run.withdrawnAt() != null);
      if (what.isPresent() && probe.expectation().when() != Expect.When.AfterRecovery) {
        return Optional.of(broken(probe, what.get(), Optional.empty(), Outcome.VerificationGap));
      }
    }
    return Optional.empty();
  }

  private Ending broken(Probe probe, String what, Optional<String> advice, Outcome byDefault) {
    Outcome outcome = requireNonNullElse(Outcomes.ofGuard(probe, false), byDefault);
    return new Ending(
        Verdict.Failed,
        EXPECTATION_BROKEN,
        Wording.sentence(
            "Probe %s %s under %s".formatted(probe.name(), what, injection()),
            Outcomes.advice(outcome).or(() -> advice)),
        outcome);
  }

  private Ending unrecovered(ProbeReading reading, String what, LiveRun.Watch watch) {
    ProbePlan plan = reading.plan();
    List<Double> lowest =
        Stream.concat(
                watch.lowestAfter().getOrDefault(plan.name(), List.of()).stream(),
                Stream.ofNullable(reading.after().min()))
            .toList();
    Outcome outcome =
        requireNonNullElse(
            Outcomes.ofGuard(plan.probe(), Outcomes.keepsRising(lowest)), Outcome.NoRecovery);
    String when =
        plan.waitingHelps()
            ? "with recovery.within (%s) used up".formatted(within())
            : "after the fault";
    return new Ending(
        Verdict.Failed,
        outcome == Outcome.NoRecovery ? Reasons.NO_RECOVERY : EXPECTATION_BROKEN,
        Wording.sentence(
            "Probe %s %s %s".formatted(plan.name(), what, when), Outcomes.advice(outcome)),
        outcome);
  }

  private Ending passed(List<ProbeReading> readings, List<String> caveats) {
    if (seen.fault().breaksNothing() && run.proof() != null) {
      String held = readings.isEmpty() ? "" : " With no fault, every expectation held.";
      return new Ending(Verdict.Passed, "Observed", run.proof().message() + held, null);
    }
    String recovered =
        "%s recovered from %s in %s"
            .formatted(Wording.firstFew(run.workloads()), injection(), run.recoveryTime());
    if (readings.isEmpty()) {
      return new Ending(
          Verdict.Passed,
          "Recovered",
          recovered
              + "; only recovery was judged, because the spec has no probes and none can be derived"
              + " from a Service.",
          null);
    }
    List<ProbeReading> senders =
        readings.stream().filter(reading -> reading.plan().metFault(reading) != null).toList();
    String lost =
        senders.isEmpty()
            ? ""
            : ", with %d of %s lost"
                .formatted(
                    senders.stream().mapToLong(reading -> reading.during().failed()).sum(),
                    Wording.count(
                        senders.stream().mapToLong(reading -> reading.during().requests()).sum(),
                        "request"));
    List<String> missed =
        senders.stream()
            .filter(reading -> Boolean.FALSE.equals(reading.plan().metFault(reading)))
            .map(reading -> reading.plan().name())
            .toList();
    var sentences =
        new ArrayList<>(List.of("%s; every expectation held%s.".formatted(recovered, lost)));
    if (!missed.isEmpty()) {
      sentences.add(
          "No request of probe %s was seen to meet the fault, so that probe at most shows isolation from it, and is no evidence about the target."
              .formatted(Wording.firstFew(missed)));
    }
    sentences.addAll(caveats);
    return new Ending(
        Verdict.Passed, "ExpectationsHeld", String.join(" ", sentences), Outcomes.ofPass(readings));
  }

  private Restarts restarts() {
    return new Restarts(seen, run);
  }

  private static Ending noRecovery(String message) {
    return new Ending(Verdict.Failed, Reasons.NO_RECOVERY, message, Outcome.NoRecovery);
  }

  private String within() {
    return Durations.format(seen.spec().recoveryLimit());
  }

  private String injection() {
    return RunParts.describe(run.injectedAt() == null ? RunParts.of(run) : RunParts.injected(run))
        + (run.repetition() > 1 && run.search() == null
            ? " (repetition %d)".formatted(run.repetition())
            : "");
  }
}
