package dev.shakedown.app.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.shakedown.api.experiment.Expect;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.GrpcProbe;
import dev.shakedown.api.experiment.HttpProbe;
import dev.shakedown.api.experiment.HttpProbeBuilder;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.ProbeBuilder;
import dev.shakedown.api.experiment.TcpProbe;
import dev.shakedown.api.experiment.Tls;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.probe.Sample;
import dev.shakedown.core.probe.traffic.Endpoint;
import dev.shakedown.core.probe.traffic.TrafficPlan;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each protocol against a real server. */
class SendersTest {
  private static final String PATIENT = "30s";
  private static final HttpProbe GET =
      HttpProbeBuilder.builder().service("web").rate(100).timeout(PATIENT).build();
  private static Server server;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    server = new Server(folder);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void theWarmUpGetsItsAnswersThroughARealProbe() {
    var reading = WarmUp.start(server.vertx, new SecretValues(null, "shop", "")).join();

    assertThat(reading.before().requests()).isGreaterThan(3);
    assertThat(reading.before().failures()).isEqualTo(Map.of("HTTP 500", 3L));
  }

  @Test
  void aFastProbeLeavesNoPortWaiting() throws IOException {
    int port = server.serve(false, request -> {});
    var probe =
        ProbeBuilder.builder().name("tcp").tcp(new TcpProbe("web", null, 500, PATIENT)).build();

    assertThat(
            measure(probe, port, plan -> new TcpSender(server.vertx, plan, probe.tcp(), "run"))
                .failed())
        .isZero();

    // The remote port, and the state TIME_WAIT.
    String waiting = "(?s).*:[0-9A-F]{4} [0-9A-F]+:%04X 06 .*".formatted(port);
    await()
        .during(Duration.ofMillis(500))
        .until(
            () ->
                !(Files.readString(Path.of("/proc/net/tcp"))
                        + Files.readString(Path.of("/proc/net/tcp6")))
                    .matches(waiting));
  }

  @Test
  void sendsTheMethodHeadersAndBodyWithAFreshIdEachTime() {
    var seen = new CopyOnWriteArrayList<String>();
    HttpProbe post =
        GET.withMethod(HttpProbe.Method.POST)
            .withPath("/orders")
            .withBody("{\"id\": \"$(REQUEST_ID)\"}")
            .withHeaders(List.of(new HttpProbe.Header("Idempotency-Key", "$(REQUEST_ID)", null)));

    Figures figures =
        http(
            post,
            Expect.DEFAULTS.withStatus(List.of(201)).withBodyContains("créé"),
            request ->
                request
                    .body()
                    .onSuccess(
                        body -> {
                          seen.add(body.toString());
                          boolean right =
                              request.method().name().equals("POST")
                                  && request.path().equals("/orders")
                                  && body.toString().contains(request.getHeader("Idempotency-Key"));
                          request.response().setStatusCode(right ? 201 : 400).end("créé");
                        }));

    assertThat(figures.failed()).isZero();
    assertThat(seen).doesNotHaveDuplicates();
  }

  @Test
  void keepsItsRateWhileNothingIsAnswered() {
    var held = new CopyOnWriteArrayList<HttpServerRequest>();

    Figures figures =
        http(
            GET,
            Expect.DEFAULTS,
            request -> {
              held.add(request);
              if (held.size() == 20) {
                held.forEach(waiting -> waiting.response().end());
              }
            });

    assertThat(figures.failed()).isZero();
  }

  @Test
  void namesEachWayOfLosingARequest() {
    assertThat(causes(http(GET.withTimeout("100ms"), Expect.DEFAULTS, _ -> {})))
        .isNotEmpty()
        .isSubsetOf(Sample.Failure.TIMEOUT, Sample.Failure.NO_CONNECTION);
    assertThat(causes(http(GET, Expect.DEFAULTS, request -> request.connection().close())))
        .containsExactly(Sample.Failure.RESET);
    assertThat(
            causes(
                http(
                    GET,
                    Expect.DEFAULTS,
                    request ->
                        request
                            .response()
                            .putHeader("Content-Length", "10")
                            .write("short")
                            .onComplete(_ -> request.connection().close()))))
        .containsExactly(Sample.Failure.RESET);
    assertThat(
            causes(
                http(
                    GET,
                    Expect.DEFAULTS.withStatus(List.of(200)),
                    request ->
                        request
                            .response()
                            .setStatusCode(302)
                            .putHeader("Location", "/next")
                            .end())))
        .containsExactly("HTTP 302");
  }

  @Test
  void trustsOnlyTheGivenCaAndName() {
    Handler<HttpServerRequest> ok = request -> request.response().end();

    assertThat(causes(http(GET.withTls(new Tls(server.ca, null)), Expect.DEFAULTS, ok))).isEmpty();
    assertThat(causes(http(GET.withTls(new Tls(server.ca, "other.example")), Expect.DEFAULTS, ok)))
        .containsExactly(Sample.Failure.TLS);
    assertThat(causes(http(GET.withTls(new Tls(null, null)), Expect.DEFAULTS, ok)))
        .containsExactly(Sample.Failure.TLS);
  }

