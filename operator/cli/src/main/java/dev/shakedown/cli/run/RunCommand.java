package dev.shakedown.cli.run;

import static dev.shakedown.core.text.Wording.count;
import static dev.shakedown.core.text.Wording.listed;
import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Durations;
import dev.shakedown.cli.BadInputException;
import dev.shakedown.cli.Connection;
import dev.shakedown.cli.Exit;
import dev.shakedown.cli.OutputFiles;
import dev.shakedown.cli.input.Manifest;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code shakedown run}. */
@Command(
    name = "run",
    description =
        "Applies experiments, runs them one after another, and shows their progress. Ctrl-C halts"
            + " the run.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:every run Passed",
      "1:a run Failed, or was Aborted at a limit",
      "2:bad input",
      "3:a run was Refused, Inconclusive, halted or timed out"
    })
public final class RunCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "Files or folders with ResilienceExperiments, or - for standard input.")
  private List<String> paths = List.of();

  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Also writes the results as JUnit XML.")
  private @Nullable Path junit;

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description = "Halts a run that has no verdict after this long. Default: 30m.")
  private String timeout = "30m";

  @Option(names = "--fail-fast", description = "Runs nothing more after a run that did not pass.")
  private boolean failFast;

  @Mixin private Connection connection = new Connection();

  @Spec private @Nullable CommandSpec command;

  @Override
  public Integer call() throws InterruptedException {
    var console = requireNonNull(command).commandLine();
    var limit = limit();
    var manifests = experiments(console.getErr());
    List<Integer> codes;
    try (var client = connection.open()) {
      var experiments =
          manifests.stream()
              .map(manifest -> new StoredExperiment(client, manifest, namespace(manifest, client)))
              .toList();
      // Nothing runs unless everything can: a typo in the last file should not cost the earlier
      // faults.
      experiments.forEach(StoredExperiment::validate);
      codes =
          new RunSeries(experiments, failFast, console.getOut())
              .run(limit, this::save).stream().map(RunResult::exitCode).toList();
    }
    return codes.contains(Exit.FAILED) ? Exit.FAILED : Collections.max(codes);
  }

  private List<Manifest> experiments(PrintWriter err) {
    var all = Manifest.readAllTyped(paths);
    var experiments =
        all.stream().filter(manifest -> manifest.isShakedown("ResilienceExperiment")).toList();
    if (experiments.isEmpty()) {
      throw new BadInputException(listed(paths) + ": no ResilienceExperiment found");
    }
    if (experiments.size() < all.size()) {
      err.println(
          "warning: only experiments are applied, not the %s beside them"
              .formatted(count(all.size() - experiments.size(), "other object")));
    }
    return experiments;
  }

  private String namespace(Manifest manifest, KubernetesClient client) {
    var own = manifest.namespace();
    if (!own.isEmpty() && !connection.namespace().orElse(own).equals(own)) {
      throw manifest.problem(
          "metadata.namespace", "the namespace %s differs from --namespace".formatted(own));
    }
    return own.isEmpty() ? connection.namespace(client) : own;
  }

  private Duration limit() {
    try {
      return Durations.parse(timeout);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("--timeout " + e.getMessage());
    }
  }

  private void save(List<RunResult> results) {
    if (junit != null) {
      OutputFiles.write(junit, JUnitXml.of(results));
    }
  }
}
