package dev.shakedown.injector.rules;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Writes the rules that note a victim's destinations. They decide nothing about any packet, and see
 * it before a sidecar's redirection or any other translation.
 */
public final class CallRules {
  /** Each key is an address, a protocol and a port, with a count of packets. */
  public static final List<String> SETS = List.of("calls_ip", "calls_ip6");

  public static final int SET_SIZE = 1024;

  /** Counts packets that bring data to a listening port. */
  public static final String REQUESTS = "requests";

  public static final int DNS_PORT = 53;

  private CallRules() {}

  public static String table() {
    return """
    set calls_ip { type ipv4_addr . inet_proto . inet_service; flags dynamic; size %1$d; }
    set calls_ip6 { type ipv6_addr . inet_proto . inet_service; flags dynamic; size %1$d; }
    counter %2$s { }
    chain outgoing { }
    chain incoming { }
    chain note {
      th dport %3$d accept
      add @calls_ip { ip daddr . meta l4proto . th dport counter }
      add @calls_ip6 { ip6 daddr . meta l4proto . th dport counter }
    }
    chain leaving {
      type filter hook output priority -350;
      meta oiftype != loopback %4$s jump outgoing
    }
    chain arriving {
      type filter hook prerouting priority -350;
      meta iiftype != loopback %4$s jump incoming
    }
    """
        .formatted(SET_SIZE, REQUESTS, DNS_PORT, Table.LEASED);
  }

  /**
   * UDP has no handshake, so a client is told from a server by its port, which the kernel chose.
   */
  public static List<Table.Chain> chains(
      Set<Integer> listening, int firstClientPort, int lastClientPort, Spared spared) {
    var incoming = new ArrayList<>(spared.requests());
    if (!listening.isEmpty()) {
      incoming.add(
          "tcp dport { %s } tcp flags & psh == psh counter name %s"
              .formatted(listening.stream().map(String::valueOf).collect(joining(", ")), REQUESTS));
    }
    return List.of(
        new Table.Chain(
            "outgoing",
            List.of(
                "tcp flags & (syn | ack) == syn goto note",
                "udp sport %d-%d goto note".formatted(firstClientPort, lastClientPort))),
        new Table.Chain("incoming", incoming));
  }
}
