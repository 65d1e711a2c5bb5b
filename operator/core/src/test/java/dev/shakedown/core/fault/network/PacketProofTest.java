package dev.shakedown.core.fault.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.InjectedFault;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PacketProofTest {
  private static Proof proof(FaultType type, Map<String, InjectorCounts> evidence) {
    return ((InjectedFault) FaultCatalogue.parse(type.example())).proof(evidence);
  }

  @Test
  void givesTheCountsAndTheMeasuredDelay() {
    var proof =
        proof(
            PacketFault.LATENCY,
            Map.of(
                "a",
                new InjectorCounts(10, 7, 3, 200_100),
                "b",
                new InjectorCounts(5, 5, 0, 201_000)));

    assertThat(proof)
        .isEqualTo(
            new Proof(
                true,
                "12 of 15 matching packets were delayed, by a median of 201ms.",
                Map.of("packetsMatched", 15L, "packetsDelayed", 12L, "passedOverLimit", 3L),
                "201ms"));
  }

  @Test
  void oneVictimWhoseRulesMatchedNothingLeavesItUnproven() {
    var proof =
        proof(
            PacketFault.LATENCY,
            Map.of("a", new InjectorCounts(9, 9, 0, 200_000), "b", InjectorCounts.NONE));

    assertThat(proof.proven()).isFalse();
    assertThat(proof.message()).startsWith("The rules were in place but matched no packet of b;");
  }

  @Test
  void packetsThatAllEscapedTheLotAreNoProof() {
    var proof = proof(PacketFault.PACKET_LOSS, Map.of("a", new InjectorCounts(40, 0, 0, 0)));

    assertThat(proof.proven()).isFalse();
    assertThat(proof.message()).startsWith("None of 40 matching packets of a was dropped;");
  }

  @Test
  void givesTheMeasuredRateAndNotTheOneAskedFor() {
    var tallies =
        Map.of(Effect.LimitRate.BUSY_BYTES, 190L, Effect.LimitRate.BUSY_MICROS, 2_000_000L);

    var proof = proof(PacketFault.BANDWIDTH, Map.of("a", new InjectorCounts(4, 3, 0, 0, tallies)));

    assertThat(proof.message())
        .isEqualTo("3 of 4 matching packets were slowed, to a measured 760bit/s.");
    assertThat(proof.measuredRate()).isEqualTo("760bit");
    assertThat(proof.counters()).containsEntry("bitsPerSecond", 760L);
  }

  @Test
  void trafficThatNeverMetTheLimitIsNoProof() {
    var untouched = Map.of("a", new InjectorCounts(40, 0, 0, 0));

    assertThat(
            List.of(
                proof(PacketFault.BANDWIDTH, untouched),
                proof(PacketFault.MTU_BLACK_HOLE, untouched)))
        .noneMatch(Proof::proven)
        .satisfiesExactly(
            rate -> assertThat(rate.message()).contains("the traffic stayed under 800bit"),
            size -> assertThat(size.message()).contains("was over 100 bytes"));
  }
}
