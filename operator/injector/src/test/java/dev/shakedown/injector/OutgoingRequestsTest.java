package dev.shakedown.injector;

import static dev.shakedown.injector.Hosts.BYSTANDER;
import static dev.shakedown.injector.Hosts.PEER;
import static dev.shakedown.injector.Hosts.PEER6;
import static dev.shakedown.injector.Hosts.VICTIM;
import static dev.shakedown.injector.Hosts.at;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.Effect.Alteration;
import dev.shakedown.core.fault.traffic.PacketFilter;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code requests} on the calls that a victim makes, and on connections from before the fault. */
class OutgoingRequestsTest extends WithHosts {
  private static final String SERVICE = "10.213.0.99";
  private static final String REQUEST = "GET /cart HTTP/1.1\r\n\r\n";
  private static final String OTHER_REQUEST = "GET /home HTTP/1.1\r\n\r\n";

  @Test
  void altersCallsToThePeerAndNothingElse() throws IOException {
    hosts.victim.nft(
        """
        table ip services { chain out { type nat hook output priority -100;
          ip daddr %s dnat to %s; }; }
        """
            .formatted(SERVICE, PEER));
    var before = hosts.victim.rulesAndQdiscs();
    var toPeer = used(hosts.victim, PEER);
    var toBystander = used(hosts.victim, BYSTANDER);
    var fromPeer = used(hosts.peer, VICTIM);

    var injector = inject(answer503(true), egressTo(PORT, SERVICE, PEER, PEER6));

    assertThatThrownBy(() -> toPeer.getInputStream().read()).hasMessageContaining("abort");
    for (var address : new String[] {SERVICE, PEER, PEER6}) {
      assertThat(ask(address, PORT, REQUEST)).as(address).startsWith("HTTP/1.1 503");
      assertThat(ask(address, PORT, OTHER_REQUEST)).as(address).isEqualTo(OTHER_REQUEST);
    }
    assertThat(ask(PEER, PORT, "\u0016\u0003\u0001")).isEqualTo("\u0016\u0003\u0001");
    assertThat(ask(PEER, OTHER_PORT, REQUEST)).isEqualTo(REQUEST);
    assertThat(ask(BYSTANDER, PORT, REQUEST)).isEqualTo(REQUEST);
    Echo.roundTrip(toBystander);
    Echo.roundTrip(fromPeer);
    var proxied = used(hosts.victim, PEER);

    var evidence = injector.withdraw();
    assertThat(evidence.affected()).isEqualTo(3);
    assertThat(evidence.tally(Effect.AlterRequests.TLS)).isOne();
    assertThat(evidence.tally(Effect.AlterRequests.RECONNECTED)).isOne();
    assertThat(proxied.getInputStream().read()).as("the end of the stream").isEqualTo(-1);
    assertThat(ask(SERVICE, PORT, REQUEST)).isEqualTo(REQUEST);
    assertThat(hosts.victim.rulesAndQdiscs()).isEqualTo(before);
  }

  @Test
  void reconnectResetsTheClientsOfThePortAndNoOtherConnection() throws IOException {
    var client = used(hosts.peer, VICTIM);
    var toPeer = used(hosts.victim, PEER);
    var otherPort = Echo.connect(hosts.peer, at(VICTIM, OTHER_PORT));

    var injector = inject(answer503(false), PacketFilter.NOTHING);

    assertThatThrownBy(() -> client.getInputStream().read()).isInstanceOf(SocketException.class);
    assertThat(injector.withdraw().tally(Effect.AlterRequests.RECONNECTED)).isOne();
    Echo.roundTrip(toPeer);
    Echo.roundTrip(otherPort);
  }

  @ParameterizedTest
  @ValueSource(strings = {"KILL", "STOP"})
  void callsReachThePeerAgainWhateverBecomesOfTheProxy(String signal) throws IOException {
    var injector = inject(answer503(true), egressTo(PORT, PEER));
    var proxied = used(hosts.victim, PEER);

    injector.signal(signal);

    proxied.setSoTimeout(10_000);
    assertThat(proxied.getInputStream().read()).as("the end of the stream").isEqualTo(-1);
    await()
        .atMost(Duration.ofSeconds(10))
        .ignoreExceptions()
        .until(() -> ask(PEER, PORT, REQUEST).equals(REQUEST));
  }

  private static Effect answer503(boolean outgoing) {
    return new Effect.AlterRequests(
        PORT, null, "/cart", Map.of(Alteration.RESPOND, 100), 503, 0, 0, outgoing, true);
  }

  private static Socket used(Hosts.Host from, String address) throws IOException {
    var socket = Echo.connect(from, at(address, PORT));
    Echo.roundTrip(socket);
    socket.setSoTimeout((int) InjectorProcess.PATIENCE.toMillis());
    return socket;
  }

  private String ask(String address, int port, String request) throws IOException {
    try (Socket socket = Echo.connect(hosts.victim, at(address, port))) {
      socket.getOutputStream().write(request.getBytes(ISO_8859_1));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }
  }
}
