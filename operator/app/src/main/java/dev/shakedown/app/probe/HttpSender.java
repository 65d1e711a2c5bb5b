package dev.shakedown.app.probe;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.HttpProbe;
import dev.shakedown.core.probe.traffic.Endpoint;
import dev.shakedown.core.probe.traffic.TrafficPlan;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Stream;

/** Sends HTTP/1.1 requests. A response counts only once its whole body has arrived. */
final class HttpSender implements Sender {
  private static final int MOST_LANES = 512;
  private static final int POOL = 10_000;

  /**
   * Vert.x drops a pool with its last connection, and makes the next with a slot for each that it
   * may ever hold. Small pools keep a fast probe from pausing the operator with that garbage.
   */
  private static final int RATE_OF_A_LANE = 200;

  private final TrafficPlan plan;
  private final HttpProbe probe;
  private final Endpoint endpoint;
  private final RequestTemplate template;
  private final Map<String, String> secretHeaders = new HashMap<>();
  private final List<HttpClient> lanes;
  private final Map<HttpConnection, Prober.Entered> lastUsedIn = new WeakHashMap<>();

  HttpSender(Vertx vertx, TrafficPlan plan, HttpProbe probe, SecretValues secrets, String runId) {
    this.plan = plan;
    this.probe = probe;
    this.endpoint = plan.endpoint();
    this.template = new RequestTemplate(runId);
    for (HttpProbe.Header header : probe.headers()) {
      if (header.secretKeyRef() != null) {
        secretHeaders.put(header.name(), secrets.headerValue(header.secretKeyRef()));
      }
    }
    int peakRate = HttpTargets.peakRate(probe);
    // One pool would keep reusing its first connection, and so meet only one pod.
    int count =
        probe.keepAlive()
            ? Math.min(endpoint.connectionsNeeded(), MOST_LANES)
            : Math.ceilDiv(Math.min(peakRate, POOL), RATE_OF_A_LANE);
    int poolSize = probe.keepAlive() ? POOL / count : mostOpen(Math.ceilDiv(peakRate, count));
    lanes =
        Stream.generate(
                () ->
                    vertx.createHttpClient(
                        HttpTargets.client(probe, probe.tls()).setKeepAlive(probe.keepAlive()),
                        new PoolOptions().setHttp1MaxSize(poolSize)))
            .limit(count)
            .toList();
  }

  @Override
  public void send(Attempt attempt, Endpoint.Destination to) {
    RequestOptions options =
        HttpTargets.request(endpoint, to, probe.tls())
            .setMethod(
                HttpMethod.valueOf(requireNonNullElse(probe.method(), HttpProbe.Method.GET).name()))
            .setURI(
                template.fill(requireNonNullElse(probe.path(), "/"), attempt).replace(" ", "%20"));
    for (HttpProbe.Header header : probe.headers()) {
      options.putHeader(
          header.name(),
          header.value() != null
              ? template.fill(header.value(), attempt)
              : secretHeaders.get(header.name()));
    }
    lanes
        .get((int) (attempt.sequence % lanes.size()))
        .request(options)
        .onFailure(attempt::fail)
        .onSuccess(request -> exchange(request, attempt));
  }

  @Override
  public void close() {
    lanes.forEach(HttpClient::close);
  }

  /** Enough for no request to wait, even if all time out and the operator is late twice. */
  private int mostOpen(int rate) {
    long seconds = probe.requestLimit().plus(Attempt.STALL.multipliedBy(2)).toSeconds() + 1;
    return Math.clamp(seconds * rate, 1, POOL);
  }

  private void exchange(HttpClientRequest request, Attempt attempt) {
    HttpConnection connection = request.connection();
    connection.exceptionHandler(_ -> {}); // The request fails with the same error.
    attempt.connected(
        !attempt.entered.equals(lastUsedIn.put(connection, attempt.entered)), connection::close);
    (probe.body() == null ? request.send() : request.send(template.fill(probe.body(), attempt)))
        .onFailure(attempt::fail)
        .onSuccess(response -> read(response, attempt));
  }

  private void read(HttpClientResponse response, Attempt attempt) {
    String wanted = plan.probe().expectation().bodyContains();
    Buffer body = Buffer.buffer();
    response.exceptionHandler(attempt::fail);
    response.handler(
        chunk -> {
          if (wanted != null && body.length() < SEARCHED_BYTES) {
            body.appendBuffer(chunk);
          }
        });
    response.endHandler(
        _ ->
            attempt.finish(
                plan.classify(
                    response.statusCode(),
                    wanted == null || body.toString().contains(wanted),
                    attempt.elapsed())));
  }
}
