package dev.shakedown.injector.linux;

import dev.shakedown.injector.linux.Netlink.Frame;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * An established socket of a network namespace, as {@code ss} sees it.
 *
 * @param id the kernel's {@code inet_diag_sockid}. Its cookie is never given to another socket.
 * @param marked whether it has a firewall mark
 * @param sentAgo milliseconds since it last sent data
 * @param receivedAgo milliseconds since it last received data
 */
public record TcpSocket(
    int family,
    ByteBuffer id,
    TcpConnection connection,
    boolean marked,
    long sentAgo,
    long receivedAgo) {
  // From linux/sock_diag.h, linux/inet_diag.h and linux/tcp.h.
  private static final int LIST = 20;
  private static final int DESTROY = 21;
  private static final int TCP = 6;
  private static final int ESTABLISHED = 1 << 1;
  private static final int INFO = 2;
  private static final int MARK = 15;
  private static final int ID_LENGTH = 48;
  private static final int MESSAGE_HEADER = 72;
  private static final int LAST_DATA_SENT = 44;
  private static final int LAST_DATA_RECEIVED = 52;
  private static final int ESTALE = 116;

  public static List<TcpSocket> allIn(NetworkNamespace namespace) throws IOException {
    var found = new ArrayList<TcpSocket>();
    try (var kernel = namespace.call(Netlink::sockets)) {
      for (int family : List.of(NativeSocket.AF_INET, NativeSocket.AF_INET6)) {
        var request = request(LIST, Netlink.DUMP, family, ByteBuffer.allocate(ID_LENGTH));
        for (var frame : kernel.ask("listing sockets, which needs tcp_diag", request)) {
          var id = frame.body().slice(4, ID_LENGTH);
          var attributes = frame.attributesAfter(MESSAGE_HEADER);
          var times = attributes.get(INFO);
          if (times.isPresent()) {
            var info = ByteBuffer.wrap(times.get()).order(ByteOrder.nativeOrder());
            found.add(
                new TcpSocket(
                    family,
                    id,
                    new TcpConnection(end(family, id, 4, 0), end(family, id, 20, 2)),
                    attributes
                        .get(MARK)
                        .filter(mark -> ByteBuffer.wrap(mark).getInt() != 0)
                        .isPresent(),
                    Integer.toUnsignedLong(info.getInt(LAST_DATA_SENT)),
                    Integer.toUnsignedLong(info.getInt(LAST_DATA_RECEIVED))));
          }
        }
      }
    }
    return found;
  }

  /** Its owner gets ECONNABORTED, and the other end a reset. False when it had already gone. */
  public boolean abort(NetworkNamespace namespace) throws IOException {
    try (var kernel = namespace.call(Netlink::sockets)) {
      kernel.ask(
          "closing a socket, which needs CONFIG_INET_DIAG_DESTROY",
          request(DESTROY, Netlink.ACKNOWLEDGE, family, id));
      return true;
    } catch (KernelException e) {
      if (e.errno() == KernelException.ENOENT || e.errno() == ESTALE) {
        return false;
      }
      throw e;
    }
  }

  private static Frame request(int type, int flags, int family, ByteBuffer id) {
    var body = ByteBuffer.allocate(8 + ID_LENGTH).order(ByteOrder.nativeOrder());
    body.put((byte) family).put((byte) TCP).put((byte) (1 << (INFO - 1))).put((byte) 0);
    return new Frame(type, flags, body.putInt(ESTABLISHED).put(id.duplicate()));
  }

  private static InetSocketAddress end(int family, ByteBuffer id, int addressAt, int portAt)
      throws IOException {
    var address = new byte[family == NativeSocket.AF_INET ? 4 : 16];
    id.get(addressAt, address);
    return new InetSocketAddress(InetAddress.getByAddress(address), id.getChar(portAt));
  }
}
