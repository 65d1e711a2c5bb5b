package dev.shakedown.shop.orders;

import com.sun.net.httpserver.HttpExchange;
import dev.shakedown.shop.Dependency;
import dev.shakedown.shop.Reply;
import dev.shakedown.shop.Server;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The orders service: {@code orders ADDRESS JDBC_URL PRICES_URL [BUG]...}, on port 8080. Each BUG
 * is a {@link Bug} in lower case with hyphens, and with none this is the fixed service.
 */
public final class OrdersServer {
  private static final int PORT = 8080;
  private static final Pattern STOCK_EVENT = Pattern.compile("items=(\\d{1,18})&at=(\\d{1,18})");

  private final Orders orders;

  private OrdersServer(Orders orders) {
    this.orders = orders;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    var known = new TreeMap<String, Bug>();
    for (var bug : Bug.values()) {
      known.put(bug.name().toLowerCase(Locale.ROOT).replace('_', '-'), bug);
    }
    var named = Stream.of(args).skip(3).toList();
    if (args.length < 3 || !known.keySet().containsAll(named)) {
      System.err.println("Usage: orders ADDRESS JDBC_URL PRICES_URL " + known.keySet() + "...");
      System.exit(2);
    }
    known.keySet().retainAll(named);
    var bugs = Set.copyOf(known.values());
    var pool = new Pool(args[1], bugs);
    pool.start();
    var prices = new Prices(Dependency.parse("prices=" + args[2]), bugs);
    var service = new OrdersServer(new Orders(new Database(pool, bugs), prices, bugs));

    // The first query loads most of the driver, which no customer should wait for.
    System.out.println("Listening, with " + service.answer(service.orders::count).body());
    Server.start(
        new InetSocketAddress(args[0], PORT),
        Executors.newVirtualThreadPerTaskExecutor(),
        service::reply);
  }

  private Reply reply(HttpExchange exchange) {
    var uri = exchange.getRequestURI();
    return switch (exchange.getRequestMethod() + " " + uri.getPath()) {
      case "GET /ready" -> new Reply(200, "ok");
      case "GET /metrics" -> new Reply(200, metrics());
      case "GET /orders" -> answer(orders::count);
      case "GET /report" -> answer(orders::report);
      case "POST /orders" -> {
        var key = exchange.getRequestHeaders().getFirst("Idempotency-Key");
        yield key == null
            ? new Reply(400, "Give the header Idempotency-Key.")
            : answer(() -> orders.place(key));
      }
      case "PUT /stock" -> {
        var event = STOCK_EVENT.matcher(String.valueOf(uri.getQuery()));
        yield event.matches()
            ? answer(
                () ->
                    orders.setStock(Long.parseLong(event.group(1)), Long.parseLong(event.group(2))))
            : new Reply(400, "Give ?items=NUMBER&at=MILLISECONDS.");
      }
      default -> new Reply(404, "not found");
    };
  }

  private interface Operation {
    String run() throws SQLException, IOException, InterruptedException;
  }

  private Reply answer(Operation operation) {
    try {
      return new Reply(200, operation.run());
    } catch (Pool.Overloaded e) {
      return new Reply(429, "Too many requests.");
    } catch (SQLException | IOException e) {
      return new Reply(503, String.valueOf(e.getMessage()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Reply(503, "Stopping.");
    }
  }

  private String metrics() {
    var counts = orders.prices().counts();
    return String.join(
        "\n",
        "orders_db_connections_in_use " + orders.database().pool().inUse(),
        "orders_price_calls_total " + counts.calls(),
        "orders_price_attempts_total " + counts.attempts());
  }
}
