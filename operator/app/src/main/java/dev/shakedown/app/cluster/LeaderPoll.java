package dev.shakedown.app.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Leader;
import dev.shakedown.api.experiment.Tls;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.leader.LeaderAnswers;
import dev.shakedown.core.leader.LeaderAnswers.Answer;
import dev.shakedown.core.probe.Sample;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.SocketAddress;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;

/**
 * Asks every pod at once whether it leads. Requests go to the pods' own addresses and nowhere else.
 */
record LeaderPoll(Leader.Question question) {
  private static final Duration PATIENCE = Duration.ofSeconds(3);
  private static final int SEARCHED_BYTES = 1 << 20;

  /** A run asks only a few times, so the event loop lives for just one poll. */
  LeaderAnswers ask(List<PodState> pods) {
    Vertx vertx =
        Vertx.vertx(
            new VertxOptions()
                .setEventLoopPoolSize(1)
                .setUseDaemonThread(true)
                .setFileSystemOptions(
                    new FileSystemOptions()
                        .setClassPathResolvingEnabled(false)
                        .setFileCachingEnabled(false)));
    try {
      HttpClient client = vertx.createHttpClient(options());
      var answers =
          pods.stream()
              .map(
                  pod ->
                      ask(client, pod)
                          .otherwise(error -> new Answer(pod, false, causeOf(error)))
                          .toCompletionStage()
                          .toCompletableFuture()
                          .completeOnTimeout(
                              new Answer(pod, false, "no answer in " + Durations.format(PATIENCE)),
                              PATIENCE.toMillis(),
                              TimeUnit.MILLISECONDS))
              .toList();
      return new LeaderAnswers(question, answers.stream().map(CompletableFuture::join).toList());
    } finally {
      vertx.close();
    }
  }

  private HttpClientOptions options() {
    var options = new HttpClientOptions().setKeepAlive(false);
    Tls tls = question.tls();
    if (tls != null) {
      options.setSsl(true).setForceSni(tls.serverName() != null);
      if (tls.ca() != null) {
        options.setTrustOptions(new PemTrustOptions().addCertValue(Buffer.buffer(tls.ca())));
      }
    }
    return options;
  }

  private Future<Answer> ask(HttpClient client, PodState pod) {
    Integer port =
        question.port().getIntVal() != null
            ? question.port().getIntVal()
            : pod.namedPorts().get(question.port().getStrVal());
    if (port == null) {
      return Future.succeededFuture(new Answer(pod, false, "no such port"));
    }
    String ip = pod.ips().getFirst();
    Tls tls = question.tls();
    var request =
        new RequestOptions()
            .setServer(SocketAddress.inetSocketAddress(port, ip))
            .setHost(
                tls != null && tls.serverName() != null
                    ? tls.serverName()
                    : ip.contains(":") ? "[" + ip + "]" : ip)
            .setPort(port)
            .setURI(requireNonNullElse(question.path(), "/"))
            .setFollowRedirects(false)
            .putHeader("user-agent", "shakedown");
    return client
        .request(request)
        .compose(
            sent -> {
              sent.connection().exceptionHandler(_ -> {}); // The request fails with the same error.
              return sent.send().compose(response -> read(pod, response));
            });
  }

  private Future<Answer> read(PodState pod, HttpClientResponse response) {
    String wanted = requireNonNullElse(question.bodyContains(), "");
    Buffer body = Buffer.buffer();
    Promise<Void> enough = Promise.promise();
    response
        .exceptionHandler(enough::tryFail)
        .endHandler(enough::tryComplete)
        .handler(
            chunk -> {
              if (!enough.future().isComplete()
                  && body.appendBuffer(chunk).length() >= SEARCHED_BYTES) {
                enough.tryComplete();
              }
            });
    return enough
        .future()
        .map(_ -> Answer.of(pod, response.statusCode(), body.toString().contains(wanted)));
  }

  private static String causeOf(Throwable error) {
    return switch (error) {
      case ConnectException _ -> Sample.Failure.REFUSED;
      case SSLException _ -> Sample.Failure.TLS;
      default -> "no HTTP answer";
    };
  }
}
