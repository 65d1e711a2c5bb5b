package dev.shakedown.injector.effects;

import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.fault.traffic.PacketFilter;
import dev.shakedown.injector.linux.TcpConnection;
import dev.shakedown.injector.packets.TcpSegments;
import dev.shakedown.injector.rules.PacketRules;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;

/**
 * Refuses new connections, and resets the open ones at both ends.
 *
 * <p>A rule resets only the sender of a packet, so an end that waits in a read would never notice.
 * Each open connection is therefore made to send. The rule resets the victim's end and notes the
 * packet's sequence number, with which the injector then resets the peer's.
 */
final class ResetConnections implements Disturbance {
  private final Site site;
  private final TcpSegments segments;
  private final Set<ByteBuffer> passedOn = new HashSet<>();

  ResetConnections(Site site) throws IOException {
    this.site = site;
    site.table().create(PacketRules.reset());
    segments = new TcpSegments(site.namespace());
  }

  @Override
  public void apply(PacketFilter filter) throws IOException {
    site.table().refill(PacketRules.wholeConnections(filter, site.spared()));
    TcpConnection.allIn(site.namespace()).stream()
        .filter(connection -> covers(filter, connection))
        .forEach(segments::provokeAck);
  }

  @Override
  public void keepUp() throws IOException {
    for (var set : PacketRules.RESET_SETS) {
      for (var key : site.table().keys(set)) {
        if (passedOn.add(key.duplicate())) {
          int addressBytes = (key.remaining() - 3 * Integer.BYTES) / 2;
          var connection = new TcpConnection(end(key, addressBytes), end(key, addressBytes));
          segments.resetPeer(connection, key.getInt());
        }
      }
    }
  }

  private static InetSocketAddress end(ByteBuffer key, int addressBytes) throws IOException {
    var address = new byte[addressBytes];
    key.get(address);
    return new InetSocketAddress(InetAddress.getByAddress(address), key.getInt() >>> 16);
  }

  private boolean covers(PacketFilter filter, TcpConnection connection) {
    var remote = Cidr.of(connection.remote().getAddress().getAddress());
    int ownPort = connection.local().getPort();
    if (connection.local().getAddress().isLoopbackAddress()
        || site.addresses().contains(remote)
        || site.spared().covers(remote, ownPort)) {
      return false;
    }
    return filter.outbound().stream()
            .anyMatch(flow -> flow.covers(remote, connection.remote().getPort()))
        || filter.inbound().stream().anyMatch(flow -> flow.covers(remote, ownPort));
  }

  @Override
  public InjectorCounts evidence() throws IOException {
    return site.countedPackets();
  }

  @Override
  public void close() {
    segments.close();
  }
}
