package dev.shakedown.injector.linux;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A conversation with the kernel's network stack, for one thread at a time. */
public final class Netlink implements Closeable {
  public static final int ACKNOWLEDGE = 0x4;
  public static final int DUMP = 0x300;

  private static final int REQUEST = 0x1;
  private static final int ERROR = 2;
  private static final int DONE = 3;
  private static final int HEADER = 16;
  private static final byte[] KERNEL = {};
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final NativeSocket socket;

  private Netlink(int protocol) throws KernelException {
    socket = new NativeSocket(NativeSocket.AF_NETLINK, protocol);
  }

  static Netlink routing() throws KernelException {
    return new Netlink(0);
  }

  static Netlink sockets() throws KernelException {
    return new Netlink(4);
  }

  public static Netlink netfilter() throws KernelException {
    return new Netlink(12);
  }

  /** A message without its netlink header: a header that depends on the type, then attributes. */
  public record Frame(int type, int flags, ByteBuffer body) {
    /** A message with netfilter's four-byte header. */
    public static Frame netfilter(
        int type, int flags, int family, int resource, Attributes attributes) {
      var body = ByteBuffer.allocate(4 + attributes.bytes().length);
      body.put((byte) family).put((byte) 0).putShort((short) resource).put(attributes.bytes());
      return new Frame(type, flags, body);
    }

    public Attributes attributesAfter(int headerLength) {
      var attributes = new byte[body.capacity() - headerLength];
      body.get(headerLength, attributes);
      return new Attributes(attributes);
    }
  }

  public void reserve(int bytes) throws KernelException {
    socket.reserve(bytes);
  }

  public void send(Frame... frames) throws KernelException {
    var datagram = new ByteArrayOutputStream();
    for (var frame : frames) {
      int length = HEADER + frame.body.capacity();
      var message = ByteBuffer.allocate(Attributes.align(length)).order(ByteOrder.nativeOrder());
      message.putInt(length).putShort((short) frame.type).putShort((short) (REQUEST | frame.flags));
      datagram.writeBytes(message.put(HEADER, frame.body, 0, frame.body.capacity()).array());
    }
    socket.send(datagram.toByteArray(), KERNEL);
  }

  /** The messages of the next datagram, or none when it does not come within the time. */
  public List<Frame> receive(long waitNanos) throws KernelException {
    var datagram = socket.receive(waitNanos);
    if (datagram == null) {
      return List.of();
    }
    var view = ByteBuffer.wrap(datagram).order(ByteOrder.nativeOrder());
    var frames = new ArrayList<Frame>(1);
    for (int at = 0; at + HEADER <= datagram.length; at += Attributes.align(view.getInt(at))) {
      var body = Arrays.copyOfRange(datagram, at + HEADER, at + view.getInt(at));
      frames.add(
          new Frame(
              Short.toUnsignedInt(view.getShort(at + 4)),
              view.getShort(at + 6),
              ByteBuffer.wrap(body).order(ByteOrder.nativeOrder())));
    }
    return frames;
  }

  /** Sends frames of which one asks for a dump or an acknowledgement, and returns the answers. */
  public List<Frame> ask(String what, Frame... frames) throws IOException {
    send(frames);
    var answers = new ArrayList<Frame>();
    while (true) {
      var received = receive(PATIENCE.toNanos());
      if (received.isEmpty()) {
        throw new IOException(what + ": the kernel did not answer");
      }
      for (var frame : received) {
        if (frame.type != ERROR && frame.type != DONE) {
          answers.add(frame);
        } else if (frame.body.getInt(0) < 0) {
          throw new KernelException(what, -frame.body.getInt(0));
        } else {
          return answers;
        }
      }
    }
  }

  @Override
  public void close() {
    socket.close();
  }
}
