package dev.shakedown.core.fault.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BitRateTest {
  @ParameterizedTest
  @CsvSource({
    "10Mbit,10000000",
    "10mbit,10000000",
    "1MB,8000000",
    "1MiB,8388608",
    "1.5 kB/s,12000",
    "0.5Gbit,500000000",
    "1Kibit,1024",
    "800bit,800",
    "1B,8"
  })
  void tellsBitsFromBytes(String text, long bitsPerSecond) {
    assertThat(BitRate.parse("rate", text)).isEqualTo(new BitRate(bitsPerSecond));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "10", "10M", "10Mb", "10mb", "10mbps", "10Mbps", "10MBps", "1mB", "0Mbit", "0.0MB", "-1MB",
        ""
      })
  void refusesAnythingThatLeavesDoubt(String text) {
    assertThatThrownBy(() -> BitRate.parse("rate", text))
        .hasMessageStartingWith("rate must be")
        .hasMessageContaining("bits or bytes");
  }

  @Test
  void refusesARateOutOfRange() {
    assertThatThrownBy(() -> BitRate.parse("rate", "13GB"))
        .hasMessage("rate is 13GB, but must be from 8bit to 100Gbit.");
  }

  @Property(seed = "1")
  void readsWhatItWritesToThreeFigures(
      @ForAll @LongRange(min = 8, max = 100_000_000_000L) long bits) {
    assertThat(BitRate.parse("rate", new BitRate(bits).toString()).bitsPerSecond())
        .isCloseTo(bits, withinPercentage(0.5));
  }
}
