package dev.shakedown.app.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Leader;
import dev.shakedown.api.experiment.Tls;
import dev.shakedown.app.probe.Server;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.leader.LeaderAnswers;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpServerRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each pod is a real server on loopback. */
class LeaderPollTest {
  private static final IntOrString API = new IntOrString("api");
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
  void onlyASuccessWithTheTextIsAYes() {
    List<PodState> pods =
        List.of(
            pod(0, false, request -> request.response().end("#".repeat(500_000) + "leader 1")),
            pod(1, false, request -> request.response().end("leader 0")),
            pod(
                2,
                false,
                request ->
                    request
                        .response()
                        .setStatusCode(307)
                        .putHeader("location", "/")
                        .end("leader 1")),
            pod(3, false, _ -> {}),
            pod(
                4,
                false,
                request ->
                    request.response().setChunked(true).write("#".repeat(2 << 20) + "leader 1")),
            Samples.pod("web", 5));

    LeaderAnswers said =
        new LeaderPoll(new Leader.Question(API, "/metrics", "leader 1", null)).ask(pods);

    assertThat(said.answers())
        .extracting(LeaderAnswers.Answer::seen)
        .containsExactly(
            "HTTP 200",
            "HTTP 200 without the text",
            "HTTP 307",
            "no answer in 3s",
            "HTTP 200 without the text",
            "no such port");
    assertThat(said.leader()).isEqualTo(new Choice.Made<>(pods.getFirst()));
  }

  @Test
  void overTlsTheCertificateMustHold() {
    List<PodState> pods = List.of(pod(0, true, request -> request.response().end()));
    Function<Tls, String> seen =
        tls ->
            new LeaderPoll(new Leader.Question(API, null, null, tls))
                .ask(pods)
                .answers()
                .getFirst()
                .seen();

    assertThat(seen.apply(new Tls(server.ca, null))).isEqualTo("HTTP 200");
    assertThat(seen.apply(new Tls(server.ca, "web.shop.svc"))).isEqualTo("HTTP 200");
    assertThat(seen.apply(new Tls(server.ca, "other.shop.svc"))).isEqualTo("TLS error");
    assertThat(seen.apply(new Tls("no certificate", null))).isNotEqualTo("HTTP 200");
  }

  @Test
  void aPodOnTheHostsNetworkIsNeverAsked() {
    var view =
        Samples.with(
            Samples.healthy("web", 1),
            Samples.pod("web", 0).withHostNetwork(true).withIps(List.of("127.0.0.1")));

    assertThat(LeaderAnswers.whomToAsk(Samples.target("web", view)))
        .asString()
        .contains("HostNetwork");
  }

  private static PodState pod(int ordinal, boolean tls, Handler<HttpServerRequest> handler) {
    return Samples.pod("web", ordinal)
        .withIps(List.of("127.0.0.1"))
        .withNamedPorts(Map.of("api", server.serve(tls, handler)));
  }
}
