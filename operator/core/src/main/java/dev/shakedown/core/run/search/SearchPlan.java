package dev.shakedown.core.run.search;

import static java.util.stream.Collectors.joining;

import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.Search;
import dev.shakedown.api.experiment.SearchResult.Result;
import dev.shakedown.api.experiment.SearchResult.Step;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.fault.Strength;
import dev.shakedown.core.fault.StrengthUnit;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** What {@code spec.search} asks for: which option to vary, and over which values. */
public record SearchPlan(FaultSpec fault, Strength strength, Ladder ladder) {
  /** The fault's own value is the first. */
  public static final int MOST_STEPS = 10;

  /**
   * Nothing for a spec without a search. For one that makes no sense, it throws {@link
   * IllegalArgumentException} with a sentence for status.
   */
  public static Optional<SearchPlan> of(ExperimentSpec spec) {
    Search search = spec.search();
    if (search == null) {
      return Optional.empty();
    }
    Fault fault = FaultCatalogue.parse(spec.fault());
    List<Strength> strengths = fault.strengths(spec.fault());
    if (strengths.isEmpty()) {
      throw new IllegalArgumentException(
          "search needs a fault with a strength, such as a delay or a share, and fault.%s has none; remove search."
              .formatted(fault.name()));
    }
    String text = String.valueOf(search.upTo().getValue());
    for (Strength strength : strengths) {
      Optional<BigDecimal> upTo = strength.unit().parse(text);
      if (upTo.isPresent()) {
        return Optional.of(of(spec.fault(), strength, upTo.get()));
      }
    }
    throw new IllegalArgumentException(
        "search.upTo is \"%.32s\", but must be %s."
            .formatted(
                text,
                strengths.stream()
                    .map(it -> "%s, to vary fault.%s".formatted(it.unit().expected(), it.field()))
                    .collect(joining(", or "))));
  }

  private static SearchPlan of(FaultSpec fault, Strength strength, BigDecimal upTo) {
    StrengthUnit unit = strength.unit();
    if (unit.byStrength().compare(upTo, strength.own()) <= 0) {
      throw new IllegalArgumentException(
          "search.upTo is %s, but must be %s than fault.%s, which is %s, because a search goes from there towards a stronger fault."
              .formatted(
                  unit.format(upTo),
                  unit.lowerIsStronger() ? "less" : "more",
                  strength.field(),
                  unit.format(strength.own())));
    }
    if (unit.byStrength().compare(upTo, strength.strongest()) > 0) {
      throw new IllegalArgumentException(
          "search.upTo is %s, but a search of fault.%s ends at %s; use that."
              .formatted(unit.format(upTo), strength.field(), unit.format(strength.strongest())));
    }
    return new SearchPlan(fault, strength, Ladder.between(strength.own(), upTo, unit));
  }

  /** Whether the fault is a limit, which does nothing to traffic that stays under it. */
  public boolean mayTouchNothing() {
    return strength.unit().lowerIsStronger();
  }

  public String ownValue() {
    return strength.unit().format(strength.own());
  }

  /** The value to try after these steps, none of which is in progress. */
  public Optional<String> next(List<Step> steps) {
    List<String> values = values();
    int held = 0;
    int broke = values.size();
    for (Step step : SearchRecord.standing(steps)) {
      if (step.result() == Result.Held || step.result() == Result.Untouched) {
        held = values.indexOf(step.strength());
      } else if (step.result() == Result.Broke) {
        broke = values.indexOf(step.strength());
      } else {
        return Optional.empty();
      }
    }
    int stepsLeft = MOST_STEPS - steps.size();
    if (endsInDoubt(steps) && Ladder.halvings(broke - held) < stepsLeft) {
      return Optional.of(steps.getLast().strength());
    }
    return ladder.next(held, broke, stepsLeft).stream().mapToObj(values::get).findFirst();
  }

  /**
   * A hiccup that has nothing to do with the fault would keep every later step beneath it. So a
   * break that cost under a tenth of the requests is tried once more, if a step can be spared.
   */
  private static boolean endsInDoubt(List<Step> steps) {
    Step last = steps.getLast();
    return steps.size() > 1
        && last.result() == Result.Broke
        && last.failed() != null
        && last.requests() != null
        && last.failed() * 10 < last.requests()
        && !last.strength().equals(steps.get(steps.size() - 2).strength());
  }

  /** The fault at a value that {@link #next} gave. */
  public FaultSpec faultAt(String value) {
    return strength.applyTo(fault, ladder.rungs().get(values().indexOf(value)));
  }

  private List<String> values() {
    return ladder.rungs().stream().map(strength.unit()::format).toList();
  }
}
