package dev.shakedown.core.campaign.verify;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.campaign.dependency.CallSurvey;
import dev.shakedown.core.campaign.dependency.EdgeStudy;
import dev.shakedown.core.campaign.dependency.StudyStep;
import dev.shakedown.core.campaign.verify.Task.Round;
import dev.shakedown.core.campaign.verify.VerifyPlan.Candidate;
import dev.shakedown.core.evidence.Review;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The survey of one workload's calls, and the study of each, as its experiments stand.
 *
 * <p>Each run has an experiment of its own, which is never updated. Its name says which step it is
 * and of which template, so after a rollout none is found and the study starts again.
 */
final class CallerStudy {
  /** A refused run is followed after 5 s, then four times as long each time. */
  private static final Duration FIRST_RETRY = Duration.ofSeconds(5);

  private final VerifyPlan plan;
  private final Candidate workload;
  private final NavigableMap<String, ResilienceExperiment> experiments;
  private final Instant now;
  private final RunRequest request;
  private final CallSurvey survey;
  private final List<EdgeStudy> edges;
  private final List<BrokenPod> broken;
  private final List<Task> tasks = new ArrayList<>();

  CallerStudy(
      VerifyPlan plan,
      Candidate workload,
      NavigableMap<String, ResilienceExperiment> experiments,
      Instant now) {
    this.plan = plan;
    this.workload = workload;
    this.experiments = experiments;
    this.now = now;
    request = new RunRequest(plan.subject(workload), 1);
    survey = new CallSurvey(workload.caller(), plan.verify(), runs(null));
    edges = survey.calls().stream().map(call -> survey.study(call, runs(call))).toList();
    broken = edges.stream().flatMap(edge -> BrokenPod.of(workload, edge).stream()).toList();
    add(null, survey.next());
    edges.forEach(
        edge ->
            add(edge.call(), edge.next().map(this::sparingBrokenPods).or(() -> replacement(edge))));
  }

  Candidate workload() {
    return workload;
  }

  CallSurvey survey() {
    return survey;
  }

  List<EdgeStudy> edges() {
    return edges;
  }

  List<BrokenPod> brokenPods() {
    return broken;
  }

  /** Whether more of its pods are still to be observed. */
  boolean isSurveying() {
    return workload.notObserved().isEmpty() && survey.next().isPresent();
  }

  /** Whether its calls were looked for, and none is left to look for. */
  boolean isSurveyed() {
    return survey.next().isEmpty() && survey.failure().isEmpty();
  }

  /** The studies that are left, with those that the manifests suggest until the survey is in. */
  List<EdgeStudy> forecast() {
    if (workload.notObserved().isPresent()) {
      return List.of();
    }
    return isSurveying() && edges.isEmpty()
        ? workload.expected().stream().map(call -> survey.study(call, Map.of())).toList()
        : edges;
  }

  /** The finished runs, and the next run of the survey or of each study. */
  List<Task> tasks() {
    return tasks;
  }

  String experimentName(@Nullable Call call, String key) {
    return WrittenExperiments.stepPrefix(plan.audit(), workload.ref(), request.subject(), call)
        + key;
  }

  private StudyStep sparingBrokenPods(StudyStep step) {
    ExperimentSpec spec = step.spec();
    for (BrokenPod pod : broken) {
      spec = pod.spare(spec);
    }
    return new StudyStep(step.key(), spec, step.last());
  }

  /** It is tried once, and only by a team that has agreed to pod kills. */
  private Optional<StudyStep> replacement(EdgeStudy edge) {
    return broken.stream()
        .filter(
            pod ->
                pod.call().equals(edge.call())
                    && plan.verify().faults().contains(Verify.Fault.podKill))
        .findFirst()
        .map(BrokenPod::eviction)
        .filter(step -> !edge.runs().containsKey(step.key()));
  }

  private void add(@Nullable Call call, Optional<StudyStep> next) {
    var finished = new ArrayList<Run>();
    runs(call).entrySet().stream()
        .sorted(Comparator.comparing(entry -> entry.getValue().startedAt()))
        .forEach(
            entry -> {
              Run run = entry.getValue();
              Verify.Fault fault = Review.faultOf(run).orElse(Verify.Fault.observe);
              finished.add(run);
              tasks.add(
                  new Task(
                      round(fault),
                      workload,
                      fault,
                      call,
                      experiments.get(experimentName(call, entry.getKey())),
                      new EvidenceState.Answered(run),
                      Optional.empty(),
                      Optional.empty()));
            });
    next.filter(_ -> workload.notObserved().isEmpty())
        .ifPresent(step -> tasks.add(pending(call, step, finished)));
  }

  private Task pending(@Nullable Call call, StudyStep step, List<Run> finished) {
    String name = experimentName(call, step.key());
    var fault = Verify.Fault.valueOf(FaultCatalogue.parse(step.spec().fault()).name());
    Run previous = finished.isEmpty() ? null : finished.getLast();
    ResilienceExperiment found = experiments.get(name);
    EvidenceState state =
        found == null
            ? new EvidenceState.Untried(request)
            : EvidenceState.of(found, request, true, now);
    boolean kept =
        state instanceof EvidenceState.Running || (found != null && EvidenceState.isHeld(found));
    if (found != null && !kept) {
      // It was edited, or missed its window. No task names it, so it is deleted and written again.
      state = new EvidenceState.Running("Its experiment is being written again.");
    }
    return new Task(
        step.last() ? Round.RESETS : round(fault),
        workload,
        fault,
        call,
        kept ? found : null,
        found != null && kept && !(state instanceof EvidenceState.Running)
            ? new EvidenceState.Held()
            : state,
        found == null
            ? Optional.of(new Task.Due(name, step.spec(), request, notBefore(finished), previous))
            : Optional.empty(),
        workload.delay());
  }

  private static Round round(Verify.Fault fault) {
    return fault == Verify.Fault.podKill ? Round.REPLACEMENTS : Round.of(fault);
  }

  private Instant notBefore(List<Run> finished) {
    long refused =
        finished.reversed().stream().takeWhile(run -> run.verdict() == Verdict.Refused).count();
    return refused == 0
        ? now
        : requireNonNullElse(finished.getLast().finishedAt(), now)
            .plus(FIRST_RETRY.multipliedBy(1L << (2 * (Math.min(refused, 3) - 1))));
  }

  /** The runs that ended just as they were asked for, by the key of their step. */
  private Map<String, Run> runs(@Nullable Call call) {
    String prefix = experimentName(call, "");
    var runs = new TreeMap<String, Run>();
    experiments
        .subMap(prefix, prefix + Character.MAX_VALUE)
        .forEach(
            (name, experiment) ->
                EvidenceState.of(experiment, request, true, now)
                    .finished()
                    .filter(run -> run.generation() == 1)
                    .ifPresent(run -> runs.put(name.substring(prefix.length()), run)));
    return runs;
  }
}
