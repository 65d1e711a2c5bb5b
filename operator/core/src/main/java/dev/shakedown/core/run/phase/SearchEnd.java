package dev.shakedown.core.run.phase;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.SearchResult;
import dev.shakedown.api.experiment.SearchResult.OwnValue;
import dev.shakedown.api.experiment.SearchResult.Result;
import dev.shakedown.api.experiment.SearchResult.Step;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.run.search.SearchPlan;
import dev.shakedown.core.run.search.SearchRecord;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.Reasons;
import java.util.Optional;

/**
 * How a run ends once its search is taken into account.
 *
 * <p>The fault's own value decides the verdict. A later step changes it only by leaving something
 * that a person must see to: a target that has not recovered, harm beyond the blast radius, or a
 * fault that is not confirmed gone. A run that a person stops is Aborted, as any other.
 */
record SearchEnd(Run run, Ending ending) {
  /** Stands in for the verdict of the fault's own value when no step could tell more. */
  static final Ending COMPLETE = new Ending(Verdict.Passed, "SearchComplete", "", null);

  static SearchEnd of(Observation seen, Run run, Ending ending) {
    SearchResult search = run.search();
    if (search == null || search.own() == null) {
      return atOwnValue(seen, run, ending);
    }
    OwnValue own = search.own();
    Optional<Step> open = SearchRecord.trying(run).filter(_ -> run.injectedAt() != null);
    Run closed = open.map(step -> SearchRecord.with(run, close(step, run, ending))).orElse(run);
    boolean clean = run.injectedAt() == null || run.cleanAt() != null;
    boolean stands =
        clean
            && (ending.verdict() == Verdict.Passed
                || ending.verdict() == Verdict.Refused
                || ending.outcome() == Outcome.VerificationGap);
    String earlyEnd = ending.verdict() == Verdict.Passed ? null : ending.message();
    SearchResult found = SearchRecord.finished(requireNonNull(closed.search()), earlyEnd);
    if (stands) {
      return new SearchEnd(
          SearchRecord.restoreOwn(closed, own).withSearch(found),
          reworded(own.ending(), own.ending().message() + " " + found.message()));
    }
    String message =
        "%s That was at %s, in a search from the fault's own %s."
            .formatted(
                ending.message(),
                search.steps().getLast().strength(),
                search.steps().getFirst().strength());
    return new SearchEnd(closed.withSearch(found), reworded(ending, message));
  }

  /** The run ended before any other value was tried. */
  private static SearchEnd atOwnValue(Observation seen, Run run, Ending ending) {
    boolean comparable = seen.generation() == run.generation() && SpecFlaws.of(seen).isEmpty();
    SearchPlan plan = comparable ? SearchPlan.of(seen.spec()).orElse(null) : null;
    if (plan == null || run.injectedAt() == null || ending.verdict() == Verdict.Refused) {
      return new SearchEnd(run, ending);
    }
    Step own = Step.open(plan.ownValue(), null);
    SearchResult only = requireNonNull(SearchRecord.with(run, close(own, run, ending)).search());
    return new SearchEnd(run.withSearch(SearchRecord.finished(only, null)), ending);
  }

  /** A step that was cut short has broken the target, however its recovery was judged. */
  static Step close(Step open, Run run, Ending ending) {
    if (open.message() != null) {
      return SearchRecord.closed(open, run, Result.Broke, open.message());
    }
    // Another workload's pod may have gone for its own reasons.
    boolean broke =
        ending.verdict() == Verdict.Failed
            || ending.reason().equals(Reasons.PROBE_ABORT)
            || ending.outcome() == Outcome.NoRecovery;
    Result result =
        broke
            ? Result.Broke
            : ending.verdict() == Verdict.Passed ? Result.Held : Result.Inconclusive;
    return SearchRecord.closed(open, run, result, ending.message());
  }

  private static Ending reworded(Ending ending, String message) {
    return new Ending(ending.verdict(), ending.reason(), message, ending.outcome());
  }
}
