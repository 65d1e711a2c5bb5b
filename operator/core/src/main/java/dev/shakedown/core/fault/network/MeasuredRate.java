package dev.shakedown.core.fault.network;

import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import java.util.TreeMap;

/** Puts the rate that {@code bandwidth} really let through into its proof. */
final class MeasuredRate {
  private MeasuredRate() {}

  static Proof addTo(Proof proof, InjectorCounts total) {
    long micros = total.tally(Effect.LimitRate.BUSY_MICROS);
    if (micros == 0) {
      return proof;
    }
    var rate = new BitRate(Math.round(8e6 * total.tally(Effect.LimitRate.BUSY_BYTES) / micros));
    var counters = new TreeMap<>(proof.counters());
    counters.put("bitsPerSecond", rate.bitsPerSecond());
    counters.put(Effect.LimitRate.DROPPED, total.tally(Effect.LimitRate.DROPPED));
    String message =
        proof.proven()
            ? proof.message().replaceFirst("[.]$", ", to a measured " + rate + "/s.")
            : proof.message();
    return new Proof(proof.proven(), message, counters, null, null, rate.toString());
  }
}
