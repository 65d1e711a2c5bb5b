package dev.shakedown.app.probe;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.TcpProbe;
import dev.shakedown.core.probe.Sample;
import dev.shakedown.core.probe.traffic.Endpoint;
import dev.shakedown.core.probe.traffic.TrafficPlan;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.NetSocket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Opens TCP connections, and on each may send a text and wait for the answer. */
final class TcpSender implements Sender {
  private static final long HOLD_MILLIS = 100;

  private final Vertx vertx;
  private final NetClient client;
  private final RequestTemplate template;
  private final @Nullable String text;
  private final boolean awaitsAnswer;

  /** One character for each byte, so that a chunk may end in the middle of a letter. */
  private final String wanted;

  TcpSender(Vertx vertx, TrafficPlan plan, TcpProbe probe, String runId) {
    this.vertx = vertx;
    this.template = new RequestTemplate(runId);
    this.text = probe.send();
    this.awaitsAnswer = plan.awaitsAnswer();
    this.wanted =
        Buffer.buffer(requireNonNullElse(plan.probe().expectation().bodyContains(), ""))
            .toString(StandardCharsets.ISO_8859_1);
    this.client =
        vertx.createNetClient(
            new NetClientOptions()
                .setSoLinger(HttpTargets.linger(probe))
                .setConnectTimeout(HttpTargets.connectLimit(probe)));
  }

  @Override
  public void send(Attempt attempt, Endpoint.Destination to) {
    client
        .connect(to.port(), to.ip())
        .onFailure(attempt::fail)
        .onSuccess(
            socket -> {
              attempt.connected(true, socket::close);
              socket.exceptionHandler(attempt::fail);
              if (awaitsAnswer) {
                converse(socket, attempt);
              } else {
                hold(socket, attempt);
              }
            });
  }

  @Override
  public void close() {
    client.close();
  }

  /** A proxy accepts first, and resets later if the pod refuses. */
  private void hold(NetSocket socket, Attempt attempt) {
    Duration took = attempt.elapsed();
    attempt.stopTheClock();
    socket.handler(_ -> {});
    vertx.setTimer(
        HOLD_MILLIS,
        _ -> {
          attempt.finish(Sample.SUCCESS, took);
          socket.close();
        });
  }

  private void converse(NetSocket socket, Attempt attempt) {
    var answer = new StringBuilder();
    socket.handler(
        chunk -> {
          int from = Math.max(0, answer.length() - wanted.length());
          answer.append(chunk.toString(StandardCharsets.ISO_8859_1));
          if (answer.indexOf(wanted, from) >= 0) {
            attempt.finish(Sample.SUCCESS);
            socket.close();
          } else if (answer.length() >= SEARCHED_BYTES) {
            socket.close();
          } else {
            attempt.answeredWrongly();
          }
        });
    socket.closeHandler(
        _ ->
            attempt.finish(
                new Sample.Failure(
                    answer.isEmpty() ? Sample.Failure.RESET : Sample.Failure.WRONG_BODY)));
    if (text != null) {
      socket.write(template.fill(text, attempt));
    }
  }
}
