package dev.shakedown.shop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.URI;

/** Something that a service calls, over a new connection each time. */
public record Dependency(String name, URI url) {
  private static final int TIMEOUT_MILLIS = 8000;

  /** How long the connection took, lookup included, and then the one round trip on it. */
  public record Timing(double connectMillis, double requestMillis, String error) {
    /** Whether it failed with no answer at all, as opposed to a wrong one. */
    public boolean unanswered() {
      return !error.isEmpty() && !error.equals(ProtocolException.class.getSimpleName());
    }

    String json() {
      return "{\"connectMillis\": "
          + connectMillis
          + ", \"requestMillis\": "
          + requestMillis
          + ", \"error\": \""
          + error
          + "\"}";
    }
  }

  public static Dependency parse(String text) {
    if (!text.matches("[a-z0-9-]+=(http|redis)://[^/]+:\\d+(/.*)?")) {
      throw new IllegalArgumentException(
          text + " is neither NAME=http://HOST:PORT/PATH nor NAME=redis://HOST:PORT");
    }
    var parts = text.split("=", 2);
    return new Dependency(parts[0], URI.create(parts[1]));
  }

  public Timing call() {
    return call(TIMEOUT_MILLIS);
  }

  /** With a timeout of 0 it waits for ever. */
  public Timing call(int timeoutMillis) {
    boolean redis = url.getScheme().equals("redis");
    var path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
    var request =
        redis
            ? "INCR visits\r\n"
            : "GET "
                + path
                + " HTTP/1.1\r\nHost: "
                + url.getAuthority()
                + "\r\nConnection: close\r\n\r\n";
    var expected = redis ? ":" : "HTTP/1.1 2";
    long start = System.nanoTime();
    try (var socket = new Socket()) {
      socket.setSoTimeout(timeoutMillis);
      socket.connect(new InetSocketAddress(url.getHost(), url.getPort()), timeoutMillis);
      double connectMillis = millisSince(start);
      long sent = System.nanoTime();
      socket.getOutputStream().write(request.getBytes(ISO_8859_1));
      var in = socket.getInputStream();
      var answer = redis ? in.readNBytes(1) : in.readAllBytes();
      if (!new String(answer, ISO_8859_1).startsWith(expected)) {
        throw new ProtocolException();
      }
      return new Timing(connectMillis, millisSince(sent), "");
    } catch (IOException e) {
      return new Timing(0, millisSince(start), e.getClass().getSimpleName());
    }
  }

  private static double millisSince(long nanos) {
    return Math.round((System.nanoTime() - nanos) / 1e3) / 1e3;
  }
}
