package dev.shakedown.injector.effects;

import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.injector.linux.TcpSocket;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Resets the connections from before a fault, so that their clients come back through the proxy. A
 * gRPC client would otherwise keep its one connection for days.
 *
 * <p>A request that a reset cuts off would count against the target. So each connection is reset
 * when its server has had the last word, or failing that once {@link #PATIENCE} is over.
 */
final class OldConnections {
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  /** A connection for one request is over by then, and needs no reset. */
  private static final Duration GRACE = Duration.ofMillis(200);

  private final Site site;
  private final boolean victimCalls;
  private final Set<ByteBuffer> left = new HashSet<>();
  private long chosenAt;

  /** Tries it on a connection of its own, so that a kernel that cannot is found out early. */
  OldConnections(Site site, boolean victimCalls) throws IOException {
    this.site = site;
    this.victimCalls = victimCalls;
    try (var listener = site.namespace().call(ServerSocketChannel::open);
        var trial = site.namespace().call(SocketChannel::open)) {
      listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      trial.connect(listener.getLocalAddress());
      for (var socket : TcpSocket.allIn(site.namespace())) {
        if (socket.connection().local().equals(trial.getLocalAddress())
            && socket.connection().remote().equals(trial.getRemoteAddress())) {
          socket.abort(site.namespace());
        }
      }
    } catch (IOException e) {
      throw new IOException(
          "set fault.requests.reconnect to false, since this failed: " + e.getMessage(), e);
    }
  }

  /**
   * Chooses among the connections that are open now. Those within the pod never go by the proxy.
   */
  void choose(Predicate<TcpSocket> wanted) throws IOException {
    chosenAt = System.nanoTime();
    for (var socket : TcpSocket.allIn(site.namespace())) {
      InetAddress remote = socket.connection().remote().getAddress();
      if (!socket.connection().local().getAddress().isLoopbackAddress()
          && !site.addresses().contains(Cidr.of(remote.getAddress()))
          && wanted.test(socket)) {
        left.add(socket.id());
      }
    }
  }

  /** Returns how many it reset. Those of the proxy's own clients were opened just too late. */
  int resetTheIdle(Collection<SocketAddress> proxied) throws IOException {
    long waited = System.nanoTime() - chosenAt;
    if (left.isEmpty() || waited < GRACE.toNanos()) {
      return 0;
    }
    boolean overdue = waited > PATIENCE.toNanos();
    int reset = 0;
    for (var socket : TcpSocket.allIn(site.namespace())) {
      var client = victimCalls ? socket.connection().local() : socket.connection().remote();
      if ((overdue || isAnswered(socket))
          && left.remove(socket.id())
          && !proxied.contains(client)
          && socket.abort(site.namespace())) {
        reset++;
      }
    }
    if (overdue) {
      left.clear();
    }
    return reset;
  }

  /** The kernel's clock is coarse, so an answer from this very tick may have a request after it. */
  private boolean isAnswered(TcpSocket socket) {
    long asked = victimCalls ? socket.sentAgo() : socket.receivedAgo();
    long answered = victimCalls ? socket.receivedAgo() : socket.sentAgo();
    return answered > 0 && answered <= asked;
  }
}
