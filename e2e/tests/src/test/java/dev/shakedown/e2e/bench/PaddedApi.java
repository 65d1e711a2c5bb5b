package dev.shakedown.e2e.bench;

import dev.shakedown.e2e.harness.Cluster;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.httpproxy.HttpProxy;
import io.vertx.httpproxy.ProxyContext;
import io.vertx.httpproxy.ProxyInterceptor;
import io.vertx.httpproxy.ProxyResponse;
import java.net.URI;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Stands in front of the API server, and begins some lists with objects that it makes up. All else
 * is passed on, so runs are real while the cluster seems larger than this machine could hold.
 */
final class PaddedApi implements AutoCloseable {
  private static final String MADE_UP = "made-up-";

  /** {@code object} gives the JSON of each, by its number. */
  record Padding(int count, IntFunction<String> object) {}

  private final Vertx vertx = Vertx.vertx();
  private final Map<String, Padding> byPath;
  private final HttpProxy proxy;
  private final int port;

  PaddedApi(Cluster cluster, Map<String, Padding> byPath) {
    this.byPath = byPath;
    var config = cluster.client().getConfiguration();
    var authority =
        config.getCaCertData() == null
            ? new PemTrustOptions().addCertPath(config.getCaCertFile())
            : new PemTrustOptions()
                .addCertValue(Buffer.buffer(Base64.getDecoder().decode(config.getCaCertData())));
    var options =
        new HttpClientOptions().setSsl(true).setTrustOptions(authority).setMaxPoolSize(500);
    var origin = URI.create(config.getMasterUrl());
    proxy =
        HttpProxy.reverseProxy(vertx.createHttpClient(options))
            .origin(origin.getPort(), origin.getHost())
            .addInterceptor(new FromTheStart());
    var server = vertx.createHttpServer().requestHandler(this::serve).listen(0, "127.0.0.1");
    port = server.toCompletionStage().toCompletableFuture().join().actualPort();
  }

  String url() {
    return "http://127.0.0.1:" + port;
  }

  private void serve(HttpServerRequest request) {
    var padding = byPath.get(request.path());
    var token = request.getParam("continue", MADE_UP + 0);
    if (padding == null
        || !request.method().equals(HttpMethod.GET)
        || !token.startsWith(MADE_UP)
        || !request.params().contains("limit")
        || !Set.of("limit", "continue").containsAll(request.params().names())) {
      proxy.handle(request);
      return;
    }
    int from = Integer.parseInt(token.substring(MADE_UP.length()));
    int to = Math.min(padding.count(), from + Integer.parseInt(request.getParam("limit")));
    if (from == to) {
      proxy.handle(request);
      return;
    }
    var page =
        IntStream.range(from, to)
            .mapToObj(padding.object())
            .collect(
                Collectors.joining(
                    ",",
                    "{\"apiVersion\": \"v1\", \"kind\": \"List\", \"metadata\": {\"continue\": \"%s\"}, \"items\": ["
                        .formatted(MADE_UP + to),
                    "]}"));
    request.response().putHeader("Content-Type", "application/json").end(page);
  }

  /** The real objects come last, so that a watch begins at their resource version. */
  private static final class FromTheStart implements ProxyInterceptor {
    @Override
    public io.vertx.core.Future<ProxyResponse> handleProxyRequest(ProxyContext context) {
      var request = context.request();
      request.setURI(request.getURI().replaceFirst("continue=" + MADE_UP + "\\d+", "continue="));
      return context.sendRequest();
    }
  }

  @Override
  public void close() {
    vertx.close().toCompletionStage().toCompletableFuture().join();
  }
}
