package dev.shakedown.e2e.monitoring;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shakedown.e2e.harness.Await;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Stands in for a chat's webhook, on loopback. */
final class Receiver implements AutoCloseable {
  /** In every address, as the part that must stay secret. */
  static final String TOKEN = "T0P5ECRET";

  /** One request, and the status that it got. */
  record Post(Instant time, int status, String contentType, JsonNode body) {}

  /** How to answer. */
  record Reply(int status, Duration after, int retryAfterSeconds) {
    static final Reply OK = new Reply(200, Duration.ZERO, 0);
  }

  final List<Post> posts = new CopyOnWriteArrayList<>();
  volatile Supplier<Reply> replies = () -> Reply.OK;
  private HttpServer server;
  private int port;

  Receiver() {
    open();
  }

  /** After {@link #close}, on the same port. */
  void open() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    port = server.getAddress().getPort();
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext("/" + TOKEN, this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:%d/%s".formatted(port, TOKEN);
  }

  /** Waits until it has accepted at least so many messages, and gives them all. */
  List<JsonNode> await(int count) {
    return Await.until(
        count + " messages",
        () -> posts.stream().filter(it -> it.status == 200).map(Post::body).toList(),
        all -> all.size() >= count);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      Instant time = Instant.now();
      JsonNode body = new JsonMapper().readTree(exchange.getRequestBody());
      Reply reply = replies.get();
      Thread.sleep(reply.after);
      if (reply.retryAfterSeconds > 0) {
        exchange.getResponseHeaders().add("Retry-After", String.valueOf(reply.retryAfterSeconds));
      }
      exchange.sendResponseHeaders(reply.status, 2);
      exchange.getResponseBody().write(new byte[] {'o', 'k'});
      posts.add(
          new Post(
              time, reply.status, exchange.getRequestHeaders().getFirst("Content-Type"), body));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
