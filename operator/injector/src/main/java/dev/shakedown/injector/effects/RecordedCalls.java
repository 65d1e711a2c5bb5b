package dev.shakedown.injector.effects;

import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.injection.SeenCalls;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.fault.traffic.PacketFilter;
import dev.shakedown.injector.linux.TcpConnection;
import dev.shakedown.injector.rules.CallRules;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Harms nothing: notes the connections that the victim has open, and those that it opens. */
final class RecordedCalls implements Disturbance {
  private static final int MOST_REPORTED = 200;
  private static final int UDP = 17;
  private static final Path CLIENT_PORTS = Path.of("/proc/sys/net/ipv4/ip_local_port_range");

  private final Site site;

  /** By destination, with a count of 0 in the key. Null until the recording has begun. */
  private @Nullable Map<SeenCalls.Dialled, Long> alreadyOpen;

  RecordedCalls(Site site) throws IOException {
    this.site = site;
    site.table().create(CallRules.table());
  }

  @Override
  public void apply(PacketFilter filter) throws IOException {
    if (alreadyOpen != null) {
      return;
    }
    String[] range =
        site.namespace()
            .call(() -> Files.readAllLines(CLIENT_PORTS))
            .getFirst()
            .strip()
            .split("\\s+", 2);
    int first = Integer.parseInt(range[0]);
    int last = Integer.parseInt(range[1]);
    Set<Integer> listening = TcpConnection.listeningPorts(site.namespace());
    // The rules come first, so that a connection opened meanwhile is not missed by both.
    site.table().refill(CallRules.chains(listening, first, last, site.spared()));
    var open = new HashMap<SeenCalls.Dialled, Long>();
    for (TcpConnection connection : TcpConnection.allIn(site.namespace())) {
      int ownPort = connection.local().getPort();
      Cidr address = Cidr.of(connection.remote().getAddress().getAddress());
      int port = connection.remote().getPort();
      // An accepted connection has a listener's port, and keeps it after the listener has closed.
      boolean dialled = !listening.contains(ownPort) && ownPort >= first && ownPort <= last;
      if (dialled
          && port != CallRules.DNS_PORT
          && !connection.local().getAddress().isLoopbackAddress()
          && !site.addresses().contains(address)) {
        open.merge(new SeenCalls.Dialled(address, port, false, 0), 1L, Long::sum);
      }
    }
    alreadyOpen = open;
  }

  @Override
  public InjectorCounts evidence() throws IOException {
    if (alreadyOpen == null) {
      return InjectorCounts.NONE;
    }
    var counts = new HashMap<>(alreadyOpen);
    for (String set : CallRules.SETS) {
      site.table()
          .packetsByKey(set)
          .forEach((key, packets) -> counts.merge(destination(key), packets, Long::sum));
    }
    List<SeenCalls.Dialled> busiest =
        counts.entrySet().stream()
            .map(
                it ->
                    new SeenCalls.Dialled(
                        it.getKey().address(),
                        it.getKey().port(),
                        it.getKey().udp(),
                        it.getValue()))
            .sorted(Comparator.comparingLong(SeenCalls.Dialled::count).reversed())
            .limit(MOST_REPORTED)
            .toList();
    return new InjectorCounts(
            site.table().count(CallRules.REQUESTS), 1, counts.size() - busiest.size(), 0)
        .withCalls(new SeenCalls(busiest, null));
  }

  private static SeenCalls.Dialled destination(ByteBuffer key) {
    var address = new byte[key.limit() - 2 * Integer.BYTES];
    key.get(0, address);
    return new SeenCalls.Dialled(
        Cidr.of(address),
        key.getChar(address.length + Integer.BYTES),
        key.get(address.length) == UDP,
        0);
  }

  @Override
  public void close() {}
}
