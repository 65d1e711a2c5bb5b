package dev.shakedown.shop.market;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shakedown.shop.Reply;
import dev.shakedown.shop.Server;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Executors;

/**
 * {@code market web|stock [naive]} serves, and {@code market gateway} prints nginx's configuration.
 * Peers are found through the variables that every pod gets, so no manifest names them.
 */
public final class Market {
  /** Work that no request waits for. */
  interface Task {
    void run() throws IOException;
  }

  private Market() {}

  public static void main(String[] args) throws IOException {
    switch (String.join(" ", args)) {
      case "gateway", "gateway naive" -> System.out.print(gateway(args.length > 1));
      case "web", "web naive" -> serve(new Web(args.length > 1));
      case "stock", "stock naive" -> serve(new Stock(args.length > 1));
      default -> {
        System.err.println("Usage: market gateway|web|stock [naive]");
        System.exit(2);
      }
    }
  }

  static String host(String service) {
    return variable(service.toUpperCase(Locale.ROOT) + "_SERVICE_HOST");
  }

  static Reply failed(String peer, Object why) {
    return new Reply(502, peer + ": " + why);
  }

  /** Runs the task for ever, with a second's rest after each end or failure. */
  static void repeat(String name, Task task) {
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                while (true) {
                  try {
                    task.run();
                  } catch (IOException e) {
                    System.out.println(name + ": " + e);
                  }
                  Thread.sleep(Duration.ofSeconds(1));
                }
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              }
            });
  }

  private static void serve(Server.Handler handler) throws IOException {
    Server.start(
        new InetSocketAddress(variable("POD_IP"), 8080), Executors.newCachedThreadPool(), handler);
  }

  private static String gateway(boolean naive) throws IOException {
    try (var template = requireNonNull(Market.class.getResourceAsStream("nginx.conf"))) {
      return new String(template.readAllBytes(), UTF_8)
          // The bug: liveness asks web too, so all gateways restart when that is down.
          .replace("{ALIVE}", naive ? "proxy_pass http://web/ready" : "return 200")
          .replace("{WEB}", host("web"))
          .replace("{ADDRESS}", variable("POD_IP"));
    }
  }

  private static String variable(String name) {
    return requireNonNull(System.getenv(name), name + " is not set");
  }
}
