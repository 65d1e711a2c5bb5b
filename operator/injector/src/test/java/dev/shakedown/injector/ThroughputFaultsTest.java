package dev.shakedown.injector;

import static dev.shakedown.injector.Hosts.PEER;
import static dev.shakedown.injector.Hosts.PEER6;
import static dev.shakedown.injector.Hosts.VICTIM;
import static dev.shakedown.injector.Hosts.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.shakedown.core.fault.injection.Effect;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that depend on the size of packets, over a veth that merges segments. */
class ThroughputFaultsTest extends WithHosts {
  private static final int RATE = 2_000_000;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void limitsEachDirectionAndMeasuresWhatGotThrough(boolean victimSends) throws IOException {
    var injector = inject(new Effect.LimitRate(RATE), EVERYTHING);
    var download = new Download(hosts, PEER, victimSends);

    assertThat(download.bitsPerSecond(Duration.ofSeconds(2))).isBetween(RATE * 0.4, RATE * 1.1);

    var evidence = injector.withdraw();
    assertThat(evidence.affected()).isGreaterThan(100);
    assertThat(
            8e6
                * evidence.tally(Effect.LimitRate.BUSY_BYTES)
                / evidence.tally(Effect.LimitRate.BUSY_MICROS))
        .isBetween(RATE * 0.5, RATE * 1.01);
    await()
        .atMost(InjectorProcess.PATIENCE)
        .until(() -> download.bitsPerSecond(Duration.ofMillis(100)) > 10.0 * RATE);
  }

  @Test
  void trafficUnderTheRateIsNoProof() throws IOException {
    var injector = inject(new Effect.LimitRate(RATE), EVERYTHING);

    Echo.roundTrip(Echo.connect(hosts.victim, at(PEER, PORT)));

    var evidence = injector.withdraw();
    assertThat(evidence.matched()).isPositive();
    assertThat(evidence.affected()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSmallMessagePassesABlackHoleWhileALargeOneHangs(boolean outgoing) throws IOException {
    var injector = inject(new Effect.DropLarge(1000), outgoing ? ALL_EGRESS : ALL_INGRESS);
    var hung = new ArrayList<Socket>();

    for (var address : List.of(PEER, PEER6)) {
      var socket = Echo.connect(hosts.victim, at(address, PORT));
      assertThat(echo(socket, 900)).isEqualTo(900);
      socket.setSoTimeout(700);
      assertThatThrownBy(() -> echo(socket, 1100)).isInstanceOf(SocketTimeoutException.class);
      hung.add(socket);
    }

    assertThat(injector.withdraw().affected()).isGreaterThanOrEqualTo(2);
    for (var socket : hung) {
      socket.setSoTimeout(30_000);
      assertThat(socket.getInputStream().readNBytes(1100)).hasSize(1100);
    }
  }

  @Test
  void aBatchOfSmallSegmentsIsNotALargePacket() throws IOException {
    hosts.peer.run("ip link set eth0 mtu 1000");
    hosts.victim.nft(
        """
        table inet own { chain in { type filter hook prerouting priority -400;
          meta length > 1500 counter; }; }
        """);
    var injector = inject(new Effect.DropLarge(1000), EVERYTHING);

    assertThat(echo(Echo.connect(hosts.victim, at(PEER, PORT)), 50_000)).isEqualTo(50_000);

    assertThat(hosts.victim.run("nft list table inet own"))
        .as("batches seen")
        .doesNotContain("packets 0 ");
    assertThat(injector.withdraw().affected()).isZero();
  }

  @Test
  void aDatagramInFragmentsIsAsLargeAsTheyAre() throws IOException {
    var receiver = hosts.peer.datagrams(at(PEER, OTHER_PORT));
    receiver.setSoTimeout(5000);
    inject(new Effect.DropLarge(1500), EVERYTHING);

    hosts
        .victim
        .datagrams(at(VICTIM, 0))
        .send(new DatagramPacket(new byte[4000], 4000, at(PEER, OTHER_PORT)));

    var packet = new DatagramPacket(new byte[5000], 5000);
    receiver.receive(packet);
    assertThat(packet.getLength()).isEqualTo(4000);
  }

  private static int echo(Socket socket, int bytes) throws IOException {
    socket.getOutputStream().write(new byte[bytes]);
    return socket.getInputStream().readNBytes(bytes).length;
  }
}
