package dev.shakedown.injector.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.Effect.Alteration;
import dev.shakedown.core.fault.injection.InjectorCounts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JDK's own HTTP client and server, with the relay between them. */
class RelayTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final List<String> served = new CopyOnWriteArrayList<>();
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private HttpServer server;
  private ServerSocket proxy;
  private Tampering tampering;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    server.createContext(
        "/",
        exchange -> {
          var body = exchange.getRequestBody().readAllBytes();
          served.add(new String(body, ISO_8859_1));
          boolean chunked = exchange.getRequestURI().getPath().endsWith("chunked");
          exchange.sendResponseHeaders(200, chunked ? 0 : body.length);
          try (exchange) {
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
  }

  @AfterEach
  void stop() throws IOException {
    client.shutdownNow();
    proxy.close();
    server.stop(0);
  }

  @Test
  void leavesOtherMethodsAndPathsAlone() throws Exception {
    alterPostsToOrders(Alteration.DROP);

    assertThat(send(post("/cart", "a")).body()).isEqualTo("a");
    assertThat(send(post("/orders", "").PUT(BodyPublishers.ofString("b"))).body()).isEqualTo("b");
    assertThat(tampering.evidence()).isEqualTo(InjectorCounts.NONE);
  }

  @Test
  void aDroppedRequestNeverReachesTheServer() throws Exception {
    alterPostsToOrders(Alteration.DROP);
    send(post("/cart", "same connection"));

    assertThatThrownBy(() -> send(post("/orders/1?x=y", "lost"))).isInstanceOf(IOException.class);
    assertThat(served).containsExactly("same connection");
    assertThat(tampering.evidence()).isEqualTo(new InjectorCounts(1, 1, 0, 0));
  }

  @Test
  void aResponseIsDroppedOnlyAfterTheServerHasActed() throws Exception {
    alterPostsToOrders(Alteration.DROP_RESPONSE);

    assertThatThrownBy(() -> send(post("/orders", "paid").expectContinue(true)))
        .isInstanceOf(IOException.class);
    assertThat(served).containsExactly("paid");
  }

  @Test
  void answersInTheServersPlace() throws Exception {
    alterPostsToOrders(Alteration.RESPOND);

    assertThat(send(post("/orders", "unseen")).statusCode()).isEqualTo(429);
    assertThat(served).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/orders", "/orders/chunked"})
  void cutsTheBodyShort(String path) throws Exception {
    alterPostsToOrders(Alteration.TRUNCATE);

    assertThatThrownBy(() -> send(post(path, "0123456789"))).isInstanceOf(IOException.class);
    assertThat(served).containsExactly("0123456789");
    assertThat(tampering.evidence().affected()).isOne();
  }

  @Test
  void aDuplicateReachesTheServerTwiceAndTheClientHearsOnce() throws Exception {
    alterPostsToOrders(Alteration.DUPLICATE);
    var chunked =
        BodyPublishers.ofInputStream(() -> new ByteArrayInputStream("b".getBytes(ISO_8859_1)));

    assertThat(send(post("/orders", "a")).body()).isEqualTo("a");
    assertThat(send(post("/orders", "").POST(chunked)).body()).isEqualTo("b");

    await().untilAsserted(() -> assertThat(served).containsExactlyInAnyOrder("a", "a", "b", "b"));
  }

  @Test
  void aBodyTooLargeToCopyPassesOnceAndIsCounted() throws Exception {
    alterPostsToOrders(Alteration.DUPLICATE);
    var large = "x".repeat(2 << 20);

    assertThat(send(post("/orders", large)).body()).hasSameSizeAs(large);

    await().until(() -> tampering.evidence().equals(new InjectorCounts(1, 0, 1, 0)));
    assertThat(served).hasSize(1);
  }

  @Test
  void aLaterRequestOvertakesAnEarlierOne() throws Exception {
    alterPostsToOrders(Alteration.REORDER);
    send(post("/cart", "warm-up"));
    var first = client.sendAsync(post("/orders", "first").build(), BodyHandlers.ofString());
    await().pollInterval(Duration.ofMillis(20)).until(() -> tampering.evidence().matched() == 1);

    send(post("/orders", "second"));

    assertThat(first.join().body()).isEqualTo("first");
    assertThat(served).containsExactly("warm-up", "second", "first");
    assertThat(tampering.evidence().affected()).isOne();
  }

  @Test
  void anOfferOfHttp2DoesNotSpareARequest() throws Exception {
    alterPostsToOrders(Alteration.DUPLICATE);

    send(post("/orders", "a").version(HttpClient.Version.HTTP_2));

    await().untilAsserted(() -> assertThat(served).containsExactly("a", "a"));
  }

  @Test
  void anOfferOfHttp2IsNotPassedOn() throws Exception {
    alterPostsToOrders(Alteration.DROP);
    server.createContext(
        "/offer",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(
                exchange.getRequestHeaders().containsKey("Upgrade") ? 400 : 200, -1);
          }
        });

    assertThat(send(post("/offer", "").version(HttpClient.Version.HTTP_2)).statusCode())
        .isEqualTo(200);
  }

  @Test
  void aRequestThatNothingOvertookIsNoProof() throws Exception {
    alterPostsToOrders(Alteration.REORDER);

    assertThat(send(post("/orders", "alone")).body()).isEqualTo("alone");
    assertThat(tampering.evidence()).isEqualTo(new InjectorCounts(1, 0, 0, 0));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\u0016\u0003\u0001\u00ff",
        "PRI * HTTP/3.0\r\n\r\nSM\r\n\r\n",
        "GET key\r\n",
        "POST /ord",
        "POST /orders HTTP/1.1\r\nUpgrade: websocket\r\n\r\nframes",
        "POST /orders HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nab"
      })
  void whatIsNotPlainHttpPassesUntouchedWhoeverSpeaksFirst(String said) throws IOException {
    try (var other = new ServerSocket(0, 1, LOOPBACK)) {
      relayTo(other.getLocalPort(), Alteration.DROP);
      try (var caller = new Socket(LOOPBACK, proxy.getLocalPort());
          var callee = other.accept()) {
        callee.getOutputStream().write('+');
        assertThat(caller.getInputStream().read()).isEqualTo('+');

        caller.getOutputStream().write(said.getBytes(ISO_8859_1));

        assertThat(callee.getInputStream().readNBytes(said.length()))
            .asString(ISO_8859_1)
            .isEqualTo(said);
        assertThat(tampering.evidence().matched()).isZero();
        assertThat(tampering.evidence().tally(Effect.AlterRequests.TLS))
            .isEqualTo(said.startsWith("\u0016") ? 1 : 0);
      }
    }
  }

  private void alterPostsToOrders(Alteration alteration) throws IOException {
    relayTo(server.getAddress().getPort(), alteration);
  }

  private void relayTo(int port, Alteration alteration) throws IOException {
    tampering =
        new Tampering(
            new Effect.AlterRequests(port, "POST", "/orders", Map.of(alteration, 100), 429));
    proxy = new ServerSocket(0, 50, LOOPBACK);
    Thread.ofVirtual()
        .start(
            () -> {
              try {
                while (true) {
                  var relay =
                      new Relay(proxy.accept(), () -> new Socket(LOOPBACK, port), tampering);
                  Thread.ofVirtual().start(relay::run);
                }
              } catch (IOException closed) {
                // The test is over.
              }
            });
  }

  private HttpRequest.Builder post(String path, String body) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + proxy.getLocalPort() + path))
        .timeout(Duration.ofSeconds(30))
        .POST(BodyPublishers.ofString(body));
  }

  private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return client.send(request.build(), BodyHandlers.ofString());
  }
}
