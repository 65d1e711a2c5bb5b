package dev.shakedown.cli.report;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.cli.BadInputException;
import dev.shakedown.cli.Exit;
import dev.shakedown.cli.OutputFiles;
import dev.shakedown.cli.StoredResults;
import dev.shakedown.cli.report.overview.ReportPeriod;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code shakedown report}. */
@Command(name = "report", description = "Writes audits and runs as one self-contained page.")
public final class ReportCommand implements Callable<Integer> {
  enum Format {
    html,
    markdown
  }

  @Option(
      names = {"-o", "--format"},
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. Default: html.")
  private Format format = Format.html;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "Where to write it. Default: standard output.")
  private @Nullable Path output;

  @Option(
      names = "--since",
      paramLabel = "PERIOD",
      description =
          "How far back to look: a length such as 36h, 90d or 12w, or a date. Default: 90d.")
  private String since = "90d";

  @Mixin private StoredResults results = new StoredResults();

  @Spec private @Nullable CommandSpec command;

  @Override
  public Integer call() {
    var period = ReportPeriod.since(since, Instant.now());
    var evidence =
        ReportData.of(
            results.all(ReliabilityAudit.class), results.all(ResilienceExperiment.class), period);
    if (evidence.audits().isEmpty() && evidence.experiments().isEmpty()) {
      throw new BadInputException(
          "there is no ReliabilityAudit or ResilienceExperiment to report on in "
              + results.place());
    }
    var page =
        switch (format) {
          case html -> HtmlReport.of(evidence);
          case markdown -> MarkdownReport.of(evidence);
        };
    if (output == null) {
      requireNonNull(command).commandLine().getOut().print(page);
    } else {
      OutputFiles.write(output, page);
    }
    return Exit.CLEAN;
  }
}
