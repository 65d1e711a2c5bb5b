package dev.shakedown.injector.effects;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.fault.traffic.PacketFilter;
import dev.shakedown.injector.http.Relay;
import dev.shakedown.injector.http.Tampering;
import dev.shakedown.injector.linux.ChannelOptions;
import dev.shakedown.injector.linux.TcpSocket;
import dev.shakedown.injector.rules.ConnectionRules;
import dev.shakedown.injector.rules.PacketRules;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A transparent proxy in front of one port, or between the victim and a peer. It listens only on
 * the victim's loopback.
 */
final class AlteredRequests implements Disturbance {
  private static final int MAX_CONNECTIONS = 2000;
  private static final int CONNECT_MILLIS = 5000;
  private static final Duration LAST_ANSWERS = Duration.ofSeconds(2);
  private static final Duration GLANCE = Duration.ofMillis(10);

  private final Site site;
  private final Effect.AlterRequests effect;
  private final Tampering tampering;
  private final @Nullable OldConnections old;
  private final List<ServerSocketChannel> listeners = new ArrayList<>();

  /** With the address of each one's client. */
  private final Map<Relay, SocketAddress> relays = new ConcurrentHashMap<>();

  private volatile @Nullable IOException failure;
  private boolean begun;
  private long deadline;

  AlteredRequests(Site site, Effect.AlterRequests effect) throws IOException {
    this.site = site;
    this.effect = effect;
    tampering = new Tampering(effect);
    Relay.warmUp();
    old = effect.reconnect() ? new OldConnections(site, effect.outgoing()) : null;
    var proxyPorts = new TreeMap<Boolean, Integer>();
    for (var address : site.addresses()) {
      proxyPorts.put(address.ipv6(), listen(address.ipv6()));
    }
    site.table()
        .create(
            effect.outgoing()
                ? ConnectionRules.redirect(proxyPorts)
                : ConnectionRules.divert(effect.port(), proxyPorts, site.spared()));
  }

  private int listen(boolean ipv6) throws IOException {
    var family = ipv6 ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET;
    var listener = site.namespace().call(() -> ServerSocketChannel.open(family));
    listeners.add(listener);
    ChannelOptions.makeTransparent(listener);
    var loopback = InetAddress.ofLiteral(ipv6 ? "::1" : "127.0.0.1");
    listener.bind(new InetSocketAddress(loopback, 0), MAX_CONNECTIONS);
    Thread.ofVirtual().start(() -> accept(listener));
    return listener.socket().getLocalPort();
  }

  private void accept(ServerSocketChannel listener) {
    try {
      while (relays.size() < MAX_CONNECTIONS) {
        var client = listener.accept().socket();
        var relay = new Relay(client, () -> dial(client), tampering);
        relays.put(relay, client.getRemoteSocketAddress());
        Thread.ofVirtual()
            .start(
                () -> {
                  relay.run();
                  relays.remove(relay);
                });
      }
      failure = new IOException("it has over " + MAX_CONNECTIONS + " open connections");
    } catch (ClosedChannelException windingDown) {
      return;
    } catch (IOException e) {
      failure = e;
    }
    stopListening();
  }

  private Socket dial(Socket client) throws IOException {
    var server = site.namespace().call(SocketChannel::open).socket();
    try {
      if (effect.outgoing()) {
        ChannelOptions.mark(server.getChannel(), PacketRules.OWN_MARK);
      }
      server.setTcpNoDelay(true);
      server.connect(destination(client), CONNECT_MILLIS);
      return server;
    } catch (IOException e) {
      server.close();
      throw e;
    }
  }

  /** The address that the client meant to reach. */
  private SocketAddress destination(Socket client) throws IOException {
    if (!effect.outgoing()) {
      return client.getLocalSocketAddress();
    }
    return ChannelOptions.originalDestination(client.getChannel());
  }

  @Override
  public void apply(PacketFilter filter) throws IOException {
    if (effect.outgoing()) {
      site.table().refill(ConnectionRules.divertCalls(filter.outbound()));
    }
    if (old != null && !begun) {
      old.choose(socket -> wouldBeDiverted(socket, filter));
    }
    begun = true;
  }

  private boolean wouldBeDiverted(TcpSocket socket, PacketFilter filter) {
    var connection = socket.connection();
    var remote = Cidr.of(connection.remote().getAddress().getAddress());
    int ownPort = connection.local().getPort();
    return effect.outgoing()
        ? !socket.marked()
            && filter.outbound().stream()
                .anyMatch(flow -> flow.covers(remote, connection.remote().getPort()))
        : ownPort == effect.port() && !site.spared().covers(remote, ownPort);
  }

  @Override
  public void keepUp() throws IOException {
    for (int reset = old == null ? 0 : old.resetTheIdle(relays.values()); reset > 0; reset--) {
      tampering.countConnection(Effect.AlterRequests.RECONNECTED);
    }
  }

  @Override
  public InjectorCounts evidence() throws IOException {
    if (failure != null) {
      throw failure;
    }
    return tampering.evidence();
  }

  @Override
  public void doNoMoreHarm() {
    tampering.stop();
    deadline = System.nanoTime() + LAST_ANSWERS.toNanos();
  }

  /** Lets requests that are under way get their answers, for a short while. */
  @Override
  public void windDown() {
    try {
      // Closing a listener resets what it has not yet accepted, so nothing more is sent to it.
      site.table().refill(ConnectionRules.divertNothing());
      do {
        Thread.sleep(GLANCE);
        relays.keySet().forEach(Relay::closeIfIdle);
      } while (!relays.isEmpty() && System.nanoTime() - deadline < 0);
    } catch (IOException e) {
      failure = e;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void stopListening() {
    for (var listener : listeners) {
      try {
        listener.close();
      } catch (IOException e) {
        failure = e;
      }
    }
  }

  @Override
  public void close() {
    stopListening();
    relays.keySet().forEach(Relay::reset);
  }
}
