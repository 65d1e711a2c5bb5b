package dev.shakedown.injector.rules;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.fault.traffic.Flow;
import dev.shakedown.core.fault.traffic.PacketFilter;
import dev.shakedown.injector.rules.Table.Chain;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rules of a packet fault, from numbers and parsed addresses only.
 *
 * <p>A packet goes from a hook, through the lease, to {@code outgoing} or {@code incoming}, which
 * hold the filter, and from there to {@code harm_out} or {@code harm_in}. The hooks are those next
 * to the wire, so a packet that a sidecar relays inside the pod is seen once.
 */
public final class PacketRules {
  public static final String MATCHED = "matched";
  public static final String AFFECTED = "affected";

  /** Each key is the sender's address and port, the receiver's, and the sequence number. */
  public static final List<String> RESET_SETS = List.of("reset_ip", "reset_ip6");

  /** On packets that the injector itself sends. */
  public static final int OWN_MARK = 0x53440000;

  /** Keeps those packets from conntrack, and so from a sidecar's redirection and any other NAT. */
  public static final String OWN_UNTRACKED =
      "chain own_packets { type filter hook output priority -350; meta mark %d notrack; }\n"
          .formatted(OWN_MARK);

  private static final String TO_QUEUE = "goto " + Table.QUEUE_CHAIN;
  private static final int CHANCES = 1_000_000;

  private PacketRules() {}

  /** Queues packets in both directions. The copies that the injector sends later pass freely. */
  public static String delay() {
    return table("postrouting priority 300", TO_QUEUE, TO_QUEUE) + OWN_UNTRACKED;
  }

  /** Queues packets in both directions, where they wait for a verdict. */
  public static String queue() {
    return table("postrouting priority 300", TO_QUEUE, TO_QUEUE);
  }

  /**
   * Queues what is over a size. That may be a batch of small segments, and only the queue can split
   * it to tell.
   */
  public static String queueLarge(int size) {
    var large = "meta length > %d %s; accept".formatted(size, TO_QUEUE);
    return table("postrouting priority 300", large, large);
  }

  /**
   * Outgoing packets are dropped by way of the queue. A drop by the rule itself would be reported
   * to the sender, which a lossy network never does.
   */
  public static String drop(double percent) {
    long losing = Math.round(percent / 100 * CHANCES);
    var chance =
        losing >= CHANCES ? "" : "numgen random mod %d >= %d accept; ".formatted(CHANCES, losing);
    var count = chance + "counter name " + AFFECTED + "; ";
    return table("postrouting priority 300", count + TO_QUEUE, count + "drop");
  }

  /**
   * The kernel rejects only at the output hook, and the resets themselves must get through. What
   * the victim sent on an open connection is first noted in one of {@link #RESET_SETS}.
   */
  public static String reset() {
    var reject =
        """
        tcp flags & rst == rst accept
        meta l4proto tcp counter name %1$s reject with tcp reset
        meta l4proto udp counter name %1$s reject\
        """
            .formatted(AFFECTED);
    var sets = new StringBuilder();
    var notes = new StringBuilder();
    for (var family : RESET_SETS) {
      var key =
          "%1$s saddr . tcp sport . %1$s daddr . tcp dport . tcp sequence"
              .formatted(family.replace("reset_", ""));
      sets.append("set %s { typeof %s; flags dynamic; size 65535; }\n".formatted(family, key));
      notes.append("tcp flags & (syn | rst) == 0 add @%s { %s }; ".formatted(family, key));
    }
    return sets + table("output priority -350", notes + reject, reject);
  }

  private static String table(String outgoingHook, String harmOut, String harmIn) {
    return """
    counter %1$s { }
    counter %2$s { }
    chain %3$s { }
    chain outgoing { }
    chain incoming { }
    chain harm_out { counter name %1$s; %4$s; }
    chain harm_in { counter name %1$s; %5$s; }
    chain leaving {
      type filter hook %6$s;
      meta oiftype != loopback meta mark != %7$d %8$s jump outgoing
    }
    chain arriving {
      type filter hook prerouting priority -350;
      meta iiftype != loopback %8$s jump incoming
    }
    """
        .formatted(
            MATCHED,
            AFFECTED,
            Table.QUEUE_CHAIN,
            harmOut,
            harmIn,
            outgoingHook,
            OWN_MARK,
            Table.LEASED);
  }

  /** The chains that choose the packets. They change whenever the peers do. */
  public static List<Chain> filter(PacketFilter filter, Spared spared) {
    return filter(filter, spared, filter.replies() ? "" : null);
  }

  /** Chooses only the TCP packets that come back from the filter's outbound flows. */
  public static List<Chain> repliesOnly(PacketFilter filter, Spared spared) {
    var incoming = new ArrayList<>(spared.requests());
    matches(filter.outbound(), "saddr", "sport", "harm_in")
        .forEach(rule -> incoming.add("meta l4proto tcp " + rule));
    return List.of(new Chain("incoming", incoming));
  }

  /** Takes in TCP's replies whatever the direction, since half a connection cannot be reset. */
  public static List<Chain> wholeConnections(PacketFilter filter, Spared spared) {
    return filter(filter, spared, filter.replies() ? "" : "meta l4proto tcp ");
  }

  /** {@code replies} is the condition on which replies are chosen too, or null for never. */
  private static List<Chain> filter(PacketFilter filter, Spared spared, @Nullable String replies) {
    // Neighbour discovery is to IPv6 what ARP is to IPv4: without it, spared traffic stops too.
    var linkUpkeep = "icmpv6 type 130-143 accept";
    var outgoing = new ArrayList<>(List.of(linkUpkeep));
    outgoing.addAll(spared.answers());
    outgoing.addAll(matches(filter.outbound(), "daddr", "dport", "harm_out"));
    var incoming = new ArrayList<>(List.of(linkUpkeep));
    incoming.addAll(spared.requests());
    incoming.addAll(matches(filter.inbound(), "saddr", "dport", "harm_in"));
    if (replies != null) {
      matches(filter.inbound(), "daddr", "sport", "harm_out")
          .forEach(rule -> outgoing.add(replies + rule));
      matches(filter.outbound(), "saddr", "sport", "harm_in")
          .forEach(rule -> incoming.add(replies + rule));
    }
    return List.of(new Chain("outgoing", outgoing), new Chain("incoming", incoming));
  }

  static List<String> matches(
      List<Flow> flows, String addressField, String portField, String harm) {
    var byPort =
        flows.stream()
            .collect(groupingBy(Flow::port, TreeMap::new, mapping(Flow::remote, toList())));
    var rules = new ArrayList<String>();
    byPort.forEach(
        (port, remotes) -> {
          var onPort =
              port == Flow.ANY_PORT
                  ? ""
                  : " meta l4proto { tcp, udp, sctp } th %s %d".formatted(portField, port);
          for (var match : addressMatches(addressField, remotes)) {
            rules.add(match + onPort + " goto " + harm);
          }
        });
    return rules;
  }

  /** One match for each address family that has any of the blocks. */
  static List<String> addressMatches(String field, List<Cidr> blocks) {
    return Cidr.disjoint(blocks).stream()
        .collect(
            groupingBy(
                block -> block.ipv6() ? "ip6" : "ip",
                TreeMap::new,
                mapping(Cidr::toString, joining(", "))))
        .entrySet()
        .stream()
        .map(family -> "%s %s { %s }".formatted(family.getKey(), field, family.getValue()))
        .toList();
  }
}
