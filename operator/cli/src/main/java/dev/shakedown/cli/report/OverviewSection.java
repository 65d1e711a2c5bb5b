package dev.shakedown.cli.report;

import static dev.shakedown.cli.report.Parts.badge;
import static dev.shakedown.cli.report.Parts.link;
import static dev.shakedown.core.text.Wording.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.shakedown.cli.report.overview.Overview;
import dev.shakedown.cli.report.overview.Priority;
import dev.shakedown.cli.report.overview.Scenario;
import dev.shakedown.cli.report.overview.Scenario.Standing;
import dev.shakedown.core.text.Wording;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;

/** The first screen, and the full lists behind its four figures. */
record OverviewSection(Overview overview) {
  private static final int LINES = 4;
  private static final int WORSE_LINES = 2;

  Html screen() {
    var tiles = new Html();
    tiles.add("{}", tile("failed", "Failed", overview.with(Standing.Failed)));
    tiles.add("{}", worse());
    tiles.add("{}", tile("untried", "Untried", overview.with(Standing.Untried)));
    tiles.add("{}", tile("proven", "Proven", overview.with(Standing.Proven)));
    return Html.of(
        "<section class=\"overview\"><div class=\"headline {}\"><b>{}</b> {}</div><div"
            + " class=\"tiles\">{}</div>{}{}</section>",
        overview.tone(),
        overview.headline(),
        overview.caveats(),
        tiles,
        priorities(),
        runs());
  }

  Html lists() {
    return Html.of(
        "<h2>Scenarios</h2>{}{}{}{}",
        list("failed", "Failed", overview.with(Standing.Failed), true),
        list("worse", "Got worse", overview.worse(), true),
        list("untried", "Untried", overview.with(Standing.Untried), false),
        list("proven", "Proven", overview.with(Standing.Proven), false));
  }

  /** Where there are many, a workload has one line, and those with the most come first. */
  private static Html tile(String id, String title, List<Scenario> scenarios) {
    List<List<Scenario>> groups =
        scenarios.size() <= LINES
            ? scenarios.stream().map(List::of).toList()
            : scenarios.stream()
                .collect(groupingBy(Scenario::workload, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .sorted(Comparator.comparing(alike -> -alike.size()))
                .toList();
    var lines = new Html();
    for (List<Scenario> alike : groups.subList(0, Math.min(LINES, groups.size()))) {
      Scenario first = alike.getFirst();
      lines.add(
          "<li title=\"{}\"><b>{}</b> {}</li>",
          Wording.listed(alike.stream().map(Scenario::situation).distinct().toList()),
          first.workload(),
          alike.size() == 1 ? first.situation() : "in " + count(alike.size(), "scenario"));
    }
    int more = groups.size() - LINES;
    return frame(
        id, title, scenarios.size(), lines, more > 0 ? "and " + count(more, "more workload") : "");
  }

  private Html worse() {
    var lines = new Html();
    overview.worse().stream()
        .limit(WORSE_LINES)
        .forEach(
            it ->
                lines.add(
                    "<li class=\"whole\"><b>{}</b> {}. {}</li>",
                    it.workload(),
                    it.situation(),
                    it.detail()));
    int more = overview.worse().size() - WORSE_LINES;
    return frame(
        "worse",
        "Got worse",
        overview.worse().size(),
        lines,
        more > 0 ? "and %d more".formatted(more) : "");
  }

  private static Html frame(String id, String title, int number, Html lines, String more) {
    if (number == 0) {
      return Html.of("<div class=\"tile\"><h2><b>0</b> {}</h2></div>", title);
    }
    return Html.of(
        "<div class=\"tile {}\"><h2><a href=\"#{}\"><b>{}</b> {}</a></h2><ul>{}</ul>{}</div>",
        id,
        id,
        number,
        title,
        lines,
        more.isEmpty() ? "" : Html.of("<a class=\"more\" href=\"#{}\">{}</a>", id, more));
  }

  private Html priorities() {
    if (overview.priorities().isEmpty()) {
      return new Html();
    }
    var lines = new Html();
    for (Priority it : overview.priorities()) {
      lines.add(
          "<li>{}<b>{}:</b> {}<small>{}</small></li>",
          badge(it.grounds()),
          link(it.subject(), it.experiment()),
          it.action(),
          it.because());
    }
    return Html.of("<div class=\"card first\"><h2>Fix first</h2><ol>{}</ol></div>", lines);
  }

  private Html runs() {
    return Html.of(
        "<div class=\"card\"><p>{}</p>{}</div>",
        overview.runs().describe(),
        overview.runs().runs() == 0 ? "" : DayChart.of(overview.days(), overview.period()));
  }

  private static Html list(String id, String title, List<Scenario> scenarios, boolean urgent) {
    if (scenarios.isEmpty()) {
      return new Html();
    }
    var rows =
        scenarios.stream()
            .map(it -> List.of(link(it.title(), it.experiment()), it.detail()))
            .toList();
    // A link to something inside a fold opens the fold.
    return Parts.fold(
        urgent || scenarios.size() <= Parts.UNFOLDED,
        "%s: %d".formatted(title, scenarios.size()),
        Html.of(
            "<div id=\"{}\">{}</div>",
            id,
            Parts.table("pairs", List.of("Scenario", "What is known"), rows)));
  }
}
