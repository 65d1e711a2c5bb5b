package dev.shakedown.cli.report;

import dev.shakedown.cli.report.overview.ReportPeriod;
import dev.shakedown.cli.report.overview.RunTally;
import java.util.List;
import java.util.Map;

/** Runs by day, as SVG. Those that failed hang below the line, so colour is not needed. */
final class DayChart {
  private static final int WIDTH = 1000;
  private static final int HEIGHT = 50;

  /** One run among a thousand must still show. */
  private static final int LEAST = 3;

  private DayChart() {}

  static Html of(Map<String, RunTally> runs, ReportPeriod period) {
    List<String> days = period.days();
    double step = (double) WIDTH / days.size();
    long most = runs.values().stream().mapToLong(day -> day.runs() - day.failed()).max().orElse(0);
    long mostFailed = runs.values().stream().mapToLong(RunTally::failed).max().orElse(0);
    // Both sides have one scale, so the line lies where both just fit.
    double perRun = (HEIGHT - 2.0 - 2 * LEAST) / Math.max(1, most + mostFailed);
    int line = (int) Math.round(LEAST + most * perRun);
    var bars = new Html();
    for (int i = 0; i < days.size(); i++) {
      RunTally day = runs.get(days.get(i));
      if (day != null) {
        double passed = height(day.passed(), perRun);
        double other = height(day.runs() - day.failed(), perRun);
        bars.add(
            "<g><title>{}. {}</title>{}{}{}</g>",
            days.get(i),
            day.describe(),
            bar("other", i * step, step, line - other, other),
            bar("passed", i * step, step, line - passed, passed),
            bar("lost", i * step, step, line + 2, height(day.failed(), perRun)));
      }
    }
    return Html.of(
        "<svg class=\"days\" viewBox=\"0 0 {} {}\" preserveAspectRatio=\"none\" role=\"img\""
            + " aria-label=\"Runs by day\"><path class=\"axis\" d=\"M0 {}H{}\"/>{}</svg><div"
            + " class=\"scale\"><span>{}</span><span>Runs by day: passed above the line, failed"
            + " below, others in grey</span><span>{}</span></div>",
        WIDTH,
        HEIGHT,
        line + 1,
        WIDTH,
        bars,
        ReportPeriod.date(period.start()),
        ReportPeriod.date(period.end()));
  }

  private static double height(long runs, double perRun) {
    return runs == 0 ? 0 : Math.max(LEAST, runs * perRun);
  }

  private static Html bar(String kind, double x, double step, double y, double height) {
    double width = Math.min(step * 0.8, 40);
    return height == 0
        ? new Html()
        : Html.of(
            "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.2f\" height=\"%.1f\"/>"
                .formatted(kind, x + (step - width) / 2, y, width, height));
  }
}
