package dev.shakedown.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/**
 * The whole command against a program that only parses the same YAML, each in a fresh JVM with the
 * launcher's options.
 */
@Tag("bench")
class AuditBench {
  private static final int OBJECTS = 10_000;
  private static final int ROUNDS = 5;
  private static final List<String> JAVA =
      List.of(
          Path.of(System.getProperty("java.home"), "bin", "java").toString(),
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-XX:+UseCompactObjectHeaders",
          "-Xms768m",
          "-Xmn192m",
          "-XX:MinHeapFreeRatio=20",
          "-XX:-UsePerfData",
          "-cp",
          System.getProperty("java.class.path"));

  @TempDir Path folder;

  /** The baseline. */
  static final class ParseOnly {
    public static void main(String[] arguments) throws IOException {
      var documents = new ArrayList<Object>();
      new Yaml().loadAll(Files.readString(Path.of(arguments[0]))).forEach(documents::add);
      System.out.println(documents.size());
    }
  }

  @Test
  void tenThousandObjectsInOneNamespaceTakeAtMostHalfAsLongAgainAsParsingThem() throws Exception {
    var file = fleetOf(Math.ceilDiv(OBJECTS, 3));
    var parse = new long[ROUNDS];
    var audit = new long[ROUNDS];

    for (int round = 0; round < ROUNDS; round++) {
      parse[round] = millis(0, ParseOnly.class.getName(), file);
      audit[round] = millis(1, Main.class.getName(), "audit", file);
    }

    Arrays.sort(parse);
    Arrays.sort(audit);
    double ratio = (double) audit[ROUNDS / 2] / parse[ROUNDS / 2];
    System.out.printf(
        "BENCH shakedown audit on %d objects: %d ms; parsing them: %d ms; ratio %.2f (medians of"
            + " %d)%n",
        OBJECTS, audit[ROUNDS / 2], parse[ROUNDS / 2], ratio, ROUNDS);
    assertThat(ratio).isLessThanOrEqualTo(1.5);
  }

  private String fleetOf(int workloads) throws IOException {
    var one = Shell.resource("shop.yaml");
    return Files.writeString(
            folder.resolve("fleet.yaml"),
            IntStream.range(0, workloads)
                .mapToObj(i -> one.replace("web", "web-" + i))
                .collect(joining("---\n")))
        .toString();
  }

  private long millis(int exitCode, String... arguments) throws Exception {
    long start = System.nanoTime();
    var process =
        new ProcessBuilder(Stream.concat(JAVA.stream(), Stream.of(arguments)).toList())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("out").toFile())
            .start();
    assertThat(process.waitFor()).isEqualTo(exitCode);
    return (System.nanoTime() - start) / 1_000_000;
  }
}
