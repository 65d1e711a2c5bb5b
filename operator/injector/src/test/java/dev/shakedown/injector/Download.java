package dev.shakedown.injector;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;

/** A bulk transfer from one host to the other, and the rate at which its receiver gets it. */
final class Download {
  private static final int PORT = 7200;

  private final Socket receiver;

  /** The victim always makes the connection, so a filter on its calls covers both directions. */
  Download(Hosts hosts, String peerAddress, boolean victimSends) throws IOException {
    try (var listener = hosts.peer.listen(PORT)) {
      var victim = Echo.connect(hosts.victim, Hosts.at(peerAddress, PORT));
      var peer = hosts.keep(listener.accept());
      var sender = victimSends ? victim : peer;
      receiver = victimSends ? peer : victim;
      var block = new byte[64 << 10];
      Echo.untilClosed(() -> sender.getOutputStream().write(block));
    }
    receiver.setSoTimeout(10_000);
  }

  /** Of payload, over the next stretch of time. */
  double bitsPerSecond(Duration time) throws IOException {
    var block = new byte[256 << 10];
    long bytes = 0;
    long start = System.nanoTime();
    while (System.nanoTime() - start < time.toNanos()) {
      bytes += receiver.getInputStream().read(block);
    }
    return 8e9 * bytes / (System.nanoTime() - start);
  }
}
