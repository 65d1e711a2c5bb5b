package dev.shakedown.injector.rules;

import dev.shakedown.core.fault.traffic.Flow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes the rules of the faults in which the injector holds connections of its own. */
public final class ConnectionRules {
  private ConnectionRules() {}

  /**
   * Hands new connections to a proxy on loopback. When it is not listening they go to the victim as
   * usual.
   *
   * <p>The hook comes after address translation, so a mesh's sidecar is never bypassed.
   *
   * @param proxyPorts by whether the listener is IPv6
   */
  public static String divert(int port, Map<Boolean, Integer> proxyPorts, Spared spared) {
    var rules = new ArrayList<>(spared.requests());
    proxyPorts.forEach(
        (ipv6, proxyPort) ->
            rules.add(
                "%s tcp flags & (syn | ack) == syn tproxy %s:%d accept"
                    .formatted(
                        Table.LEASED, ipv6 ? "ip6 to [::1]" : "ip to 127.0.0.1", proxyPort)));
    return """
    chain divert {
    %1$s
    }
    chain arriving {
      type filter hook prerouting priority 0;
      meta iiftype != loopback tcp dport %2$d jump divert
    }
    """
        .formatted(String.join("\n", rules), port);
  }

  /**
   * Sends the victim's new connections to a proxy on loopback, once {@link #divertCalls} has chosen
   * them. This comes before other translations, so the proxy dials the address that the victim did.
   *
   * <p>A socket with a mark is the proxy's own, or that of a mesh which would send it back here.
   *
   * @param proxyPorts by whether the listener is IPv6
   */
  public static String redirect(Map<Boolean, Integer> proxyPorts) {
    var rules = new ArrayList<String>();
    proxyPorts.forEach(
        (ipv6, proxyPort) ->
            rules.add(
                "meta l4proto tcp dnat %s:%d"
                    .formatted(ipv6 ? "ip6 to [::1]" : "ip to 127.0.0.1", proxyPort)));
    return """
    chain to_proxy {
    %s
    }
    chain divert { }
    chain leaving {
      type nat hook output priority -150;
      meta oiftype != loopback meta mark 0 tcp flags & (syn | ack) == syn %s jump divert
    }
    """
        .formatted(String.join("\n", rules), Table.LEASED);
  }

  public static List<Table.Chain> divertCalls(List<Flow> destinations) {
    return List.of(
        new Table.Chain("divert", PacketRules.matches(destinations, "daddr", "dport", "to_proxy")));
  }

  /** Leaves new connections alone, while those in the proxy finish. */
  public static List<Table.Chain> divertNothing() {
    return List.of(new Table.Chain("divert", List.of()));
  }

  /**
   * Once the lease is over, drops the keep-alive probes of the injector's own connections, which
   * makes the kernel reset them even if the injector is frozen.
   */
  public static String starveOwnConnections() {
    return """
    chain leaving {
      type filter hook output priority 0;
      meta mark %d %s tcp flags & (rst | fin) == 0 drop
    }
    """
        .formatted(PacketRules.OWN_MARK, Table.NOT_LEASED);
  }
}
