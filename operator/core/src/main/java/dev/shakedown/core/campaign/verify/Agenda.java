package dev.shakedown.core.campaign.verify;

import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.core.campaign.Campaign;
import dev.shakedown.core.campaign.Campaign.Next;
import dev.shakedown.core.campaign.verify.Task.Round;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A plan's tasks in their order, and which of them starts next. */
final class Agenda {
  /** Few connections suggest a pool, which a reset may leave broken. So those are reset last. */
  private static final Comparator<Task> ORDER =
      Comparator.comparing(Task::round)
          .thenComparingLong(
              task ->
                  task.round() == Round.RESETS && task.call() != null
                      ? -task.call().connections()
                      : 0);

  private final VerifyPlan plan;
  private final Campaign.Results results;
  private final VerifyHours hours;
  private final List<CallerStudy> callers = new ArrayList<>();
  private final List<Task> tasks = new ArrayList<>();
  private final Map<Duration, Optional<Instant>> openings = new HashMap<>();

  Agenda(VerifyPlan plan, Campaign.Results results) {
    this.plan = plan;
    this.results = results;
    hours = new VerifyHours(plan.verify());
    var experiments = new TreeMap<String, ResilienceExperiment>();
    results.experiments().forEach(it -> experiments.put(it.getMetadata().getName(), it));
    for (VerifyPlan.Candidate workload : plan.workloads()) {
      tasks.addAll(new WorkloadFaults(plan, workload).tasks(experiments, results.now()));
      if (plan.looksForCalls()) {
        var caller = new CallerStudy(plan, workload, experiments, results.now());
        callers.add(caller);
        tasks.addAll(caller.tasks());
      }
    }
    tasks.sort(ORDER);
  }

  VerifyPlan plan() {
    return plan;
  }

  List<CallerStudy> callers() {
    return callers;
  }

  List<Task> tasks() {
    return tasks;
  }

  Stream<BrokenPod> brokenPods() {
    return callers.stream().flatMap(caller -> caller.brokenPods().stream());
  }

  /** A broken pod would have a run refused again, so its remaining tries are kept for later. */
  Optional<String> obstacle(Task task) {
    boolean upset = task.due().filter(Task.Due::followsARefusal).isPresent();
    return task.obstacle()
        .or(() -> brokenPods().filter(_ -> upset).findFirst().map(BrokenPod::advice));
  }

  List<ResilienceExperiment> unplanned() {
    var planned =
        tasks.stream().map(Task::experimentName).collect(Collectors.toCollection(HashSet::new));
    return results.experiments().stream()
        .filter(it -> !planned.contains(it.getMetadata().getName()))
        .toList();
  }

  Next next() {
    if (tasks.stream().anyMatch(Task::isRunning)
        || results.experiments().stream()
            .anyMatch(it -> ExperimentStatus.of(it).activeRun() != null)) {
      return new Next.Wait(null);
    }
    if (plan.verify().dryRun()) {
      return new Next.Done();
    }
    var later = new ArrayList<Instant>();
    boolean callsToCome = false;
    for (Task task : tasks) {
      Task.Due due = task.due().filter(_ -> obstacle(task).isEmpty()).orElse(null);
      if (due == null || (callsToCome && task.round() == Round.RESETS)) {
        continue;
      }
      Instant start = firstStart(due).orElse(null);
      if (start != null && start.isAfter(results.now())) {
        later.add(start);
        callsToCome |= task.round() != Round.WORKLOADS && task.round() != Round.RESETS;
      } else if (start != null) {
        return new Next.Start(
            WrittenExperiments.write(
                plan.audit(), task, due, hours.lastStart(results.now(), due.length())));
      }
    }
    return later.isEmpty() ? new Next.Done() : new Next.Wait(Collections.min(later));
  }

  /** Nothing if the run fits in no window. */
  private Optional<Instant> firstStart(Task.Due due) {
    return due.at().isAfter(results.now())
        ? hours.firstStart(due.at(), due.length())
        : openings.computeIfAbsent(due.length(), length -> hours.firstStart(results.now(), length));
  }
}
