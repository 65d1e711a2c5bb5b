package dev.shakedown.e2e.sandbox;

import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;

/** {@code make demo}, which starts a sandbox of its own. */
@Tag("soak")
@Tag("own-sandbox")
@Isolated
@Execution(ExecutionMode.SAME_THREAD)
class DemoIT {
  private static final String SANDBOX = Checkout.ROOT.resolve("target/demo-sandbox").toString();

  @Test
  void tellsItsStoryAndLeavesNothing() {
    var story = Command.of("make", "demo").env("SHAKEDOWN_SKIP_BUILD", "1").run().orThrow();

    assertThat(story)
        .containsSubsequence("Question, Inferred", "Failed", "Defect, Forced", "No findings.");
    boolean root = Command.of("id", "-u").run().orThrow().strip().equals("0");
    assertThat(story.substring(story.indexOf("No findings.")))
        .containsPattern(root ? "loyalty:8080 +Hard .* believed Soft" : "That needs root");
    assertThat(secondsIntoTheStory(story)).hasSizeGreaterThan(10).isSorted();
    assertThat(processes()).isEmpty();
  }

  /** The time of each line of the timeline, counted from the first so that midnight may pass. */
  private static List<Long> secondsIntoTheStory(String story) {
    var times =
        Pattern.compile("(?m)^  (\\d\\d:\\d\\d:\\d\\d) ")
            .matcher(story)
            .results()
            .map(time -> LocalTime.parse(time.group(1)))
            .toList();
    return times.stream()
        .map(time -> Math.floorMod(SECONDS.between(times.getFirst(), time), 24 * 3600L))
        .toList();
  }

  @Test
  void leavesNothingAfterCtrlC(@TempDir Path folder) throws IOException {
    var output = folder.resolve("output");
    // A process group of its own, with SIGINT at its default, as a terminal would give it.
    var demo =
        Command.of("setsid", "env", "--default-signal=INT", "make", "demo")
            .env("SHAKEDOWN_SKIP_BUILD", "1")
            .builder()
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      Await.until(
          "the first run", () -> Files.readString(output), text -> text.contains("Baseline"));
      assertThat(processes()).isNotEmpty();
    } finally {
      if (demo.isAlive()) {
        Command.of("bash", "-c", "kill -INT -- -$0", Long.toString(demo.pid())).run();
      }
    }

    Await.until("make to end", () -> !demo.isAlive());
    Await.until("every process to end", DemoIT::processes, List::isEmpty);
  }

  private static List<String> processes() {
    return ProcessHandle.allProcesses()
        .flatMap(process -> process.info().commandLine().stream())
        .filter(line -> line.contains(SANDBOX))
        .toList();
  }
}
