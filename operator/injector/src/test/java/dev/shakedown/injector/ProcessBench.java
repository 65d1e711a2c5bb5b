package dev.shakedown.injector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.ProcessCounts;
import dev.shakedown.core.fault.traffic.PacketFilter;
import dev.shakedown.injector.linux.ProcFs;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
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

  /** The share of the time for which the kernel shows a busy loop as stopped. */
  @ParameterizedTest
  @ValueSource(ints = {1, 10, 50, 90, 99})
  void theShareIsWhatWasAsked(int percent) throws IOException {
    var _ = new RestlessVictim(hosts);
    var loop = Container.victim(hosts, "perl", "-e", "alarm 100; 1 while 1");
    var injector = inject(new Effect.StopContainer(null, percent), PacketFilter.NOTHING);

    double stopped = stoppedPercent(loop);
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

  /** Each look counts for the time since the last, since a busy machine gives fewer of them. */
  private static double stoppedPercent(Container container) {
    long began = System.nanoTime();
    long last = began;
    long stopped = 0;
    while (last - began < LENGTH.toNanos()) {
      LockSupport.parkNanos(500_000);
      char state = ProcFs.process(container.pid()).orElseThrow().state();
      long now = System.nanoTime();
      stopped += state == 't' ? now - last : 0;
      last = now;
    }
    return 100.0 * stopped / (last - began);
  }
}
