package dev.shakedown.app.notify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.shakedown.app.probe.Server;
import dev.shakedown.core.notify.Notice;
import dev.shakedown.core.notify.Notice.Occasion;
import dev.shakedown.core.notify.Notice.Subject;
import dev.shakedown.core.notify.Receipt;
import dev.shakedown.core.notify.Recipient;
import dev.shakedown.core.notify.WebhookFormat;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real dispatcher and HTTP client, against a receiver on loopback. */
class DispatcherTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final List<String> received = new CopyOnWriteArrayList<>();
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private final Semaphore slowAnswers = new Semaphore(0);
  private final Api api = new Api();
  private volatile int status = 200;
  private HttpServer server;
  private MeterRegistry registry;
  private Dispatcher dispatcher;

  private final class Api implements NotifyApi {
    volatile String outbox = "";
    volatile boolean away;

    @Override
    public String load() {
      return outbox;
    }

    @Override
    public void save(String text) {
      if (away) {
        throw new KubernetesClientException("away");
      }
      outbox = text;
    }

    @Override
    public String choiceOf(String namespace) {
      return "team";
    }

    @Override
    public Optional<Map<String, String>> secret(String name) {
      return Optional.of(Map.of("url", address(name), "token", "hush"));
    }

    @Override
    public void warn(Subject subject, String reason, String message) {
      warnings.add(message);
    }
  }

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext(
        "/",
        exchange -> {
          String body =
              new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
          if (exchange.getRequestURI().getPath().startsWith("/slow")) {
            slowAnswers.acquireUninterruptibly();
          }
          int answer =
              "Bearer hush".equals(exchange.getRequestHeaders().getFirst("Authorization"))
                  ? status
                  : 401;
          received.add(answer + " " + body.replaceFirst(".*\"id\":\"(\\w+)\".*", "$1"));
          byte[] echo = exchange.getRequestURI().toString().getBytes(StandardCharsets.UTF_8);
          exchange.sendResponseHeaders(answer, echo.length);
          exchange.getResponseBody().write(echo);
          exchange.close();
        });
    server.start();
    startDispatcher();
  }

  @AfterEach
  void stop() throws InterruptedException {
    slowAnswers.release(1000);
    dispatcher.stop(PATIENCE);
    server.stop(0);
  }

  @Test
  void messagesOutliveARestartInOrderAndAreNotToldTwice() throws InterruptedException {
    status = 503;
    Notice first = notice("first", "");
    dispatcher.ended(first, null);
    dispatcher.ended(notice("second", ""), null);
    await()
        .atMost(PATIENCE)
        .until(() -> api.outbox.contains("HTTP 503") && api.outbox.contains("second"));
    dispatcher.stop(PATIENCE);

    status = 200;
    startDispatcher();
    dispatcher.ended(first, null);
    dispatcher.ended(notice("third", ""), null);

    await().atMost(PATIENCE).until(() -> received.contains("200 third"));
    assertThat(received)
        .filteredOn(it -> it.startsWith("200"))
        .containsExactly("200 first", "200 second", "200 third");
    assertThat(api.outbox).doesNotContain("hush", "127.0.0.1");
  }

  @Test
  void neitherASlowDestinationNorAnUnsavedOutboxHoldsUpAnother() {
    api.away = true;
    dispatcher.ended(notice("waits", ""), "slow");
    dispatcher.ended(notice("goes", ""), "team");

    await().atMost(PATIENCE).until(() -> received.equals(List.of("200 goes")));
    slowAnswers.release();
    await().atMost(PATIENCE).until(() -> count("slow", "delivered") == 1);
  }

  @Test
  void aRejectionAndAnUnknownNameAreReportedWithoutTheAddress() {
    status = 404;
    dispatcher.ended(notice("lost", ""), "taem, team");

    await().atMost(PATIENCE).until(() -> warnings.size() == 2);
    assertThat(warnings)
        .containsExactly(
            "shakedown.dev/notify names \"taem\", but the Helm value notifications has only slow"
                + " and team.",
            "Gave up telling team \"It failed\": it answered HTTP 404.");
    assertThat(count("team", "dropped")).isEqualTo(1);
  }

  @Test
  void aFullQueueGivesUpItsOldest() {
    IntStream.range(0, 12)
        .forEach(i -> dispatcher.ended(notice("n" + i, "x".repeat(50_000)), "slow"));

    await().atMost(PATIENCE).until(() -> api.outbox.contains("\"id\":\"n11\""));
    assertThat(api.outbox).hasSizeLessThan(260_000);
    assertThat(count("slow", "dropped")).isEqualTo(8);
    assertThat(warnings).hasSize(8).allMatch(it -> it.endsWith("too many messages were waiting."));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "not: [json"})
  void anOutboxThatWasSpoiltStartsEmpty(String spoilt) throws InterruptedException {
    dispatcher.stop(PATIENCE);
    api.outbox = spoilt;
    startDispatcher();
    dispatcher.ended(notice("next", ""), null);

    await().atMost(PATIENCE).until(() -> received.contains("200 next"));
  }

  @Test
  void noProblemQuotesTheSecret() {
    var webhooks = new Webhooks(Duration.ofMillis(300));

    assertThat(
            Stream.of(
                    Map.<String, String>of(),
                    Map.of("url", "hush hush"),
                    Map.of("url", "file:///hush"),
                    Map.of("url", address("team"), "token", "hush\nhush"),
                    Map.of("url", address("team"), "ca.crt", "hush"),
                    Map.of("url", address("team").replace("http:", "https:")),
                    Map.of("url", address("slow")))
                .map(secret -> webhooks.post(secret, "application/json", "{}")))
        .hasOnlyElementsOfType(Receipt.TryAgain.class)
        .allSatisfy(it -> assertThat(it.toString()).doesNotContain("hush", "127.0.0.1"));
  }

  @Test
  void aPrivateAuthorityIsTrustedOnlyWhenTheSecretNamesIt(@TempDir Path folder) throws Exception {
    try (var secure = new Server(folder)) {
      String url = "https://127.0.0.1:" + secure.serve(true, request -> request.response().end());
      var webhooks = new Webhooks(PATIENCE);

      assertThat(webhooks.post(Map.of("url", url, "ca.crt", secure.ca), "application/json", "{}"))
          .isEqualTo(new Receipt.Delivered());
      assertThat(webhooks.post(Map.of("url", url), "application/json", "{}").toString())
          .contains("TLS failed");
    }
  }

  private void startDispatcher() {
    registry = new SimpleMeterRegistry();
    var recipients =
        Stream.of("team", "slow")
            .map(name -> new Recipient(name, WebhookFormat.CloudEvents, name, Set.of()));
    dispatcher = new Dispatcher(recipients.toList(), api, registry);
    dispatcher.start();
  }

  private String address(String name) {
    return "http://127.0.0.1:%d/%s/hush".formatted(server.getAddress().getPort(), name);
  }

  private double count(String destination, String result) {
    return registry
        .counter("shakedown.notifications", "destination", destination, "result", result)
        .count();
  }

  private static Notice notice(String id, String text) {
    var subject = new Subject("ResilienceExperiment", "shop", "try", "u");
    return new Notice(
        id,
        Occasion.Failed,
        Instant.now().plusMillis(1),
        subject,
        "It failed",
        text,
        List.of("Fault"),
        Map.of());
  }
}
