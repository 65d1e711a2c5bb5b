package dev.shakedown.shop.market;

import com.sun.net.httpserver.HttpExchange;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.shakedown.shop.Reply;
import dev.shakedown.shop.Server;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Reads the stock from PostgreSQL, through HikariCP. */
final class Stock implements Server.Handler {
  private final boolean naive;
  private final DataSource database;

  Stock(boolean naive) {
    this.naive = naive;
    // The bug: the naive web has hung up long before.
    this.database = pool(naive ? 2 : 1);
    var events = new Redis("events", 700, false);
    Market.repeat("events", () -> events.ask("PUBLISH heartbeats stock"));
  }

  @Override
  public Reply reply(HttpExchange exchange) {
    // The bug: readiness asks the database too, so all pods turn unready with it.
    if (!naive && exchange.getRequestURI().getPath().equals("/ready")) {
      return new Reply(200, "ok");
    }
    try (var connection = database.getConnection();
        var query = connection.prepareStatement("SELECT amount FROM stock WHERE item = 'tea'");
        var rows = query.executeQuery()) {
      return new Reply(200, rows.next() ? rows.getString(1) : "0");
    } catch (SQLException e) {
      return Market.failed("postgres", e);
    }
  }

  /** Every kind of wait has the same limit, so that the pool has one true timeout. */
  private static DataSource pool(int timeoutSeconds) {
    var config = new HikariConfig();
    config.setJdbcUrl(
        "jdbc:postgresql://%s/postgres?user=shop&sslmode=disable&socketTimeout=%d&connectTimeout=%d"
            .formatted(Market.host("postgres"), timeoutSeconds, timeoutSeconds));
    config.setConnectionTimeout(timeoutSeconds * 1000L);
    config.setValidationTimeout(timeoutSeconds * 1000L);
    config.setMaximumPoolSize(4);
    // The database may start later.
    config.setInitializationFailTimeout(-1);
    return new HikariDataSource(config);
  }
}
