package dev.shakedown.cli.run;

import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.SearchResult;
import java.util.ArrayList;
import java.util.List;

/** The steps of a search at a glance, since its timeline is long. */
final class SearchTable {
  private static final String ROW = "%4s  %-9s %-12s %s";

  private SearchTable() {}

  /** No lines for a run without a search. */
  static List<String> of(Run run) {
    SearchResult search = run.search();
    if (search == null || search.steps().isEmpty()) {
      return List.of();
    }
    var lines = new ArrayList<>(List.of(ROW.formatted("Step", "Strength", "Result", "Lost")));
    for (SearchResult.Step step : search.steps()) {
      String lost = step.requests() == null ? "-" : step.failed() + " of " + step.requests();
      lines.add(ROW.formatted(lines.size(), step.strength(), step.result(), lost));
    }
    return lines;
  }
}
