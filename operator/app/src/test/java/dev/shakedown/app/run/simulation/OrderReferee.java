package dev.shakedown.app.run.simulation;

import static dev.shakedown.app.run.simulation.Violation.unless;

import dev.shakedown.api.experiment.After;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.Trigger;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.kube.PodState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Holds the operator to what one run's end means for later runs: no step after a failure, and no
 * fault on top of harm.
 */
final class OrderReferee {
  /** {@code requests} are those that the operator had noted by then, which knew nothing of it. */
  private record Harm(String experiment, String symptom, long second, Set<String> requests) {}

  private final World world;
  private final List<Harm> harms = new ArrayList<>();
  private final Map<String, Long> symptomSince = new HashMap<>();
  private final Map<String, Long> failedSince = new HashMap<>();
  private final Map<String, Integer> passes = new HashMap<>();
  private final Map<String, Integer> starts = new HashMap<>();

  OrderReferee(World world) {
    this.world = world;
  }

  void tick() {
    for (String app : Shop.APPS) {
      long serving = world.shop.podsOf(app).filter(PodState::serving).count();
      world.referee.note(
          symptomSince, "short " + app, serving < world.shop.workloads.get(app).desired());
      world.referee.note(symptomSince, "wedged " + app, world.shop.wedged(app, world.second));
    }
    harms.removeIf(harm -> !symptomSince.containsKey(harm.symptom));
  }

  void finished(ResilienceExperiment experiment, Run run) {
    String name = experiment.getMetadata().getName();
    world.referee.note(failedSince, name, run.verdict() != Verdict.Passed);
    if (run.verdict() == Verdict.Passed) {
      passes.merge(name, 1, Integer::sum);
      harms.removeIf(harm -> harm.experiment.equals(name));
    }
    if (run.outcome() != Outcome.NoRecovery) {
      return;
    }
    List<String> symptoms =
        run.message().startsWith("Probe")
            ? List.of("wedged " + experiment.getSpec().target().workload().name())
            : run.workloads().stream().map(ref -> "short " + ref.split("/", 2)[1]).toList();
    symptoms.stream()
        .filter(symptom -> world.referee.visible(symptomSince.get(symptom)))
        .forEach(symptom -> harms.add(new Harm(name, symptom, world.second, notedRequests())));
  }

  void starting(Injection first) {
    unless(!onTopOfHarm(first), "a run started before the last had recovered");
    After after = first.experiment.getSpec().after();
    if (after != null) {
      String name = first.experiment.getMetadata().getName();
      int passed = passes.getOrDefault(after.experiment(), 0);
      unless(passed > 0, "a step started although the one before had never passed");
      unless(
          first.experiment.getStatus().trigger().request() != null
              || starts.merge(name, 1, Integer::sum) <= passed,
          "one pass started a step twice");
    }
  }

  void injecting(Injection next) {
    unless(!onTopOfHarm(next), "a fault was injected before another run had recovered");
    var visited = new HashSet<String>();
    After after = next.isFirst() ? next.experiment.getSpec().after() : null;
    while (after != null) {
      unless(visited.add(after.experiment()), "a step of a cycle ran");
      unless(
          !world.referee.visible(failedSince.get(after.experiment())),
          "a step ran after a failure");
      ResilienceExperiment earlier = world.api.stored.get(after.experiment());
      after = earlier == null ? null : earlier.getSpec().after();
    }
  }

  private boolean onTopOfHarm(Injection next) {
    ExperimentStatus.Request request = next.experiment.getStatus().trigger().request();
    String asked =
        request == null ? null : next.experiment.getMetadata().getName() + request.annotation();
    return harms.stream()
        .filter(harm -> world.api.stored.containsKey(harm.experiment))
        .filter(harm -> world.referee.visible(harm.second))
        .anyMatch(harm -> asked == null || harm.requests.contains(asked));
  }

  private Set<String> notedRequests() {
    var noted = new HashSet<String>();
    world.api.stored.forEach(
        (name, experiment) -> {
          Trigger trigger = ExperimentStatus.of(experiment).trigger();
          if (trigger != null && trigger.request() != null) {
            noted.add(name + trigger.request().annotation());
          }
        });
    return noted;
  }
}
