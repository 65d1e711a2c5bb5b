package dev.shakedown.core.run.search;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.RunBuilder;
import dev.shakedown.api.experiment.SearchResult;
import dev.shakedown.api.experiment.SearchResult.OwnValue;
import dev.shakedown.api.experiment.SearchResult.Result;
import dev.shakedown.api.experiment.SearchResult.Step;
import dev.shakedown.core.text.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps {@code status.run.search}. It needs no spec, which may have been edited meanwhile. */
public final class SearchRecord {
  private SearchRecord() {}

  /** The step in progress, if the run is past the fault's own value. */
  public static Optional<Step> trying(Run run) {
    return Optional.ofNullable(run.search())
        .filter(search -> search.own() != null)
        .map(search -> search.steps().getLast())
        .filter(step -> step.result() == null);
  }

  /** Adds a step, or replaces the one in progress. */
  public static Run with(Run run, Step step) {
    SearchResult old = run.search();
    var steps = new ArrayList<>(old == null ? List.<Step>of() : old.steps());
    steps.removeIf(earlier -> earlier.result() == null);
    steps.add(step);
    return run.withSearch(result(steps, null, old == null ? null : old.own()));
  }

  /** Ends a step with the run's figures. Neither a hold nor a break counts without proof. */
  public static Step closed(Step open, Run run, Result seen, String message) {
    Proof proof = run.proof();
    boolean unproven =
        (seen == Result.Held || seen == Result.Broke) && (proof == null || !proof.proven());
    Result result = unproven ? Result.Inconclusive : seen;
    List<ProbeResult> senders =
        run.probes().stream().filter(probe -> probe.metFault() != null).toList();
    List<Figures> figures =
        senders.stream().map(probe -> requireNonNullElse(probe.during(), Figures.NONE)).toList();
    String why = unproven ? "Nothing shows that the fault took effect. " + message : message;
    return senders.isEmpty()
        ? new Step(open.strength(), result, result == Result.Held ? null : why, null, null, null)
        : new Step(
            open.strength(),
            result,
            result == Result.Held ? null : why,
            figures.stream().mapToLong(Figures::requests).sum(),
            figures.stream().mapToLong(Figures::failed).sum(),
            senders.stream().anyMatch(probe -> Boolean.TRUE.equals(probe.metFault())));
  }

  /** Puts aside what the fault's own value showed, before other steps overwrite it. */
  public static Run keepOwn(Run run, Ending ending) {
    var own =
        new OwnValue(
            ending,
            run.victims(),
            run.proof(),
            run.probes(),
            run.recoveryTime(),
            run.repetitions(),
            run.injectedAt(),
            run.withdrawnAt(),
            run.cleanAt(),
            run.podsReadyAt());
    return run.withSearch(result(requireNonNull(run.search()).steps(), null, own));
  }

  /** Puts it back, so that a verdict stands beside the figures that earned it. */
  public static Run restoreOwn(Run run, OwnValue own) {
    return RunBuilder.builder(run)
        .victims(own.victims())
        .proof(own.proof())
        .probes(own.probes())
        .recoveryTime(own.recoveryTime())
        .repetition(Math.max(1, own.repetitions().size()))
        .repetitions(own.repetitions())
        .injectedAt(own.injectedAt())
        .withdrawnAt(own.withdrawnAt())
        .cleanAt(own.cleanAt())
        .podsReadyAt(own.podsReadyAt())
        .build();
  }

  /** The last word. {@code earlyEnd} is a sentence on why more steps could not be taken. */
  public static SearchResult finished(SearchResult search, @Nullable String earlyEnd) {
    List<Step> steps = search.steps().stream().filter(step -> step.result() != null).toList();
    SearchResult found = result(steps, null, null);
    String count = Wording.count(steps.size(), "step");
    String summary;
    if (found.holds() != null && found.breaks() != null) {
      summary =
          "It holds at %s and breaks at %s (%s).".formatted(found.holds(), found.breaks(), count);
    } else if (found.holds() != null) {
      summary =
          "It holds at %s, the strongest value that was judged (%s)."
              .formatted(found.holds(), count);
    } else if (last(steps, Result.Untouched) != null) {
      summary =
          "No traffic reached the limit at %s, %s (%s)."
              .formatted(
                  last(steps, Result.Untouched),
                  found.breaks() == null
                      ? "so the search shows no margin"
                      : "and it breaks at " + found.breaks(),
                  count);
    } else if (found.breaks() != null) {
      summary =
          "It breaks at the fault's own %s, so nothing stronger was tried."
              .formatted(found.breaks());
    } else if (last(steps, Result.Held) != null) {
      summary =
          "No probe was seen to meet the fault in %s, so the search shows no margin; probe a request that crosses it."
              .formatted(count);
    } else {
      summary = "The fault's own value was not shown to hold, so nothing stronger was tried.";
    }
    var stray = new ArrayList<>(steps);
    stray.removeAll(standing(steps));
    if (!stray.isEmpty()) {
      summary +=
          " It also broke once at %s, but held when that was tried again."
              .formatted(Wording.listed(stray.stream().map(Step::strength).toList()));
    }
    return result(
        steps, earlyEnd == null ? summary : summary + " The search ended early: " + earlyEnd, null);
  }

  /** The steps, less each break that did not come again when its value was tried once more. */
  static List<Step> standing(List<Step> steps) {
    Set<String> held =
        steps.stream()
            .filter(step -> step.result() == Result.Held || step.result() == Result.Untouched)
            .map(Step::strength)
            .collect(Collectors.toSet());
    return steps.stream()
        .filter(step -> step.result() != Result.Broke || !held.contains(step.strength()))
        .toList();
  }

  /**
   * Each step lies between the last hold and the last break, so those two are the closest. A weak
   * fault can be too small to see in the probes; they are known to cross it if any step shows that.
   */
  private static SearchResult result(
      List<Step> steps, @Nullable String message, @Nullable OwnValue own) {
    boolean felt =
        standing(steps).stream()
            .anyMatch(
                step ->
                    step.result() == Result.Broke
                        || (step.result() == Result.Held
                            && !Boolean.FALSE.equals(step.metFault())));
    return new SearchResult(
        felt ? last(steps, Result.Held) : null, last(steps, Result.Broke), steps, message, own);
  }

  private static @Nullable String last(List<Step> steps, Result result) {
    return standing(steps).reversed().stream()
        .filter(step -> step.result() == result)
        .map(Step::strength)
        .findFirst()
        .orElse(null);
  }
}
