package dev.shakedown.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  @TempDir Path folder;

  @Test
  void thePageKeepsForcedEvidenceApartAndChartsTheRun() throws IOException {
    var page = report("html");

    assertThat(page)
        .containsSubsequence(
            "Forced by experiment",
            "shutdown/no-drain-delay",
            "Matrix",
            ">Failed<",
            ">Untried<",
            "Inferred from the objects",
            "pdb/missing",
            "<h2>Runs",
            "<svg",
            "7 of 20 lost",
            "Ledger");
    assertThat(page).doesNotContain("<script", "<link", "url(");
  }

  @ParameterizedTest
  @ValueSource(strings = {"html", "markdown"})
  void markupInAnyNameOrMessageStaysText(String format) throws IOException {
    var prose =
        report(format).lines().filter(line -> !line.startsWith("kubectl")).collect(joining("\n"));

    assertThat(prose).contains("onerror").doesNotContainPattern("(?<!\\\\)<img");
  }

  @ParameterizedTest
  @ValueSource(strings = {"html", "markdown"})
  void itOpensWithWhatFailedAndShowsTheMapThePlanAndEachKindOfResult(String format)
      throws IOException {
    assertThat(report(format))
        .containsSubsequence("scenarios failed", "Fix first", "Forced by experiment")
        .contains(
            "Failing since 1 Jan 2097, with image",
            "2 calls: 1 Hard, 1 Unknown",
            "lost 31 of 900 requests",
            "Search: it holds at 900ms",
            "Also ",
            "other runs in its namespace wait",
            "It is a step");
  }

  @Test
  void theMapSpellsOutWhatWouldControlATerminal() throws IOException {
    var saved = Shell.resource("results.yaml").replace("name: TEXT", "name: \"a\\e[2J\"");

    var result = Shell.run("map", Files.writeString(folder.resolve("saved.yaml"), saved));

    assertThat(result.out()).contains("└─ ", "[2J").doesNotContain("\033");
  }

  @ParameterizedTest
  @ValueSource(strings = {"90", "0d", "-1d", "99999w", "2999-01-01", "2026-02-30", ""})
  void aPeriodThatMakesNoSenseIsBadInput(String since) {
    var result = Shell.run("report", "--since=" + since, folder.resolve("unread.yaml"));

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).startsWith("error: --since must be");
  }

  @Test
  void aFieldThatTakesANumberOrATextMayHoldANumber() throws IOException {
    var experiment =
        "{apiVersion: shakedown.dev/v1alpha1, kind: ResilienceExperiment, metadata: {name: a},"
            + " spec: {target: {workload: {kind: Deployment, name: web}, pods: 2},"
            + " fault: {podKill: {}}}}";

    var result = Shell.run("report", Files.writeString(folder.resolve("a.yaml"), experiment));

    assertThat(result).extracting(Shell::exitCode, Shell::err).containsExactly(0, "");
  }

  @Test
  void filesWithNeitherKindAreBadInput() throws IOException {
    assertThat(
            Shell.run(
                    "report",
                    Files.writeString(folder.resolve("shop.yaml"), Shell.resource("shop.yaml")))
                .exitCode())
        .isEqualTo(2);
  }

  private String report(String format) throws IOException {
    var result =
        Shell.run(
            "report",
            Files.writeString(
                folder.resolve("saved.yaml"),
                Shell.resource("results.yaml").replace("TEXT", MARKUP)),
            "--format",
            format);
    assertThat(result.err()).isEmpty();
    return result.out();
  }
}
