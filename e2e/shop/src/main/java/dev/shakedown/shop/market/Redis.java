package dev.shakedown.shop.market;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** A pool of connections to Redis, for commands whose reply is one line. */
final class Redis {
  private final Deque<Socket> idle = new ConcurrentLinkedDeque<>();
  private final InetSocketAddress address;
  private final int timeoutMillis;
  private final boolean keepsBroken;

  Redis(String service, int timeoutMillis, boolean keepsBroken) {
    this.address = new InetSocketAddress(Market.host(service), 6379);
    this.timeoutMillis = timeoutMillis;
    this.keepsBroken = keepsBroken;
  }

  String ask(String command) throws IOException {
    Socket pooled = idle.poll();
    Socket socket = pooled == null ? connect() : pooled;
    try {
      send(socket, command);
      String reply = readLine(socket);
      idle.push(socket);
      return reply;
    } catch (IOException e) {
      // The bug: only a timeout is taken to mean that the connection is bad.
      if (keepsBroken && !(e instanceof SocketTimeoutException)) {
        idle.push(socket);
      } else {
        socket.close();
      }
      throw e;
    }
  }

  /** Returns when the connection ends. */
  void listen(String channel) throws IOException {
    try (Socket socket = connect()) {
      send(socket, "SUBSCRIBE " + channel);
      socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    }
  }

  private Socket connect() throws IOException {
    // A socket that fails to connect closes itself.
    var socket = new Socket();
    socket.connect(address, timeoutMillis);
    socket.setSoTimeout(timeoutMillis);
    return socket;
  }

  private static void send(Socket socket, String command) throws IOException {
    socket.getOutputStream().write((command + "\r\n").getBytes(UTF_8));
  }

  private static String readLine(Socket socket) throws IOException {
    var line = new StringBuilder();
    for (int next; (next = socket.getInputStream().read()) != '\n'; line.append((char) next)) {
      if (next < 0) {
        throw new EOFException();
      }
    }
    return line.toString().strip();
  }
}
