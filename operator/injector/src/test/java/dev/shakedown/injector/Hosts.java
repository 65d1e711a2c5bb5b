package dev.shakedown.injector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shakedown.injector.linux.NetworkNamespace;
import java.io.Closeable;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.junit.jupiter.api.Assumptions;

/**
 * Two dual-stack hosts joined by a veth pair, each a network namespace of this test's own. The
 * victim's interface is eth1. The peer also holds the addresses of a bystander and of the node.
 */
final class Hosts implements Closeable {
  static final String VICTIM = "10.213.0.1";
  static final String VICTIM6 = "fd21:3::1";
  static final String PEER = "10.213.0.2";
  static final String PEER6 = "fd21:3::2";
  static final String BYSTANDER = "10.213.0.3";
  static final String NODE = "10.213.0.4";

  /** Where the injector looks for namespaces. It has links to these two and no others. */
  final Path folder;

  /** Where it looks for the cgroups of processes. Only those of the test have one. */
  final Path cgroups;

  final Host victim;
  final Host peer;
  private final Deque<Closeable> open = new ConcurrentLinkedDeque<>();

  Hosts() throws IOException {
    folder = Files.createTempDirectory("netns");
    cgroups = Files.createTempDirectory("cgroups");
    keep(() -> command("", "rm", "-r", cgroups.toString()));
    victim = new Host();
    peer = new Host();
    victim.run("ip link add eth1 type veth peer name eth0 netns " + peer.name);
    victim.assign("eth1", VICTIM, VICTIM6);
    peer.assign("eth0", PEER, PEER6, BYSTANDER, NODE);
    victim.awaitLink("eth1");
    peer.awaitLink("eth0");
  }

  static void assumeRoot() {
    boolean able =
        "root".equals(System.getProperty("user.name")) && Files.exists(Path.of("/usr/sbin/nft"));
    if (!able) {
      System.err.println("SKIPPED: tests with real packets need root, iproute2 and nftables.");
    }
    Assumptions.assumeTrue(able, "needs root, iproute2 and nftables");
  }

  static InetSocketAddress at(String address, int port) {
    return new InetSocketAddress(InetAddress.ofLiteral(address), port);
  }

  /** Closes this with the hosts, before they are removed. */
  <T extends Closeable> T keep(T resource) {
    open.push(resource);
    return resource;
  }

  final class Host {
    final String name = "shakedown-test-" + UUID.randomUUID();
    private final NetworkNamespace namespace;

    Host() throws IOException {
      command("", "ip", "netns", "add", name);
      keep(() -> command("", "ip", "netns", "delete", name));
      var link = Files.createSymbolicLink(folder.resolve(name), Path.of("/run/netns", name));
      namespace = keep(NetworkNamespace.enter(link));
      run("ip link set lo up");
    }

    void assign(String device, String... addresses) throws IOException {
      for (var address : addresses) {
        var block = address.contains(":") ? "/64 nodad" : "/24";
        run("ip address add " + address + block + " dev " + device);
      }
      run("ip link set " + device + " up");
    }

    /** The kernel may take a second to notice a veth's carrier, and IPv6 is silent until then. */
    private void awaitLink(String device) {
      await()
          .pollDelay(Duration.ZERO)
          .until(() -> run("ip link show " + device).contains("state UP"));
    }

    /** Takes the namespace out of the folder, as a runtime does when its pod is deleted. */
    void unlist() throws IOException {
      Files.delete(folder.resolve(name));
    }

    String run(String words) throws IOException {
      return command("", ("ip netns exec " + name + " " + words).split(" "));
    }

    void nft(String script) throws IOException {
      command(script, "ip", "netns", "exec", name, "nft", "-f", "-");
    }

    /** Everything that a fault must leave as it found it. */
    String rulesAndQdiscs() throws IOException {
      return run("nft list ruleset") + run("tc qdisc show");
    }

    Socket socket() throws IOException {
      var socket = keep(namespace.call(SocketChannel::open)).socket();
      socket.setTcpNoDelay(true);
      return socket;
    }

    ServerSocket listen(int port) throws IOException {
      var listener = keep(namespace.call(ServerSocketChannel::open));
      return listener.bind(new InetSocketAddress(port), 1000).socket();
    }

    DatagramSocket datagrams(InetSocketAddress local) throws IOException {
      return keep(namespace.call(DatagramChannel::open)).bind(local).socket();
    }
  }

  private static String command(String input, String... words) throws IOException {
    var process = new ProcessBuilder(words).redirectErrorStream(true).start();
    try (var in = process.getOutputStream()) {
      in.write(input.getBytes(StandardCharsets.UTF_8));
    }
    var output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.onExit().join().exitValue()).as("%s: %s", List.of(words), output).isZero();
    return output;
  }

  @Override
  public void close() throws IOException {
    while (!open.isEmpty()) {
      open.pop().close();
    }
    try (var links = Files.list(folder)) {
      for (var link : links.toList()) {
        Files.delete(link);
      }
    }
    Files.delete(folder);
  }
}
