package dev.shakedown.app.run.simulation;

import static dev.shakedown.app.run.simulation.Violation.unless;

import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.SearchResult;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.run.limit.Ceilings;
import java.util.List;

/** What a search promises, whose later steps may go wrong and leave the verdict as it is. */
final class SearchReferee {
  private SearchReferee() {}

  /** Whether the run is past the fault's own value. */
  static boolean goesOn(Run run) {
    return run != null && run.search() != null && run.search().own() != null;
  }

  static long mostInjections(ExperimentSpec spec, Ceilings ceilings) {
    return spec.search() == null
        ? spec.repetitions()
        : Math.max(spec.repetitions(), ceilings.maxDuration().dividedBy(spec.faultLength()));
  }

  static void finished(Run run, List<Injection> injections) {
    int own = (int) injections.stream().filter(it -> it.run.search() == null).count();
    List<SearchResult.Step> steps = run.search().steps();
    unless(injections.size() < own + steps.size(), "a search hid a step");
    for (Injection injection : injections) {
      int step = (int) Math.max(0, injection.run.repetition() - own);
      unless(
          steps.get(step).result() != SearchResult.Result.Held
              || (injection.bites && !injection.lapsed),
          "a step held with a fault that was unproven or lapsed");
    }
    unless(
        steps.getFirst().result() == SearchResult.Result.Held,
        "a search went on from a value that did not hold");
    unless(
        run.verdict() != Verdict.Passed || injections.stream().noneMatch(Injection::inPlace),
        "a search passed with a fault left");
  }
}
