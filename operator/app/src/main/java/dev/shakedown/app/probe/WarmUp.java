package dev.shakedown.app.probe;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import java.net.InetAddress;

/**
 * Sends requests to a server of its own on loopback. Loading and compiling the client would
 * otherwise add 200 ms to the first run's requests, and be taken for the target's latency.
 */
final class WarmUp {
  private static final String LOOPBACK = InetAddress.getLoopbackAddress().getHostAddress();

  /** The JVM compiles a method after 200 calls. */
  private static final int REQUESTS = 400;

  private WarmUp() {}

  /** It goes on in the background. If it fails, probes work all the same. */
  static void start(Vertx vertx) {
    vertx
        .createHttpServer()
        .requestHandler(request -> request.response().end("ok"))
        .listen(0, LOOPBACK)
        .onSuccess(
            server ->
                send(
                    vertx.createHttpClient(new HttpClientOptions().setKeepAlive(false)),
                    server,
                    REQUESTS));
  }

  private static void send(HttpClient client, HttpServer server, int left) {
    client
        .request(HttpMethod.GET, server.actualPort(), LOOPBACK, "/")
        .compose(request -> request.send().compose(HttpClientResponse::body))
        .onComplete(
            answer -> {
              if (answer.succeeded() && left > 1) {
                send(client, server, left - 1);
              } else {
                client.close();
                server.close();
              }
            });
  }
}
