package dev.shakedown.shop;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;

/**
 * A service of the shop: {@code shop ADDRESS[,ADDRESS] PORT [NAME=URL]...}, where each URL is a
 * dependency, {@code http://HOST:PORT/PATH} or {@code redis://HOST:PORT}.
 *
 * <p>Like many real servers it exits as soon as it gets SIGTERM. Whether that loses requests is up
 * to its manifest.
 */
public final class Shop {
  private final List<Dependency> dependencies;

  private Shop(List<Dependency> dependencies) {
    this.dependencies = dependencies;
  }

  public static void main(String[] args) throws IOException {
    if (args.length < 2) {
      System.err.println("Usage: shop ADDRESS[,ADDRESS] PORT [NAME=URL]...");
      System.exit(2);
    }
    var dependencies = new ArrayList<Dependency>();
    for (int i = 2; i < args.length; i++) {
      dependencies.add(Dependency.parse(args[i]));
    }
    var shop = new Shop(dependencies);
    var threads = Executors.newCachedThreadPool();
    for (var address : args[0].split(",", -1)) {
      var listen = new InetSocketAddress(address, Integer.parseInt(args[1]));
      Server.start(listen, threads, shop::reply);
      System.out.println("Listening on " + listen);
    }
  }

  private Reply reply(HttpExchange exchange) throws InterruptedException {
    var path = exchange.getRequestURI().getPath().split("/", 3);
    var detail = path.length > 2 ? path[2] : "";
    var notFound = new Reply(404, "not found");
    return switch (path.length > 1 ? path[1] : "") {
      case "", "cart" -> call(dependencies);
      case "ready" -> new Reply(200, "ok");
      case "name" -> new Reply(200, System.getenv().getOrDefault("HOSTNAME", ""));
      case "peer" -> new Reply(200, exchange.getRemoteAddress().getAddress().getHostAddress());
      case "call" -> {
        var named = dependencies.stream().filter(it -> it.name().equals(detail)).toList();
        yield named.isEmpty() ? notFound : call(named);
      }
      case "slow" -> {
        if (!detail.matches("\\d{1,5}")) {
          yield notFound;
        }
        Thread.sleep(Long.parseLong(detail));
        yield new Reply(200, "ok");
      }
      default -> notFound;
    };
  }

  private static Reply call(List<Dependency> dependencies) {
    int status = 200;
    var timings = new ArrayList<String>();
    for (var dependency : dependencies) {
      var timing = dependency.call();
      status = timing.error().isEmpty() ? status : 502;
      timings.add("\"" + dependency.name() + "\": " + timing.json());
    }
    return new Reply(status, "{" + String.join(", ", timings) + "}");
  }
}
