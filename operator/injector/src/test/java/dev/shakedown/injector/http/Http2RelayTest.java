package dev.shakedown.injector.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.Effect.Alteration;
import dev.shakedown.core.fault.injection.InjectorCounts;
import io.netty.handler.codec.http2.Http2Error;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Every call of a test shares one connection. RequestFaultsIT has etcd's and nginx's gRPC. */
class Http2RelayTest {
  private static final String GRPC = "application/grpc";
  private static final String TEXT = "text/plain";
  private static final int UNAVAILABLE = 14;
  private static final long INTERNAL_ERROR = Http2Error.INTERNAL_ERROR.code();

  private final Http2Ends ends = new Http2Ends();
  private final List<Relay> relays = new CopyOnWriteArrayList<>();
  private ServerSocketChannel proxy;
  private Tampering tampering;

  @AfterEach
  void stop() throws IOException {
    proxy.close();
    ends.close();
  }

  @Test
  void passesLargeBodiesAndTrailersOfOtherPathsAsTheyAre() throws IOException {
    alter(Alteration.DROP);
    var large = "0123456789".repeat(600_000);

    var answer = ends.call("/cart", GRPC, large).await();

    assertThat(answer.body().equals(large)).as("the body is whole").isTrue();
    assertThat(answer.headers()).containsEntry(":status", "200").containsEntry("grpc-status", "0");
    assertThat(tampering.evidence()).isEqualTo(InjectorCounts.NONE);
  }

  @Test
  void aDropResetsItsOwnStreamAndNoOtherHoweverOften() throws IOException {
    alter(Alteration.DROP);

    var dropped =
        IntStream.range(0, 300).mapToObj(_ -> ends.call("/orders", GRPC, "lost")).toList();

    assertThat(dropped).allMatch(call -> call.await().reset() == INTERNAL_ERROR);
    assertThat(ends.call("/cart", GRPC, "kept").await().body()).isEqualTo("kept");
    assertThat(ends.served).containsExactly("kept");
    assertThat(tampering.evidence()).isEqualTo(new InjectorCounts(300, 300, 0, 0));
  }

  @Test
  void aResponseIsDroppedOnlyAfterTheServerHasActed() throws IOException {
    alter(Alteration.DROP_RESPONSE);

    var answer = ends.call("/orders", GRPC, "paid").await();

    assertThat(answer).isEqualTo(new Http2Ends.Answer(Map.of(), "", INTERNAL_ERROR));
    assertThat(ends.served).containsExactly("paid");
  }

  @Test
  void aGrpcCallGetsTheGrpcStatusAndAnotherRequestTheHttpStatus() throws IOException {
    relay(Map.of(Alteration.RESPOND, 100), 429, Duration.ZERO);

    assertThat(ends.call("/orders", GRPC + "+proto", "a").await().headers())
        .containsEntry(":status", "200")
        .containsEntry("grpc-status", "14");
    assertThat(ends.call("/orders", TEXT, "b").await().headers())
        .isEqualTo(Map.of(":status", "429"));
    assertThat(ends.served).isEmpty();
  }

  @Test
  void withOnlyAGrpcStatusOtherRequestsPassAndProveNothing() throws IOException {
    alter(Alteration.RESPOND);

    assertThat(ends.call("/orders", TEXT, "a").await().body()).isEqualTo("a");
    assertThat(tampering.evidence()).isEqualTo(new InjectorCounts(1, 0, 0, 0));
  }

  @Test
  void cutsTheBodyShort() throws IOException {
    alter(Alteration.TRUNCATE);

    var answer = ends.call("/orders", GRPC, "0123456789").await();

    assertThat(answer.body()).isEqualTo("01234");
    assertThat(answer.reset()).isEqualTo(INTERNAL_ERROR);
  }

  @Test
  void aDuplicateReachesTheServerTwiceUnlessItIsTooLarge() throws IOException {
    alter(Alteration.DUPLICATE);

    assertThat(ends.call("/orders", GRPC, "a").await().body()).isEqualTo("a");
    await().untilAsserted(() -> assertThat(ends.served).containsExactly("a", "a"));

    assertThat(ends.call("/orders", GRPC, "x".repeat(2 << 20)).await().body()).hasSize(2 << 20);
    assertThat(tampering.evidence()).isEqualTo(new InjectorCounts(2, 1, 1, 0));
  }

  @Test
  void aLaterRequestOvertakesAnEarlierOne() throws IOException {
    alter(Alteration.REORDER);
    ends.call("/cart", GRPC, "warm-up").await();

    var first = ends.call("/orders", GRPC, "first");
    ends.call("/orders", GRPC, "second");

    assertThat(first.await().body()).isEqualTo("first");
    assertThat(ends.served).containsExactly("warm-up", "second", "first");
  }

  @Test
  void aDelayIsMeasured() throws IOException {
    relay(Map.of(), 0, Duration.ofMillis(300));
    long start = System.nanoTime();

    assertThat(ends.call("/orders", GRPC, "late").await().body()).isEqualTo("late");

    long tookMicros = (System.nanoTime() - start) / 1000;
    assertThat(tampering.evidence().affected()).isOne();
    assertThat(tampering.evidence().medianDelayMicros()).isBetween(300_000L, tookMicros + 1000);
  }

  @Test
  void aHeldRequestHoldsNoOtherUpAndIsAnsweredWhenTheFaultEnds() throws IOException {
    relay(Map.of(Alteration.DROP, 100), 0, Duration.ofHours(1));
    var held = ends.call("/orders", GRPC, "x".repeat(500_000));
    assertThat(ends.call("/cart", GRPC, "y".repeat(500_000)).await().body()).hasSize(500_000);

    relays.forEach(Relay::closeIfIdle);
    await("the client is sent away").until(() -> ends.toldToGoAway);
    tampering.stop();

    assertThat(held.await().body()).hasSize(500_000);
    await()
        .until(
            () -> {
              relays.forEach(Relay::closeIfIdle);
              return relays.isEmpty();
            });
  }

  @Test
  void theServersResetAndItsDeathReachTheClientAsTheyAre() throws IOException {
    alter(Alteration.DROP);

    assertThat(ends.call("/calm-down", GRPC, "").await().reset())
        .isEqualTo(Http2Error.ENHANCE_YOUR_CALM.code());
    assertThat(ends.call("/die", GRPC, "").await())
        .isEqualTo(new Http2Ends.Answer(Map.of(), "", -1));
    await().until(relays::isEmpty);
  }

  private void alter(Alteration alteration) throws IOException {
    relay(Map.of(alteration, 100), 0, Duration.ZERO);
  }

  private void relay(Map<Alteration, Integer> percents, int status, Duration delay)
      throws IOException {
    tampering =
        new Tampering(
            new Effect.AlterRequests(
                0,
                "POST",
                "/orders",
                percents,
                status,
                UNAVAILABLE,
                delay.toNanos() / 1000,
                false,
                false));
    var server = ends.serve();
    proxy =
        ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    ends.connect(proxy.getLocalAddress());
    var relay =
        new Relay(proxy.accept().socket(), () -> SocketChannel.open(server).socket(), tampering);
    relays.add(relay);
    Thread.ofVirtual()
        .start(
            () -> {
              relay.run();
              relays.remove(relay);
            });
  }
}
