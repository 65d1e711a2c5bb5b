package dev.shakedown.cli.run;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.cli.Exit;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs the experiments of one command in turn, and leaves out those that must not run. */
final class RunSeries {
  private final RunOrder order;
  private final List<StoredExperiment> experiments;
  private final boolean failFast;
  private final PrintWriter out;
  private final Map<StoredExperiment, RunResult> results = new HashMap<>();

  RunSeries(List<StoredExperiment> given, boolean failFast, PrintWriter out) {
    this.out = out;
    this.order = new RunOrder(given);
    this.experiments = order.sorted();
    this.failFast = failFast;
  }

  /** {@code progress} hears of the results before the first run, and after each. */
  List<RunResult> run(Duration limit, Consumer<List<RunResult>> progress)
      throws InterruptedException {
    progress.accept(results());
    for (StoredExperiment experiment : experiments) {
      results.put(experiment, take(experiment, limit));
      progress.accept(results());
    }
    return results();
  }

  private RunResult take(StoredExperiment experiment, Duration limit) throws InterruptedException {
    var runner = new Runner(experiment, out);
    Optional<String> stop = stop();
    StoredExperiment before = order.before(experiment).orElse(null);
    if (before == null) {
      Optional<String> why = stop.isPresent() ? stop : unrecovered(experiment.namespace());
      return why.isPresent()
          ? runner.skip(why.get())
          : runner.run(order.following(experiment), limit);
    }
    Run passed = requireNonNull(results.get(before)).run();
    if (passed == null || passed.verdict() != Verdict.Passed) {
      return runner.skip("%s did not pass".formatted(before.name()));
    }
    // The operator starts this step by itself, so to leave it out is to halt it.
    return stop.isPresent()
        ? runner.haltAfter(passed, stop.get())
        : runner.followAfter(passed, limit);
  }

  private Optional<String> stop() {
    return experiments.stream()
        .map(results::get)
        .filter(
            result ->
                result != null
                    && (result.stopped() || (failFast && result.exitCode() != Exit.CLEAN)))
        .findFirst()
        .map(
            result ->
                result.name()
                    + (result.stopped() ? " was stopped" : " did not pass (--fail-fast)"));
  }

  /** The operator would take our request for a person's, who has seen the harm and goes on. */
  private Optional<String> unrecovered(String namespace) throws InterruptedException {
    for (StoredExperiment earlier : experiments) {
      RunResult result = results.get(earlier);
      if (result != null
          && result.run() != null
          && earlier.namespace().equals(namespace)
          && earlier.staysUnrecovered(result.run())) {
        return Optional.of("the target of %s has not recovered".formatted(result.name()));
      }
    }
    return Optional.empty();
  }

  /** With those still to come as errors, so that an interruption leaves no green file. */
  private List<RunResult> results() {
    return experiments.stream()
        .map(
            experiment ->
                results.getOrDefault(
                    experiment, RunResult.none(experiment, "It was not run to its end.")))
        .toList();
  }
}
