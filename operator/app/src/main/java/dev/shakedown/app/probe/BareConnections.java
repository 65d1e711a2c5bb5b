package dev.shakedown.app.probe;

import dev.shakedown.core.probe.Sample;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.NoRouteToHostException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * Connections that say at once that they have no request, so that they hold up no worker. One
 * thread opens and follows them all, which keeps them on time when the operator's other threads are
 * busy.
 */
final class BareConnections implements AutoCloseable {
  /** A proxy accepts first, and resets this soon after if the pod refuses. */
  private static final Duration RESET_WITHIN = Duration.ofMillis(250);

  private record Open(Instant sentAt, Instant deadline) {}

  private final Selector selector = Selector.open();
  private final ByteBuffer greeting = ByteBuffer.allocate(1);
  private final InetSocketAddress address;
  private final Duration connectLimit;
  private final Supplier<Instant> clock;
  private final BiConsumer<Instant, Sample> results;

  BareConnections(
      InetSocketAddress address,
      Duration connectLimit,
      Supplier<Instant> clock,
      BiConsumer<Instant, Sample> results)
      throws IOException {
    this.address = address;
    this.connectLimit = connectLimit;
    this.clock = clock;
    this.results = results;
  }

  void open() throws IOException {
    Instant now = clock.get();
    SocketChannel channel = SocketChannel.open();
    SelectionKey key =
        channel
            .configureBlocking(false)
            .register(selector, SelectionKey.OP_CONNECT, new Open(now, now.plus(connectLimit)));
    try {
      if (channel.connect(address)) {
        advance(key);
      }
    } catch (IOException e) {
      fail(key, e);
    }
  }

  /** Follows the open connections until this time. */
  void follow(Instant until) throws IOException {
    do {
      selector.select(Math.max(1, Duration.between(clock.get(), until).toMillis()));
      for (SelectionKey key : selector.selectedKeys()) {
        try {
          advance(key);
        } catch (IOException e) {
          fail(key, e);
        }
      }
      selector.selectedKeys().clear();
    } while (clock.get().isBefore(until));
    Instant now = clock.get();
    for (SelectionKey key : selector.keys()) {
      if (key.isValid() && now.isAfter(((Open) key.attachment()).deadline)) {
        finish(
            key,
            key.interestOps() == SelectionKey.OP_READ
                ? Sample.SUCCESS
                : new Sample.Failure(Sample.Failure.NO_CONNECTION));
      }
    }
  }

  boolean anyOpen() {
    return selector.keys().stream().anyMatch(SelectionKey::isValid);
  }

  @Override
  public void close() throws IOException {
    for (SelectionKey key : selector.keys()) {
      key.channel().close();
    }
    selector.close();
  }

  private void advance(SelectionKey key) throws IOException {
    var channel = (SocketChannel) key.channel();
    if (key.interestOps() == SelectionKey.OP_READ) {
      int _ = channel.read(greeting.clear());
      finish(key, Sample.SUCCESS);
    } else if (channel.finishConnect()) {
      channel.shutdownOutput();
      key.interestOps(SelectionKey.OP_READ)
          .attach(new Open(((Open) key.attachment()).sentAt, clock.get().plus(RESET_WITHIN)));
    }
  }

  private void fail(SelectionKey key, IOException error) throws IOException {
    if (Attempt.isOwnShortage(error)) {
      throw error;
    }
    finish(key, new Sample.Failure(causeOf(error)));
  }

  /** Not a switch on types, whose first use would pause the burst at its first loss. */
  private static String causeOf(IOException error) {
    if (error instanceof NoRouteToHostException) {
      return Sample.Failure.NO_CONNECTION;
    }
    return error instanceof ConnectException ? Sample.Failure.REFUSED : Sample.Failure.RESET;
  }

  private void finish(SelectionKey key, Sample sample) throws IOException {
    key.channel().close();
    results.accept(((Open) key.attachment()).sentAt, sample);
  }
}
