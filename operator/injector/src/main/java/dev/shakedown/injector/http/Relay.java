package dev.shakedown.injector.http;

import java.io.IOException;
import java.net.Socket;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One client's connection through the proxy, in whichever protocol it turns out to speak. */
public final class Relay {
  /** Opens another connection to the server. Its socket, like the client's, has a channel. */
  public interface Dialer {
    Socket dial() throws IOException;
  }

  private final Socket client;
  private final Dialer dialer;
  private final Tampering tampering;
  private final Http1Relay http1;
  private volatile @Nullable Http2Relay http2;

  public Relay(Socket client, Dialer dialer, Tampering tampering) {
    this.client = client;
    this.dialer = dialer;
    this.tampering = tampering;
    http1 = new Http1Relay(client, dialer, tampering);
  }

  /** Loads what the first connection would otherwise wait for. */
  public static void warmUp() {
    Http2Relay.warmUp();
  }

  /** Returns when both sides have finished. A failure on either side resets the other. */
  public void run() {
    try (client) {
      Optional<byte[]> preface = http1.run();
      if (preface.isPresent()) {
        try (var server = dialer.dial()) {
          var relay = new Http2Relay(client.getChannel(), server.getChannel(), tampering);
          http2 = relay;
          relay.run(preface.get());
        } catch (IOException e) {
          http1.reset();
        }
      }
    } catch (IOException alreadyClosed) {
      // Either relay may have hung up first.
    }
  }

  /** Hangs up as a server does between two requests. Call it until {@link #run} has returned. */
  public void closeIfIdle() {
    var relay = http2;
    if (relay == null) {
      http1.closeIfIdle();
    } else {
      relay.closeIfIdle();
    }
  }

  public void reset() {
    var relay = http2;
    if (relay == null) {
      http1.reset();
    } else {
      relay.reset();
    }
  }
}
