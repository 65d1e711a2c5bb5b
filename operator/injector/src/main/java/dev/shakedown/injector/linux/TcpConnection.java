package dev.shakedown.injector.linux;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** One open connection of a network namespace. */
public record TcpConnection(InetSocketAddress local, InetSocketAddress remote) {
  /** ESTABLISHED, FIN_WAIT1, FIN_WAIT2 and CLOSE_WAIT, as the kernel numbers them. */
  private static final Set<String> OPEN = Set.of("01", "04", "05", "08");

  private static final Set<String> LISTENING = Set.of("0A");

  public static List<TcpConnection> allIn(NetworkNamespace namespace) throws IOException {
    return inStates(OPEN, namespace);
  }

  public static Set<Integer> listeningPorts(NetworkNamespace namespace) throws IOException {
    return inStates(LISTENING, namespace).stream()
        .map(socket -> socket.local.getPort())
        .collect(toSet());
  }

  private static List<TcpConnection> inStates(Set<String> states, NetworkNamespace namespace)
      throws IOException {
    var found = new ArrayList<TcpConnection>();
    for (var family : List.of("tcp", "tcp6")) {
      var table = Path.of("/proc/thread-self/net", family);
      List<String> lines =
          namespace.call(() -> Files.exists(table) ? Files.readAllLines(table) : List.of());
      for (var line : lines) {
        var columns = line.strip().split(" +", 5);
        if (states.contains(columns[3])) {
          found.add(new TcpConnection(end(columns[1]), end(columns[2])));
        }
      }
    }
    return found;
  }

  /** Reads {@code 0100007F:1F90}, whose address is words of 32 bits in the machine's order. */
  private static InetSocketAddress end(String text) throws IOException {
    int colon = text.indexOf(':');
    var address = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
    for (int at = 0; at < colon; at += 8) {
      address.putInt(HexFormat.fromHexDigits(text, at, at + 8));
    }
    return new InetSocketAddress(
        InetAddress.getByAddress(address.array()),
        HexFormat.fromHexDigits(text, colon + 1, text.length()));
  }
}
