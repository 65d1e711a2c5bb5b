package dev.shakedown.injector.packets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.core.fault.injection.Effect;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinkTest {
  private static final long MILLI = 1_000_000;

  /** A packet of 1,000 bytes takes 1 ms. */
  private final Link link = new Link(8_000_000, 0);

  @Test
  void anIdleLinkPassesOneBurstHoweverLongItWasIdle() {
    offer(30, 60_000 * MILLI);

    assertThat(leaving(60_000 * MILLI)).isEqualTo(20);
    assertThat(leaving(60_005 * MILLI)).isEqualTo(5);
    assertThat(link.evidence().affected()).isEqualTo(5);
  }

  @Test
  void aFullQueueDrops() {
    offer(250, 0);

    assertThat(link.evidence().tally(Effect.LimitRate.DROPPED)).isEqualTo(50);
  }

  @Test
  void idleTimeDoesNotLowerTheMeasuredRateAndLatenessDoes() {
    for (long start : List.of(0L, 5000 * MILLI)) {
      offer(100, start);
      leaving(start + 80 * MILLI);
    }
    assertThat(measuredBytesPerMilli()).isEqualTo(1000);

    offer(100, 9000 * MILLI);
    leaving(9280 * MILLI);
    assertThat(measuredBytesPerMilli()).isEqualTo(600);
  }

  private void offer(int packets, long now) {
    IntStream.range(0, packets).forEach(id -> link.admit(id, 1000, now));
  }

  private long leaving(long now) {
    return Stream.generate(() -> link.leave(now)).takeWhile(Objects::nonNull).count();
  }

  private long measuredBytesPerMilli() {
    var seen = link.evidence();
    return 1000
        * seen.tally(Effect.LimitRate.BUSY_BYTES)
        / seen.tally(Effect.LimitRate.BUSY_MICROS);
  }
}
