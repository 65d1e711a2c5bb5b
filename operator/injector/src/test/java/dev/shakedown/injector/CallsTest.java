package dev.shakedown.injector;

import static dev.shakedown.injector.Hosts.BYSTANDER;
import static dev.shakedown.injector.Hosts.NODE;
import static dev.shakedown.injector.Hosts.PEER;
import static dev.shakedown.injector.Hosts.PEER6;
import static dev.shakedown.injector.Hosts.VICTIM;
import static dev.shakedown.injector.Hosts.at;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.CallTiming;
import dev.shakedown.core.fault.calls.CallNames;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.traffic.PacketFilter;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real programs' calls, as the real injector sees them. */
class CallsTest extends WithHosts {
  private static final int FRONT_PORT = 7080;
  private static final int TIMEOUT_MILLIS = 600;
  private static final Effect HOLD = new Effect.DelayReplies(new Effect.Delay(10_000_000, 0));

  @Test
  void recordsWhomTheVictimCallsAndNeitherItsCallersNorDns() throws IOException {
    Echo.roundTrip(Echo.connect(hosts.victim, at(PEER, OTHER_PORT)));
    var accepted = Echo.connect(hosts.peer, at(VICTIM, PORT));
    Echo.serveUdp(hosts.victim, at(VICTIM, PORT));
    Echo.serveUdp(hosts.peer, at(PEER, 53));
    var before = hosts.victim.rulesAndQdiscs();
    var injector = inject(new Effect.RecordCalls(), PacketFilter.NOTHING);

    Echo.roundTrip(accepted);
    assertThat(peerReaches(VICTIM, OTHER_PORT)).isTrue();
    assertThat(Echo.answersUdp(hosts.peer, at(VICTIM, PORT))).isTrue();
    assertThat(Echo.answersUdp(hosts.victim, at(PEER, 53))).isTrue();
    assertThat(victimReaches(VICTIM, PORT)).isTrue();
    var kubelet = hosts.peer.socket();
    kubelet.bind(at(NODE, 0));
    kubelet.connect(at(VICTIM, InjectorProcess.PROBE_PORT));
    Echo.roundTrip(kubelet);
    assertThat(victimReaches(BYSTANDER, PORT)).isTrue();
    assertThat(victimReaches(BYSTANDER, PORT)).isTrue();
    assertThat(victimReaches(PEER6, PORT)).isTrue();
    assertThat(Echo.answersUdp(hosts.victim, at(PEER, PORT))).isTrue();

    var evidence = injector.withdraw();
    assertThat(evidence.calls().dialled())
        .extracting(
            it -> CallNames.text(it.address()), it -> it.port(), it -> it.udp(), it -> it.count())
        .containsExactlyInAnyOrder(
            tuple(PEER, OTHER_PORT, false, 1L),
            tuple(BYSTANDER, PORT, false, 2L),
            tuple(PEER6, PORT, false, 1L),
            tuple(PEER, PORT, true, 1L));
    assertThat(evidence.matched()).as("requests other than the kubelet's").isEqualTo(1);
    assertThat(hosts.victim.rulesAndQdiscs()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {PEER, PEER6})
  void timesTheWaitsAndCountsTheAttemptsUnderHeldReplies(String peer) throws IOException {
    serveByCalling(at(peer, PORT), 2);
    var injector = inject(new Effect.Measured(HOLD), egressTo(PORT, peer));

    CallTiming timing = afterRequests(3, injector);

    assertThat(timing.attempts()).isEqualTo(2);
    assertThat(Durations.parse(timing.timeout()).toMillis()).isBetween(600L, 660L);
    assertThat(List.of(timing.calls(), timing.requests(), timing.requestsFailed()))
        .containsExactly(6L, 3L, 3L);
    assertThat(request()).startsWith("HTTP/1.1 200");
  }

  @ParameterizedTest
  @ValueSource(strings = {PEER, PEER6})
  void countsRefusedAttemptsThatNeverReachTheWire(String peer) throws IOException {
    serveByCalling(at(peer, PORT), 3);
    var injector = inject(new Effect.Measured(new Effect.Reset()), egressTo(PORT, peer));

    CallTiming timing = afterRequests(4, injector);

    assertThat(timing.attempts()).isEqualTo(3);
    assertThat(timing.calls()).isEqualTo(12);
    assertThat(timing.timeout()).isNull();
  }

  @Test
  void delaysRepliesButNeitherHandshakesNorAPoolsCheck() throws IOException {
    var injector = inject(HOLD, egressTo(PORT, PEER));
    var pooled = Echo.connect(hosts.victim, at(PEER, PORT));
    byte[] emptyQueryResponse = {'I', 0, 0, 0, 4, 'Z', 0, 0, 0, 5, 'I'};

    pooled.getOutputStream().write(emptyQueryResponse);
    assertThat(pooled.getInputStream().readNBytes(11)).isEqualTo(emptyQueryResponse);
    pooled.getOutputStream().write(42);
    injector.awaitReport(report -> report.evidence().get("victim").affected() > 0);
    assertThat(pooled.getInputStream().available()).isZero();

    injector.withdraw();
    assertThat(pooled.getInputStream().read()).isEqualTo(42);
  }

  private CallTiming afterRequests(int count, InjectorProcess injector) throws IOException {
    for (int i = 0; i < count; i++) {
      assertThat(request()).startsWith("HTTP/1.1 502");
    }
    injector.awaitReport(report -> report.evidence().get("victim").calls().timing().complete());
    return injector.withdraw().calls().timing();
  }

  private String request() throws IOException {
    try (var client = Echo.connect(hosts.peer, at(VICTIM, FRONT_PORT))) {
      client.getOutputStream().write('?');
      return new String(client.getInputStream().readAllBytes(), US_ASCII);
    }
  }

  private void serveByCalling(InetSocketAddress dependency, int attempts) throws IOException {
    var listener = hosts.victim.listen(FRONT_PORT);
    Echo.untilClosed(
        () -> {
          try (Socket client = listener.accept()) {
            assertThat(client.getInputStream().read()).isEqualTo('?');
            boolean answered = IntStream.range(0, attempts).anyMatch(_ -> answers(dependency));
            client
                .getOutputStream()
                .write(("HTTP/1.1 " + (answered ? 200 : 502) + " \r\n\r\n").getBytes(US_ASCII));
          }
        });
  }

  private boolean answers(InetSocketAddress dependency) {
    try (var socket = Echo.connect(hosts.victim, dependency)) {
      socket.setSoTimeout(TIMEOUT_MILLIS);
      return Echo.roundTrip(socket).isPositive();
    } catch (IOException failed) {
      return false;
    }
  }
}
