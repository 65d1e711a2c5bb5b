package dev.shakedown.injector.linux;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SocketChannel;

/** Socket options that Java has no name for. The jar's manifest exports {@code sun.nio.ch}. */
public final class ChannelOptions {
  private static final int SOL_IP = 0;
  private static final int SOL_IPV6 = 41;
  private static final int IP_TRANSPARENT = 19;
  private static final int SO_ORIGINAL_DST = 80;
  private static final int SOCKADDR_IN6 = 28;

  private ChannelOptions() {}

  /** Gives the socket, the packets it sends and the sockets it accepts this firewall mark. */
  public static void mark(NetworkChannel channel, int mark) throws IOException {
    NativeSocket.setOption(
        descriptor(channel), NativeSocket.SOL_SOCKET, NativeSocket.SO_MARK, mark);
  }

  /** Lets a listener of either family accept connections that were meant for another address. */
  public static void makeTransparent(NetworkChannel channel) throws IOException {
    NativeSocket.setOption(descriptor(channel), SOL_IP, IP_TRANSPARENT, 1);
  }

  /** Where the client of an accepted connection meant it to go, before a rule translated that. */
  public static InetSocketAddress originalDestination(SocketChannel accepted) throws IOException {
    boolean ipv6 = accepted.socket().getLocalAddress() instanceof Inet6Address;
    try (var arena = Arena.ofConfined()) {
      var found = arena.allocate(SOCKADDR_IN6, 4);
      var length = arena.allocateFrom(ValueLayout.JAVA_INT, SOCKADDR_IN6);
      Libc.GETSOCKOPT.call(
          descriptor(accepted),
          ipv6 ? SOL_IPV6 : SOL_IP,
          SO_ORIGINAL_DST,
          found.address(),
          length.address());
      var address = ipv6 ? found.asSlice(8, 16) : found.asSlice(4, 4);
      return new InetSocketAddress(
          InetAddress.getByAddress(address.toArray(ValueLayout.JAVA_BYTE)),
          found.asByteBuffer().getChar(2));
    }
  }

  private static int descriptor(NetworkChannel channel) throws IOException {
    try {
      return (int) Class.forName("sun.nio.ch.SelChImpl").getMethod("getFDVal").invoke(channel);
    } catch (ReflectiveOperationException e) {
      throw new IOException("this Java runtime hides a socket's descriptor", e);
    }
  }
}
