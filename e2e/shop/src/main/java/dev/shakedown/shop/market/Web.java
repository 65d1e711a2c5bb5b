package dev.shakedown.shop.market;

import com.sun.net.httpserver.HttpExchange;
import dev.shakedown.shop.Dependency;
import dev.shakedown.shop.Reply;
import dev.shakedown.shop.Server;
import java.io.IOException;

/** Puts a product's page together from its stock, its rating and an advertisement. */
final class Web implements Server.Handler {
  private final boolean naive;
  private final Dependency stock = http("stock");
  private final Dependency ads = http("ads");
  private final Redis ratings;

  Web(boolean naive) {
    this.naive = naive;
    this.ratings = new Redis("ratings", naive ? 800 : 500, naive);
    // One connection, opened at the start, on which nothing more is ever sent.
    var events = new Redis("events", 0, false);
    Market.repeat("events", () -> events.listen("prices"));
  }

  @Override
  public Reply reply(HttpExchange exchange) {
    if (exchange.getRequestURI().getPath().equals("/ready")) {
      return new Reply(200, "ok");
    }
    String error = askStock();
    if (!error.isEmpty()) {
      return Market.failed("stock", error);
    }
    String rating = "unrated";
    try {
      rating = ratings.ask("SCARD tea");
    } catch (IOException e) {
      // The bug: a page can do without its rating.
      if (naive) {
        return Market.failed("ratings", e);
      }
    }
    // The bug: an advertisement that fails is left out, but one that is slow is waited for.
    boolean advertised = ads.call(naive ? 0 : 400).error().isEmpty();
    return new Reply(200, "tea " + rating + (advertised ? " with an advertisement" : ""));
  }

  /** The bug: the gateway retries too. */
  private String askStock() {
    int attemptsLeft = naive ? 3 : 1;
    String error;
    do {
      error = stock.call(naive ? 600 : 1500).error();
    } while (!error.isEmpty() && --attemptsLeft > 0);
    return error;
  }

  private static Dependency http(String service) {
    return Dependency.parse("%s=http://%s:8080/".formatted(service, Market.host(service)));
  }
}
