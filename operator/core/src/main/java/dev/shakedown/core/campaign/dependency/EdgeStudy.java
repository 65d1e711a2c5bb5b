package dev.shakedown.core.campaign.dependency;

import dev.shakedown.api.Durations;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.api.experiment.CallTiming;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Measures one call with the runs of {@link EdgeStage}. It remembers nothing, and repeats by itself
 * a run that was refused, was cut short, or hit a pod that got no request.
 *
 * @param runs the finished runs, whatever their verdict, by the key of their step
 */
public record EdgeStudy(CallSurvey survey, Call call, Map<String, Run> runs) {
  private static final int MOST_TRIES = 3;

  public Optional<StudyStep> next() {
    return stagesLeft().stream()
        .findFirst()
        .map(
            stage ->
                new StudyStep(
                    RunReading.key(stage.key(), tries(stage).size()),
                    spec(stage),
                    stage.fault == Verify.Fault.connectionReset));
  }

  /** How many more runs it takes, if none has to be repeated. */
  public int runsLeft() {
    return stagesLeft().size();
  }

  /** How long those usually take. */
  public Duration timeLeft() {
    return Duration.ofSeconds(stagesLeft().stream().mapToInt(stage -> stage.usualSeconds).sum());
  }

  /** What is known so far. {@link EdgeFacts#together} completes it from the other edges. */
  public EdgeFacts facts() {
    return new EdgeAssessment(this).facts();
  }

  /** Why the call is not forced, if it is not. */
  Optional<String> obstacle() {
    if (Stream.of(EdgeStage.values()).noneMatch(this::allowed)) {
      return Optional.of("verify.faults lists none of latency, partition and connectionReset.");
    }
    if (probes().stream().allMatch(probe -> probe.traffic() == null)) {
      return Optional.of("No request is known to matter; add one to verify.probes.");
    }
    if (caller().replicas() < 2) {
      return Optional.of(
          "The caller has one pod, so a fault would hit every request; add a replica.");
    }
    return call.protocol().equals(Call.TCP)
        ? Optional.empty()
        : Optional.of("Calls over UDP are not forced.");
  }

  Caller caller() {
    return survey.caller();
  }

  List<Probe> probes() {
    return caller().probes(survey.verify());
  }

  List<RunReading> tries(EdgeStage stage) {
    return RunReading.tries(stage.key(), runs);
  }

  /** The run that answers a stage's question. */
  Optional<RunReading> answer(EdgeStage stage) {
    return tries(stage).stream().filter(this::tells).findFirst();
  }

  CallTiming timing(EdgeStage stage) {
    return answer(stage).map(RunReading::timing).orElse(CallTiming.NONE);
  }

  boolean tells(RunReading reading) {
    return reading.ranItsCourse() && !(reading.idle() && survey.reached());
  }

  Stream<RunReading> answers() {
    return Stream.of(EdgeStage.values())
        .filter(stage -> stage != EdgeStage.RECONNECT)
        .flatMap(stage -> tries(stage).stream())
        .filter(this::tells);
  }

  boolean allowed(EdgeStage stage) {
    return survey.verify().faults().contains(stage.fault);
  }

  private List<EdgeStage> stagesLeft() {
    boolean hopeless =
        answers().findAny().isEmpty()
            && Stream.of(EdgeStage.values()).anyMatch(stage -> tries(stage).size() >= MOST_TRIES);
    if (obstacle().isPresent() || hopeless || answers().anyMatch(RunReading::neverRecovered)) {
      return List.of();
    }
    return Stream.of(EdgeStage.values())
        .filter(stage -> allowed(stage) && tries(stage).size() < MOST_TRIES && isOpen(stage))
        .toList();
  }

  private boolean isOpen(EdgeStage stage) {
    boolean unanswered = answer(stage).isEmpty();
    var delays = new DelayTolerance(this);
    return switch (stage) {
      case SLOW, DOWN, RESET -> unanswered;
      // Until the slow run is in, this stands for whichever of the two follows it.
      case MARGIN ->
          answer(EdgeStage.SLOW).isEmpty()
              ? tries(EdgeStage.SLOW).size() < MOST_TRIES
              : delays.nextDelay().isPresent();
      case LOAD -> unanswered && delays.needsLoad();
      case RECONNECT -> unanswered && new Reconnection(this).inDoubt();
      case HEALTH ->
          tries(stage).isEmpty() && !allowed(EdgeStage.DOWN) && !caller().healthChecks().isEmpty();
    };
  }

  private ExperimentSpec spec(EdgeStage stage) {
    // The pods that were idle last are the likeliest to be idle still.
    List<String> idle =
        tries(stage).stream().filter(RunReading::idle).map(RunReading::victim).toList();
    var specs = new EdgeSpecs(caller(), call, probes(), idle.isEmpty() ? survey.idlePods() : idle);
    return switch (stage) {
      case SLOW -> specs.slow();
      case MARGIN -> specs.margin(new DelayTolerance(this).nextDelay().orElseThrow());
      case LOAD ->
          specs.load(
              Durations.parse(answer(EdgeStage.SLOW).orElseThrow().timing().answeredAfter(), "0s"));
      // A check that needs a header or TLS gets the run refused, and is then left out.
      case DOWN ->
          specs.down(tries(stage).stream().noneMatch(it -> it.run().verdict() == Verdict.Refused));
      case HEALTH -> specs.health();
      case RESET -> specs.reset();
      case RECONNECT -> specs.watch(answer(EdgeStage.RESET).orElseThrow().victim());
    };
  }
}
