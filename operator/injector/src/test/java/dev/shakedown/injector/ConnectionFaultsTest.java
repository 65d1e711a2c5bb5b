package dev.shakedown.injector;

import static dev.shakedown.injector.Hosts.PEER;
import static dev.shakedown.injector.Hosts.VICTIM;
import static dev.shakedown.injector.Hosts.VICTIM6;
import static dev.shakedown.injector.Hosts.at;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.Effect.Alteration;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.fault.traffic.Flow;
import dev.shakedown.core.fault.traffic.PacketFilter;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The faults in which the injector has sockets inside the victim's namespace. */
class ConnectionFaultsTest extends WithHosts {
  private static final Duration PROMISE = Duration.ofSeconds(10);
  private static final String REQUEST = "GET / HTTP/1.1\r\n\r\n";
  private static final Effect ANSWER_503 =
      new Effect.AlterRequests(PORT, null, "/", Map.of(Alteration.RESPOND, 100), 503);

  @Test
  void divertsOnePortInBothFamiliesAndListensOnLoopbackOnly() throws IOException {
    var before = hosts.victim.rulesAndQdiscs();
    var listening =
        hosts.victim.run("ss -Hltn").lines().map(line -> line.split(" +", -1)[3]).toList();
    var injector = inject(ANSWER_503, PacketFilter.NOTHING);

    assertThat(ask(VICTIM, PORT)).startsWith("HTTP/1.1 503");
    assertThat(ask(VICTIM6, PORT)).startsWith("HTTP/1.1 503");
    assertThat(hosts.victim.run("nft list ruleset"))
        .as("some kernels lack nft_socket")
        .doesNotContain("socket");
    assertThat(ask(VICTIM, OTHER_PORT)).isEqualTo(REQUEST);
    assertThat(Echo.roundTrip(Echo.connect(hosts.peer, at(VICTIM6, PORT)))).isPositive();
    assertThat(hosts.victim.run("ss -Hltn").lines().map(line -> line.split(" +", -1)[3]))
        .filteredOn(address -> !listening.contains(address))
        .hasSize(2)
        .allMatch(address -> address.startsWith("127.0.0.1:") || address.startsWith("[::1]:"));

    assertThat(injector.withdraw())
        .isEqualTo(new InjectorCounts(2, 2, 0, 0, Map.of(Effect.AlterRequests.NOT_HTTP, 1L)));
    assertThat(ask(VICTIM, PORT)).isEqualTo(REQUEST);
    assertThat(hosts.victim.rulesAndQdiscs()).isEqualTo(before);
  }

  @Test
  void requestsReachTheVictimAsSoonAsTheProxyIsKilled() throws IOException {
    var injector = inject(ANSWER_503, PacketFilter.NOTHING);

    injector.signal("KILL");
    injector.awaitExit();

    assertThat(ask(VICTIM, PORT)).isEqualTo(REQUEST);
  }

  @Test
  void aFrozenProxyGetsNoNewConnectionsAndItsOpenOnesEnd() throws IOException {
    var injector = inject(ANSWER_503, PacketFilter.NOTHING);
    var open = Echo.connect(hosts.peer, at(VICTIM, PORT));
    Echo.roundTrip(open);

    injector.signal("STOP");

    open.setSoTimeout((int) PROMISE.toMillis());
    assertThat(open.getInputStream().read()).as("the end of the stream").isEqualTo(-1);
    assertThat(ask(VICTIM, PORT)).isEqualTo(REQUEST);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "KILL", "STOP"})
  void heldConnectionsEndWithTheInjector(String signal) throws IOException {
    var injector = inject(new Effect.HoldConnections(PORT, 20), PacketFilter.NOTHING);
    injector.awaitReport(report -> report.evidence().get("victim").affected() == 20);
    assertThat(connectionsToVictim()).isEqualTo(20);

    injector.signal(signal);

    await().atMost(PROMISE).until(() -> connectionsToVictim() == 0);
  }

  @Test
  void holdingConnectionsToAClosedPortIsRefused() throws IOException {
    var injector = new InjectorProcess(hosts, Duration.ofMinutes(1), VICTIM);

    assertThat(injector.assign(new Effect.HoldConnections(9, 1)).trouble())
        .isEqualTo("pod victim: it takes no connection on port 9");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void countsTheFailuresOfAConnectionThatWorkedBefore(boolean meshed) throws IOException {
    if (meshed) {
      hosts.victim.nft(
          """
          table ip mesh { chain out { type nat hook output priority -100;
            ip protocol tcp dnat to 127.0.0.1:%d; }; }
          """
              .formatted(OTHER_PORT));
    }
    var destinations = Flow.across(List.of(Cidr.parse(PEER)), List.of(9, PORT));
    var injector = inject(new Effect.TryConnections(destinations, meshed), PacketFilter.NOTHING);
    var open = injector.awaitReport(report -> report.evidence().get("victim").matched() >= 2);
    assertThat(open.evidence().get("victim").affected()).isZero();

    hosts.peer.nft("table inet cni { chain in { type filter hook input priority 0; drop; }; }");

    injector.awaitReport(report -> report.evidence().get("victim").affected() >= 2);
  }

  private long connectionsToVictim() throws IOException {
    return hosts.victim.run("ss -Htn state established sport = " + PORT).lines().count();
  }

  private String ask(String address, int port) throws IOException {
    try (Socket socket = Echo.connect(hosts.peer, at(address, port))) {

      socket.getOutputStream().write(REQUEST.getBytes(ISO_8859_1));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }
  }
}
