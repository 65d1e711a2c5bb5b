package dev.shakedown.e2e.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.Command;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code shakedown audit} as a user starts it, through the launcher. */
@Tag("bench")
class CommandLineBench {
  private static final String SMALL = "operator/cli/src/test/resources/shop.yaml";
  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s+(\\d+)");

  @TempDir Path folder;

  @Test
  void oneSmallFileAgainstTheFirstRelease() {
    var release = Command.of("scripts/build-release.sh").run().orThrow().strip();
    Command.of("scripts/package.sh").env("DIST_DIR", folder.toString()).run().orThrow();
    var before = new Timings();
    var cached = new Timings();
    var uncached = new Timings();
    for (int round = 0; round < 21; round++) {
      time(release + "/operator/cli/target/dist/bin/shakedown", before);
      time(folder + "/bin/shakedown", cached);
      time(Checkout.CLI, uncached);
    }
    var what = "`shakedown audit` on one small file, against release 0.1.0";
    Table.ratio(what, "ms", cached.percentile(50), before.percentile(50), 0.5);
    Table.ratio(
        "The same, with no ahead-of-time cache",
        "ms",
        uncached.percentile(50),
        before.percentile(50),
        0.5);
  }

  @Test
  void aHundredThousandWorkloads() throws IOException, InterruptedException {
    var tenth = audit(10_000);
    var whole = audit(100_000);
    Table.ratio(
        "`shakedown audit` on 100,000 workloads, against 10,000",
        "ms",
        whole.millis,
        tenth.millis,
        12);
    Table.limit("The same, resident memory at the peak", "MiB", whole.peakMib, 1024);
  }

  private static void time(String launcher, Timings timings) {
    long start = System.nanoTime();
    var result = Command.of(launcher, "audit", SMALL).run();
    timings.add(start, System.nanoTime());
    assertThat(result.exitCode()).as(result.output()).isOne();
  }

  private record Cost(double millis, double peakMib) {}

  /** The launcher sizes the heap for a machine of one gibibyte. */
  private Cost audit(int workloads) throws IOException, InterruptedException {
    var one = Checkout.read(SMALL);
    var file =
        Files.writeString(
            folder.resolve("fleet.yaml"),
            IntStream.range(0, workloads)
                .mapToObj(i -> one.replace("web", "web-" + i))
                .collect(joining("---\n")));
    long start = System.nanoTime();
    var process =
        Command.of(Checkout.CLI, "audit", file.toString())
            .env("SHAKEDOWN_JAVA_OPTS", "-XX:MaxRAM=1g")
            .builder()
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.INHERIT)
            .start();
    double peak = 0;
    while (!process.waitFor(Duration.ofMillis(50))) {
      peak = Math.max(peak, peakMib(process));
    }
    assertThat(process.exitValue()).isOne();
    return new Cost(Timings.between(start, System.nanoTime()), peak);
  }

  private static double peakMib(Process process) {
    try {
      var found = PEAK.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
      return found.find() ? Double.parseDouble(found.group(1)) / 1024 : 0;
    } catch (IOException ended) {
      return 0;
    }
  }
}
