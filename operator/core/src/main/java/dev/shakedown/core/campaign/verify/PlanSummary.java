package dev.shakedown.core.campaign.verify;

import static dev.shakedown.core.text.Wording.count;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.audit.VerifyProgress;
import dev.shakedown.api.audit.VerifyProgress.State;
import dev.shakedown.api.audit.VerifyProgress.Step;
import dev.shakedown.api.audit.VerifyProgressBuilder;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.campaign.Campaign.Next;
import dev.shakedown.core.campaign.dependency.EdgeStudy;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what a plan will run and for how long, and what it has cost so far. */
record PlanSummary(Agenda agenda) {
  /** To start an injector or a pod, and to recover. */
  private static final Duration USUAL_OVERHEAD = Duration.ofSeconds(4);

  private record Left(int runs, Duration time) {
    Left plus(Left other) {
      return new Left(runs + other.runs, time.plus(other.time));
    }
  }

  VerifyProgress progress() {
    List<Run> finished = agenda.tasks().stream().flatMap(task -> task.run().stream()).toList();
    Left left = left();
    Duration spent =
        finished.stream()
            .filter(run -> run.startedAt() != null && run.finishedAt() != null)
            .map(run -> Duration.between(run.startedAt(), run.finishedAt()))
            .reduce(Duration.ZERO, Duration::plus);
    Next next = agenda.next();
    VerifyProgress figures =
        VerifyProgressBuilder.builder()
            .runs(finished.size() + left.runs)
            .finished(finished.size())
            .time(about(spent.plus(left.time)))
            .timeLeft(about(left.time))
            .nextRunTime(
                next instanceof Next.Wait(var until) && until != null
                    ? until.truncatedTo(ChronoUnit.SECONDS)
                    : null)
            .requests(finished.stream().mapToLong(run -> sum(run, Figures::requests)).sum())
            .lostRequests(finished.stream().mapToLong(run -> sum(run, Figures::failed)).sum())
            .steps(steps())
            .warnings(warnings())
            .state(state(next, left))
            .message("")
            .build();
    return figures.withMessage(message(figures));
  }

  private Left left() {
    Stream<Left> single =
        agenda.tasks().stream()
            .filter(task -> task.call() == null || task.round() == Task.Round.REPLACEMENTS)
            .flatMap(task -> length(task).stream())
            .map(length -> new Left(1, length.plus(USUAL_OVERHEAD)));
    Stream<Left> studies =
        agenda.callers().stream()
            .flatMap(caller -> caller.forecast().stream())
            .map(edge -> new Left(edge.runsLeft(), edge.timeLeft()));
    return Stream.concat(single, studies).reduce(new Left(0, Duration.ZERO), Left::plus);
  }

  /** Nothing for a task that has no run to come. */
  private static Optional<Duration> length(Task task) {
    return task.due()
        .map(Task.Due::length)
        .or(
            () ->
                Optional.ofNullable(task.experiment())
                    .filter(_ -> task.isRunning() || task.state() instanceof EvidenceState.Held)
                    .map(ResilienceExperiment::getSpec)
                    .map(spec -> spec.baselineLength().plus(spec.faultLength())));
  }

  private State state(Next next, Left left) {
    if (next instanceof Next.Start || next.equals(new Next.Wait(null))) {
      return State.Running;
    }
    if (left.runs == 0) {
      return State.Done;
    }
    return agenda.plan().verify().dryRun() ? State.Proposed : State.Waiting;
  }

  private String message(VerifyProgress plan) {
    String growth =
        agenda.callers().stream().anyMatch(CallerStudy::isSurveying)
                && !agenda.plan().callFaults().isEmpty()
            ? " The plan grows with each call that is found and that no manifest names."
            : "";
    String standing =
        "%d of %s finished, with about %s left."
            .formatted(plan.finished(), count(plan.runs(), "run"), plan.timeLeft());
    return switch (plan.state()) {
      case Proposed ->
          "%s would take about %s; remove verify.dryRun to start.%s"
              .formatted(count(plan.runs() - plan.finished(), "run"), plan.timeLeft(), growth);
      case Running ->
          standing
              + agenda.tasks().stream()
                  .filter(Task::isRunning)
                  .findFirst()
                  .map(PlanSummary::now)
                  .orElse("")
              + growth;
      case Waiting ->
          standing
              + " "
              + (plan.nextRunTime() == null
                  ? whyStuck()
                  : "The next may start at %s.".formatted(plan.nextRunTime()));
      case Done ->
          "%s took %s, and the probes lost %d of %s."
              .formatted(
                  count(plan.finished(), "run"),
                  plan.time(),
                  plan.lostRequests(),
                  count(plan.requests(), "request"));
    };
  }

