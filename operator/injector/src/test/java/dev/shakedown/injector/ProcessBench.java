package dev.shakedown.injector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.ProcessCounts;
import dev.shakedown.core.fault.traffic.PacketFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Freezes and throttles, on a container that forks and starts threads all the while. */
@Tag("bench")
@Isolated
class ProcessBench extends WithHosts {
  private static final Duration LENGTH = Duration.ofSeconds(5);

  /** From the scheduler: the time in which a busy loop neither ran nor waited for a CPU. */
  @ParameterizedTest
  @ValueSource(ints = {1, 10, 50, 90, 99})
  void theShareIsWhatWasAsked(int percent) throws IOException, InterruptedException {
    var _ = new RestlessVictim(hosts);
    var loop = Container.victim(hosts, "perl", "-e", "alarm 100; 1 while 1");
    var injector = inject(new Effect.StopContainer(null, percent), PacketFilter.NOTHING);

    long began = System.nanoTime();
    long before = runnableNanos(loop);
    Thread.sleep(LENGTH);
    double stopped = 100 - 100.0 * (runnableNanos(loop) - before) / (System.nanoTime() - began);
    double proof = ProcessCounts.of(injector.withdraw()).stoppedPercent();

    System.out.printf(
        "BENCH cpuThrottle %d%%: stopped %.1f%%, proof %.1f%%%n", percent, stopped, proof);
    assertThat(List.of(stopped, proof))
        .allSatisfy(share -> assertThat(share).isCloseTo(percent, within(5.0)));
  }

  static Stream<Arguments> mishaps() {
    return Stream.of(100, 80)
        .flatMap(percent -> Stream.of(Mishap.values()).map(it -> Arguments.of(percent, it)));
  }

  @ParameterizedTest
  @MethodSource("mishaps")
  void theVictimRunsAgainInTime(int percent, Mishap mishap) throws IOException {
    var took = mishap.timeToRunAgain(hosts, percent);

    System.out.printf(
        "BENCH stopped for %d%%, %s: free after %d ms%n", percent, mishap, took.toMillis());
    assertThat(took).isLessThan(Mishap.PROMISE);
  }

  private static long runnableNanos(Container container) throws IOException {
    var fields =
        Files.readString(Path.of("/proc/" + container.pid() + "/schedstat")).split(" ", -1);
    return Long.parseLong(fields[0]) + Long.parseLong(fields[1]);
  }
}
