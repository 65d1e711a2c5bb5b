package dev.shakedown.injector.http;

import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http2.DefaultHttp2GoAwayFrame;
import io.netty.handler.codec.http2.DefaultHttp2WindowUpdateFrame;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2FrameCodec;
import io.netty.handler.codec.http2.Http2FrameCodecBuilder;
import io.netty.handler.codec.http2.Http2GoAwayFrame;
import io.netty.handler.codec.http2.Http2MultiplexHandler;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.handler.codec.http2.Http2StreamChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * One HTTP/2 connection, which Netty ends on one side and begins anew on the other. Each stream is
 * an {@link Http2Call}. One thread does all the work, so nothing here is locked.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes its channel.
final class Http2Relay {
  private static final Logger NETTY_LOG = Logger.getLogger("io.netty");

  static {
    // It would log each frame that arrives for a stream that was dropped.
    NETTY_LOG.setLevel(Level.SEVERE);
    // Netty's use of sun.misc.Unsafe makes Java print warnings.
    System.setProperty("io.netty.noUnsafe", "true");
  }

  private static final EventLoop LOOP =
      new NioEventLoopGroup(1, new DefaultThreadFactory("http2", /* daemon= */ true)).next();

  /** Never bound. Netty refuses stream 1 on a connection that has no listener for a parent. */
  private static final Channel LISTENER = new NioServerSocketChannel();

  private static final Duration IDLE = Duration.ofMillis(100);
  private static final Duration LAST_STREAMS = Duration.ofSeconds(30);

  /** Room for 64 streams that are held with a full window each, before they hold up the others. */
  private static final int CONNECTION_WINDOW = 4 << 20;

  /** More than servers allow, so that the proxy is not the one to refuse. */
  private static final int MAX_HEADER_BYTES = 1 << 20;

  private final Channel client;
  private final Channel server;
  private final Tampering tampering;
  private final Http2FrameCodec clientSide = codec(true);
  private final Http2FrameCodec serverSide = codec(false);
  private long lastActive = System.nanoTime();

  Http2Relay(SocketChannel client, SocketChannel server, Tampering tampering) {
    this.client = new NioSocketChannel(LISTENER, client);
    this.server = new NioSocketChannel(server);
    this.tampering = tampering;
    this.server
        .pipeline()
        .addLast(serverSide, new Http2MultiplexHandler(new Unwanted()), new ConnectionFrames());
    this.client
        .pipeline()
        .addLast(clientSide, new Http2MultiplexHandler(new NewCalls()), new ConnectionFrames());
  }

  static void warmUp() {
    LOOP.execute(() -> new EmbeddedChannel(codec(false)).finishAndReleaseAll());
  }

  private static Http2FrameCodec codec(boolean asServer) {
    var settings = new Http2Settings().maxHeaderListSize(MAX_HEADER_BYTES);
    var builder =
        asServer
            ? Http2FrameCodecBuilder.forServer().initialSettings(settings)
            : Http2FrameCodecBuilder.forClient()
                .initialSettings(settings.pushEnabled(false))
                .encoderEnforceMaxConcurrentStreams(true);
    // Netty takes many resets for an attack, and here they are the fault.
    return builder
        .decoderEnforceMaxRstFramesPerWindow(0, 0)
        .encoderEnforceMaxRstFramesPerWindow(0, 0)
        .validateHeaders(false)
        .gracefulShutdownTimeoutMillis(LAST_STREAMS.toMillis())
        .build();
  }

  /** Returns when both sides are closed. {@code said} is what has been read from the client. */
  void run(byte[] said) {
    LOOP.execute(
        () -> {
          open(server, client);
          open(client, server);
          client.pipeline().fireChannelRead(Unpooled.wrappedBuffer(said)).fireChannelReadComplete();
        });
    client.closeFuture().awaitUninterruptibly();
    server.closeFuture().awaitUninterruptibly();
  }

  private static void open(Channel side, Channel other) {
    side.config().setAllocator(new UnpooledByteBufAllocator(/* preferDirect= */ false));
    LOOP.register(side);
    side.writeAndFlush(new DefaultHttp2WindowUpdateFrame(CONNECTION_WINDOW));
    // Later, so that the streams of this side have ended first.
    side.closeFuture().addListener(_ -> LOOP.execute(other::close));
  }

  /** Sends the client to a new connection, and closes this one once its calls are over. */
  void closeIfIdle() {
    LOOP.execute(
        () -> {
          sendClientAway();
          if (clientSide.connection().numActiveStreams() > 0) {
            lastActive = System.nanoTime();
          } else if (client.isRegistered() && System.nanoTime() - lastActive > IDLE.toNanos()) {
            client.close();
          }
        });
  }

  void reset() {
    LOOP.submit(
            () -> {
              abort(client);
              abort(server);
            })
        .awaitUninterruptibly();
  }

  /** Closes a connection without HTTP/2's farewell. */
  static void abort(Channel connection) {
    if (connection.isRegistered() && connection.isOpen()) {
      connection.config().setOption(ChannelOption.SO_LINGER, 0);
      connection.pipeline().firstContext().close();
    }
  }

  /** Calls that are already on their way are still taken. */
  private void sendClientAway() {
    if (client.isRegistered() && client.isActive() && !clientSide.connection().goAwaySent()) {
      lastActive = System.nanoTime();
      client.writeAndFlush(
          new DefaultHttp2GoAwayFrame(Http2Error.NO_ERROR).setExtraStreamIds(Integer.MAX_VALUE));
    }
  }

  private final class NewCalls extends ChannelInitializer<Http2StreamChannel> {
    @Override
    protected void initChannel(Http2StreamChannel stream) {
      stream.pipeline().addLast(new Http2Call(stream, server, tampering));
    }
  }

  /** A server was told not to open streams. */
  private static final class Unwanted extends ChannelInitializer<Http2StreamChannel> {
    @Override
    protected void initChannel(Http2StreamChannel stream) {
      stream.close();
    }
  }

  private final class ConnectionFrames extends SimpleChannelInboundHandler<Object> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, Object frame) {
      if (frame instanceof Http2GoAwayFrame && context.channel().equals(server)) {
        sendClientAway();
      }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      abort(context.channel());
    }
  }
}
