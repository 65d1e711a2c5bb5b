package dev.shakedown.core.probe;

import java.time.Duration;
import java.util.Set;

/** The result of one request, query or check. */
public sealed interface Sample {
  Sample SUCCESS = new Success();

  /** It worked. */
  record Success() implements Sample {}

  /** A polite refusal, which is acceptable only while the fault acts. */
  record Rejection(String cause) implements Sample {}

  /** It was lost. The cause comes from a small fixed set, never from the server's own text. */
  record Failure(String cause) implements Sample {
    public static final String REFUSED = "connection refused";
    public static final String RESET = "connection lost";
    public static final String NO_CONNECTION = "connect timeout";
    public static final String TIMEOUT = "timeout";
    public static final String NOT_HTTP = "not HTTP";
    public static final String TLS = "TLS error";
    public static final String WRONG_BODY = "wrong body";
    public static final String NO_POD = "no ready pod";

    /** The causes in which no server was heard from. */
    public static final Set<String> UNANSWERED =
        Set.of(REFUSED, RESET, NO_CONNECTION, TIMEOUT, NOT_HTTP, NO_POD);
  }

  /**
   * The number that a query gave. The oldest data behind it is {@code spread} older than its date.
   */
  record Value(double value, Duration spread) implements Sample {
    public Value(double value) {
      this(value, Duration.ZERO);
    }
  }
}
