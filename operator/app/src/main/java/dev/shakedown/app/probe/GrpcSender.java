package dev.shakedown.app.probe;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.GrpcProbe;
import dev.shakedown.api.experiment.Tls;
import dev.shakedown.core.fault.RequestImpact;
import dev.shakedown.core.probe.Sample;
import dev.shakedown.core.probe.traffic.Endpoint;
import dev.shakedown.core.probe.traffic.TrafficPlan;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.http.RequestOptions;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls the gRPC health check. Its two one-field messages need no protobuf library. */
final class GrpcSender implements Sender {
  /** An uncompressed frame of two bytes: field 1, SERVING. */
  private static final Buffer SERVING = Buffer.buffer(new byte[] {0, 0, 0, 0, 2, 0x08, 1});

  private final Vertx vertx;
  private final HttpClientOptions options;
  private final Endpoint endpoint;
  private final @Nullable Tls tls;
  private final Buffer message;

  GrpcSender(Vertx vertx, TrafficPlan plan, GrpcProbe probe) {
    this.vertx = vertx;
    options =
        HttpTargets.client(probe, probe.tls())
            .setProtocolVersion(HttpVersion.HTTP_2)
            .setHttp2ClearTextUpgrade(false)
            .setUseAlpn(probe.tls() != null);
    endpoint = plan.endpoint();
    tls = probe.tls();
    message = frame(requireNonNullElse(probe.healthService(), ""));
  }

  /** HTTP/2 would put every call on one connection, so each gets a client of its own. */
  @Override
  public void send(Attempt attempt, Endpoint.Destination to) {
    RequestOptions call =
        HttpTargets.request(endpoint, to, tls)
            .setMethod(HttpMethod.POST)
            .setURI(RequestImpact.GRPC_HEALTH_CHECK)
            .putHeader("content-type", "application/grpc")
            .putHeader("te", "trailers");
    HttpClient client = vertx.createHttpClient(options);
    Consumer<Throwable> fail =
        error -> {
          attempt.fail(error);
          client.close();
        };
    client
        .request(call)
        .onFailure(fail::accept)
        .onSuccess(
            request -> {
              request
                  .connection()
                  .exceptionHandler(_ -> {}); // The request fails with the same error.
              attempt.connected(true, client::close);
              request
                  .send(message)
                  .onFailure(fail::accept)
                  .onSuccess(
                      response -> {
                        Buffer reply = Buffer.buffer();
                        response.exceptionHandler(fail::accept);
                        response.handler(
                            chunk ->
                                reply.appendBuffer(
                                    chunk,
                                    0,
                                    Math.clamp(
                                        SERVING.length() + 1L - reply.length(),
                                        0,
                                        chunk.length())));
                        response.endHandler(
                            _ -> {
                              attempt.finish(judge(response, reply));
                              client.close();
                            });
                      });
            });
  }

  @Override
  public void close() {}

  private static Sample judge(HttpClientResponse response, Buffer reply) {
    String trailer = response.getTrailer("grpc-status");
    String status = trailer != null ? trailer : response.getHeader("grpc-status");
    if (status == null || !status.matches("1?[0-9]")) {
      return new Sample.Failure("not gRPC");
    }
    if (!status.equals("0")) {
      return new Sample.Failure("gRPC status " + status);
    }
    return reply.equals(SERVING) ? Sample.SUCCESS : new Sample.Failure("not SERVING");
  }

  private static Buffer frame(String service) {
    byte[] name = service.getBytes(StandardCharsets.UTF_8);
    Buffer field = Buffer.buffer().appendByte((byte) 0x0a);
    int length = name.length;
    for (; length >= 0x80; length >>= 7) {
      field.appendByte((byte) (length | 0x80));
    }
    field.appendByte((byte) length).appendBytes(name);
    return Buffer.buffer().appendByte((byte) 0).appendInt(field.length()).appendBuffer(field);
  }
}