  @ParameterizedTest
  @CsvSource({
    "orders,false,",
    "orders,true,",
    "stock,false,not SERVING",
    "unknown,false,gRPC status 5"
  })
  void onlyServingIsAGrpcSuccess(String service, boolean tls, String cause) {
    int port =
        server.serve(
            tls,
            request ->
                request
                    .body()
                    .onSuccess(
                        body -> {
                          var response =
                              request.response().putHeader("content-type", "application/grpc");
                          String asked = body.getString(7, body.length());
                          if (asked.equals("unknown")
                              || !request.path().equals("/grpc.health.v1.Health/Check")) {
                            response.putHeader("grpc-status", "5").end();
                          } else {
                            response
                                .putTrailer("grpc-status", "0")
                                .end(
                                    Buffer.buffer(
                                        new byte[] {
                                          0, 0, 0, 0, 2, 8, (byte) (asked.equals("orders") ? 1 : 2)
                                        }));
                          }
                        }));
    var grpc =
        new GrpcProbe("web", null, service, tls ? new Tls(server.ca, null) : null, 20, PATIENT);

    Figures figures =
        measure(
            ProbeBuilder.builder().name("grpc").grpc(grpc).build(),
            port,
            plan -> new GrpcSender(server.vertx, plan, grpc));

    assertThat(causes(figures)).isEqualTo(cause == null ? Set.of() : Set.of(cause));
  }

  @Test
  void prometheusGetsTheAdminsCredentialsOverTls() {
    int port =
        server.serve(
            true,
            request -> {
              int value =
                  List.of("Bearer t0ken", "Basic YWRtaW46cHc=")
                      .indexOf(String.valueOf(request.getHeader("Authorization")));
              request
                  .response()
                  .setStatusCode(value < 0 ? 401 : 200)
                  .end(
                      value < 0
                          ? "Unauthorized"
                          : "{\"status\":\"success\",\"data\":{\"resultType\":\"scalar\",\"result\":[0,\"%d\"]}}"
                              .formatted(value));
            });
    Function<Map<String, String>, List<Double>> ask =
        credentials -> {
          try (var api =
              new PrometheusApi(
                  server.vertx, URI.create("https://127.0.0.1:" + port + "/"), credentials)) {
            return api.query("1");
          }
        };

    assertThat(ask.apply(Map.of("ca.crt", server.ca, "token", "t0ken"))).containsExactly(0.0);
    assertThat(ask.apply(Map.of("ca.crt", server.ca, "username", "admin", "password", "pw")))
        .containsExactly(1.0);
    assertThatThrownBy(() -> ask.apply(Map.of("ca.crt", server.ca)))
        .hasMessageContaining("HTTP 401");
    assertThatThrownBy(() -> ask.apply(Map.of("token", "t0ken")))
        .hasMessageContaining("could not reach");
  }

  @ParameterizedTest
  @CsvSource({
    "+OK, +OK, false, ''",
    "tè, +OK tè, false, ''",
    ", -ERR, false, ''",
    "+OK, -ERR, true, wrong body",
    "+OK, -ERR, false, wrong body",
    ", '', false, timeout",
    ", '', true, connection lost"
  })
  void aTcpProbeThatSendsNeedsTheRightAnswer(
      String wanted, String reply, boolean closes, String cause) {
    var heard = new CopyOnWriteArrayList<String>();
    int port =
        server
            .vertx
            .createNetServer()
            .connectHandler(
                socket ->
                    socket
                        .exceptionHandler(_ -> {})
                        .handler(
                            text -> {
                              heard.add(text.toString());
                              // A byte at a time, so that the text straddles packets.
                              for (byte one : reply.getBytes(StandardCharsets.UTF_8)) {
                                socket.write(Buffer.buffer().appendByte(one));
                              }
                              if (closes) {
                                socket.close();
                              }
                            }))
            .listen(0, "127.0.0.1")
            .toCompletionStage()
            .toCompletableFuture()
            .join()
            .actualPort();
    var tcp =
        new TcpProbe(
            "web",
            null,
            20,
            cause.isEmpty() || closes ? PATIENT : "2s",
            "SET $(SEQUENCE)\r\n",
            null);

    Figures figures =
        measure(
            ProbeBuilder.builder()
                .name("tcp")
                .tcp(tcp)
                .expect(Expect.DEFAULTS.withBodyContains(wanted))
                .build(),
            port,
            plan -> new TcpSender(server.vertx, plan, tcp, "run"));

    assertThat(String.join(", ", causes(figures))).isEqualTo(cause);
    assertThat(heard).contains("SET 1\r\n").doesNotHaveDuplicates();
  }

  private static Figures http(HttpProbe probe, Expect expect, Handler<HttpServerRequest> handler) {
    return measure(
        ProbeBuilder.builder().name("http").http(probe).expect(expect).build(),
        server.serve(probe.tls() != null, handler),
        plan ->
            new HttpSender(server.vertx, plan, probe, new SecretValues(null, "shop", ""), "run"));
  }

  private static Figures measure(Probe probe, int port, Function<TrafficPlan, Sender> sender) {
    NamespaceContents view =
        Samples.healthy("web", 1).withServices(List.of(Samples.service("web", "http", port)));
    var plan =
        new TrafficPlan(
            probe,
            TrafficPlan.Origin.AUTHOR,
            new Endpoint(
                "web",
                "shop",
                new Endpoint.Route.ClusterIp("127.0.0.1"),
                port,
                port,
                0,
                1,
                null,
                false,
                ""),
            Samples.onlyPlan(view).site());
    var sink = new Sink(plan, () -> {}, (_, _) -> {});
    var prober =
        new TrafficProber(sink, plan, () -> server.vertx, () -> sender.apply(plan), () -> view);
    prober.start();
    try {
      return await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> sink.log.read().before(), figures -> figures.requests() >= 3);
    } finally {
      prober.close();
    }
  }

  private static Set<String> causes(Figures figures) {
    return figures.failures().keySet();
  }
}
