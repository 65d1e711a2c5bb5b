package dev.shakedown.injector;

import static dev.shakedown.injector.Hosts.PEER;
import static dev.shakedown.injector.Hosts.VICTIM;
import static dev.shakedown.injector.Hosts.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.shakedown.core.fault.injection.Effect;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.SynchronizedHistogram;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One-way times as the two ends see them, at 5,000 packets a second for five seconds. */
@Tag("bench")
@Isolated
class InjectorBench extends WithHosts {
  private static final int PER_SECOND = 5000;
  private static final int PACKETS = 5 * PER_SECOND;
  private static final int SINK = 7100;

  /** A UDP socket can have only as many packets on their way as fit in its send buffer. */
  private static final int UDP_SOCKETS = 50;

  private final Histogram micros = new SynchronizedHistogram(5);

  private interface Sender {
    void send(int index, byte[] stamp) throws IOException;
  }

  /** Opens new sockets, so that TCP does not carry over what it learned of the quicker path. */
  private interface Source {
    Sender open() throws IOException;
  }

  @ParameterizedTest
  @CsvSource({"UDP,10", "UDP,100", "UDP,1000", "TCP,10", "TCP,100"})
  void theMedianAddedDelayIsWhatWasAsked(String protocol, int millis) throws IOException {
    Source source = protocol.equals("UDP") ? udp() : tcp();
    measure(source.open());
    long usual = micros.getValueAtPercentile(50);
    var injector = inject(delay(millis), egressTo(SINK, PEER));

    measure(source.open());

    double added = (micros.getValueAtPercentile(50) - usual) / 1000.0;
    System.out.printf(
        "BENCH latency %s %d ms: median added %.2f ms, p99 %.2f ms, %d of %d arrived, proof %.2f"
            + " ms%n",
        protocol,
        millis,
        added,
        (micros.getValueAtPercentile(99) - usual) / 1000.0,
        micros.getTotalCount(),
        PACKETS,
        injector.withdraw().medianDelayMicros() / 1000.0);
    assertThat(added).isCloseTo(millis, within(Math.max(1, millis * 0.02)));
  }

  @Test
  void aRoundTripGrowsByTheDelayOnce() throws IOException {
    var socket = Echo.connect(hosts.victim, at(PEER, PORT));
    var usual = Echo.quickestRoundTrip(socket);
    inject(delay(200), ALL_EGRESS);

    for (int i = 0; i < 25; i++) {
      micros.recordValue(Echo.roundTrip(socket).minus(usual).toNanos() / 1000);
    }

    double added = micros.getValueAtPercentile(50) / 1000.0;
    System.out.printf("BENCH latency TCP round trip 200 ms: median added %.2f ms%n", added);
    assertThat(added).isCloseTo(200, within(4.0));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10, 50})
  void theLossIsWhatWasAsked(int percent) throws IOException {
    var sender = udp().open();
    var injector = inject(new Effect.Drop(percent), egressTo(SINK, PEER));

    send(sender, 2 * PACKETS);

    var evidence = injector.withdraw();
    await().until(() -> micros.getTotalCount() >= 2 * PACKETS - evidence.affected());
    double lost = 100 - 100.0 * micros.getTotalCount() / (2 * PACKETS);
    System.out.printf("BENCH packetLoss %d%%: lost %.2f%%%n", percent, lost);
    assertThat(lost).isCloseTo(percent, within(1.0));
  }

  /** The rate is of whole IP packets, so a full segment's payload is 3.5% less. */
  @ParameterizedTest
  @CsvSource({
    "1,true",
    "1,false",
    "10,true",
    "10,false",
    "50,true",
    "50,false",
    "500,true",
    "500,false"
  })
  void theRateIsWhatWasAsked(int megabits, boolean victimSends) throws IOException {
    var injector = inject(new Effect.LimitRate(megabits * 1_000_000L), EVERYTHING);
    var download = new Download(hosts, PEER, victimSends);
    download.bitsPerSecond(Duration.ofSeconds(2));

    double received = download.bitsPerSecond(Duration.ofSeconds(megabits == 1 ? 20 : 8)) / 1e6;

    var evidence = injector.withdraw();
    double proof =
        8.0
            * evidence.tally(Effect.LimitRate.BUSY_BYTES)
            / evidence.tally(Effect.LimitRate.BUSY_MICROS);
    System.out.printf(
        "BENCH bandwidth %d Mbit %s: payload %.3f Mbit, proof %.3f Mbit%n",
        megabits, victimSends ? "out" : "in", received, proof);
    assertThat(List.of(received, proof))
        .allSatisfy(rate -> assertThat(rate).isCloseTo(megabits, within(megabits * 0.05)));
  }

  private void measure(Sender sender) throws IOException {
    micros.reset();
    send(sender, PACKETS);
    await("no loss").until(() -> micros.getTotalCount() == PACKETS);
  }

  private Source udp() throws IOException {
    var sink = hosts.peer.datagrams(at(PEER, SINK));
    sink.setReceiveBufferSize(4 << 20);
    Echo.untilClosed(
        () -> {
          var packet = new DatagramPacket(new byte[8], 8);
          sink.receive(packet);
          arrived(ByteBuffer.wrap(packet.getData()).getLong());
        });
    return this::udpSender;
  }

  private Sender udpSender() throws IOException {
    var sockets = new ArrayList<DatagramSocket>();
    while (sockets.size() < UDP_SOCKETS) {
      sockets.add(hosts.victim.datagrams(at(VICTIM, 0)));
    }
    return (index, stamp) ->
        sockets.get(index % UDP_SOCKETS).send(new DatagramPacket(stamp, 8, at(PEER, SINK)));
  }

  /** One connection that writes without waiting for answers, as a multiplexed protocol does. */
  private Source tcp() throws IOException {
    var listener = hosts.peer.listen(SINK);
    return () -> {
      var socket = Echo.connect(hosts.victim, at(PEER, SINK));
      var sink = new DataInputStream(hosts.keep(listener.accept()).getInputStream());
      Echo.untilClosed(() -> arrived(sink.readLong()));
      return (_, stamp) -> socket.getOutputStream().write(stamp);
    };
  }

  private void arrived(long sentAt) {
    micros.recordValue((System.nanoTime() - sentAt) / 1000);
  }

  private static void send(Sender sender, int packets) throws IOException {
    long start = System.nanoTime();
    for (int i = 0; i < packets; i++) {
      LockSupport.parkNanos(start + i * (1_000_000_000L / PER_SECOND) - System.nanoTime());
      sender.send(i, ByteBuffer.allocate(8).putLong(System.nanoTime()).array());
    }
  }
}
