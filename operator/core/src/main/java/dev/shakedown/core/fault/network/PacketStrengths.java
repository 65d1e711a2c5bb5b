package dev.shakedown.core.fault.network;

import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.MtuBlackHoleSpec;
import dev.shakedown.core.fault.Strength;
import dev.shakedown.core.fault.StrengthUnit;
import java.math.BigDecimal;
import java.util.List;

/** What {@code search} varies in each packet fault. */
final class PacketStrengths {
  private static final StrengthUnit RATE =
      new StrengthUnit(
          "a rate in bits or bytes, such as 100kbit",
          true,
          true,
          text -> BigDecimal.valueOf(BitRate.parse("search.upTo", text).bitsPerSecond()),
          bits -> new BitRate(bits.longValue()).exactly());

  private PacketStrengths() {}

  static List<Strength> of(FaultSpec spec) {
    if (spec.latency() != null) {
      return List.of(Strength.ofDelay("latency.delay", spec.latency().delay()));
    }
    if (spec.packetLoss() != null) {
      return List.of(
          Strength.ofNumber(
              "packetLoss.percent", StrengthUnit.PERCENT, spec.packetLoss().percent(), 100));
    }
    if (spec.bandwidth() != null) {
      return List.of(
          Strength.ofText(
              "bandwidth.rate", RATE, spec.bandwidth().rate(), BitRate.LEAST.exactly()));
    }
    if (spec.mtuBlackHole() != null) {
      return List.of(
          Strength.ofNumber(
              "mtuBlackHole.size",
              StrengthUnit.PACKET_SIZE,
              spec.mtuBlackHole().size(),
              MtuBlackHoleSpec.LEAST_SIZE));
    }
    return List.of();
  }
}