  private static String now(Task task) {
    ResilienceExperiment experiment = task.experiment();
    boolean queued = experiment != null && ExperimentStatus.of(experiment).waiting() != null;
    return " Now: %s.%s".formatted(task, queued ? " " + task.state().message(task.obstacle()) : "");
  }

  private String whyStuck() {
    return agenda.tasks().stream()
        .filter(task -> task.due().isPresent() || task.state() instanceof EvidenceState.Held)
        .findFirst()
        .map(
            task ->
                "%s waits: %s"
                    .formatted(
                        task,
                        task.due().isEmpty()
                            ? "Experiment %s is halted or suspended."
                                .formatted(task.experimentName())
                            : agenda
                                .obstacle(task)
                                .orElse("It fits in none of verify.windows; lengthen one.")))
        .orElse("See status.matrix for what waits.");
  }

  private List<Step> steps() {
    var steps = new ArrayList<Step>();
    for (Task task : agenda.tasks()) {
      if (task.experiment() != null || task.due().isPresent()) {
        steps.add(
            new Step(
                name(task.workload()),
                task.fault(),
                task.call() == null ? null : Task.describe(task.call()),
                task.state().state(),
                task.run().map(run -> sum(run, Figures::failed)).orElse(0L),
                task.experimentName()));
      }
    }
    // A study knows only its next run for certain. Each fault that it has yet to use is a step too.
    var begun = new HashSet<Step>();
    steps.forEach(step -> begun.add(untried(step.workload(), step.fault(), step.peer())));
    for (CallerStudy caller : agenda.callers()) {
      for (EdgeStudy edge : caller.forecast()) {
        agenda.plan().callFaults().stream()
            .filter(_ -> edge.runsLeft() > 0)
            .map(fault -> untried(name(caller.workload()), fault, Task.describe(edge.call())))
            .filter(begun::add)
            .forEach(steps::add);
      }
    }
    steps.sort(Comparator.comparing(step -> Task.Round.of(step.fault())));
    return steps;
  }

  private static Step untried(String workload, Verify.Fault fault, @Nullable String peer) {
    return new Step(workload, fault, peer, MatrixCell.State.Untried, 0, null);
  }

  /** One sentence for each reason, with the workloads to which it applies. */
  private List<String> warnings() {
    var byReason = new LinkedHashMap<String, Set<String>>();
    BiConsumer<VerifyPlan.Candidate, String> note =
        (workload, reason) ->
            byReason.computeIfAbsent(reason, _ -> new LinkedHashSet<>()).add(name(workload));
    for (CallerStudy caller : agenda.callers()) {
      caller
          .workload()
          .notObserved()
          .or(() -> caller.isSurveying() ? Optional.empty() : caller.survey().failure())
          .ifPresent(reason -> note.accept(caller.workload(), "not observed. " + reason));
    }
    agenda.tasks().stream()
        .filter(task -> task.round() == Task.Round.WORKLOADS)
        .forEach(
            task ->
                task.workload()
                    .notForced()
                    .ifPresent(reason -> note.accept(task.workload(), "no fault. " + reason)));
    for (Task task : agenda.tasks()) {
      task.run()
          .filter(run -> task.round() == Task.Round.WORKLOADS && run.verdict() == Verdict.Refused)
          .ifPresent(
              run ->
                  note.accept(
                      task.workload(),
                      "%s was refused. %s".formatted(task.fault(), run.message())));
    }
    return Stream.concat(
            agenda.brokenPods().map(BrokenPod::advice),
            byReason.entrySet().stream()
                .map(entry -> Wording.listed(entry.getValue()) + ": " + entry.getKey()))
        .toList();
  }

  private static String name(VerifyPlan.Candidate workload) {
    return workload.ref().kind() + "/" + workload.ref().name();
  }

  /** Over the probes that send requests. An earlier release did not say which those are. */
  private static long sum(Run run, ToLongFunction<Figures> figure) {
    return run.probes().stream()
        .filter(probe -> probe.metFault() != null || probe.derived())
        .mapToLong(probe -> figure.applyAsLong(requireNonNullElse(probe.during(), Figures.NONE)))
        .sum();
  }

  private static String about(Duration time) {
    long seconds = time.toSeconds();
    if (seconds < 60) {
      return seconds + "s";
    }
    return seconds < 3600
        ? "%dm%ds".formatted(seconds / 60, seconds % 60)
        : "%dh%dm".formatted(seconds / 3600, seconds / 60 % 60);
  }
}
