package dev.shakedown.core.fault.network;

import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.core.fault.Strength;
import dev.shakedown.core.fault.StrengthUnit;
import java.util.List;

/** What {@code search} varies in each packet fault. */
final class PacketStrengths {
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
    return List.of();
  }
}
