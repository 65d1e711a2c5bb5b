package dev.shakedown.shop;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executor;

/** The HTTP server of every service in the shop. */
public final class Server {
  private static final int BACKLOG = 1024;

  /** Answers a request. If it throws, the connection is closed with no answer. */
  public interface Handler {
    Reply reply(HttpExchange exchange) throws IOException, InterruptedException;
  }

  private Server() {}

  public static HttpServer start(InetSocketAddress address, Executor threads, Handler handler)
      throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    var server = HttpServer.create(address, BACKLOG, "/", exchange -> serve(exchange, handler));
    server.setExecutor(threads);
    server.start();
    return server;
  }

  private static void serve(HttpExchange exchange, Handler handler) throws IOException {
    try (exchange) {
      var reply = handler.reply(exchange);
      var body = (reply.body() + "\n").getBytes(StandardCharsets.UTF_8);
      // Plain text, of the version that Prometheus asks for.
      exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4");
      exchange.sendResponseHeaders(reply.status(), body.length);
      exchange.getResponseBody().write(body);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
