package dev.shakedown.injector.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http2.DefaultHttp2DataFrame;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.DefaultHttp2ResetFrame;
import io.netty.handler.codec.http2.Http2DataFrame;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2FrameCodecBuilder;
import io.netty.handler.codec.http2.Http2GoAwayFrame;
import io.netty.handler.codec.http2.Http2HeadersFrame;
import io.netty.handler.codec.http2.Http2MultiplexHandler;
import io.netty.handler.codec.http2.Http2ResetFrame;
import io.netty.handler.codec.http2.Http2StreamChannelBootstrap;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** An HTTP/2 client, and a server that speaks first and echoes each body with a trailer. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write shows in the answer.
final class Http2Ends implements AutoCloseable {
  final List<String> served = new CopyOnWriteArrayList<>();
  volatile boolean toldToGoAway;

  private final EventLoopGroup loop = new NioEventLoopGroup(1);
  private Channel client;

  /** The headers include the trailers. {@code reset} is -1 when there was none. */
  record Answer(Map<String, String> headers, String body, long reset) {}

  SocketAddress serve() {
    return new ServerBootstrap()
        .group(loop)
        .channel(NioServerSocketChannel.class)
        .childHandler(
            each(
                () ->
                    List.of(
                        Http2FrameCodecBuilder.forServer().build(),
                        new Http2MultiplexHandler(each(() -> List.of(new Echo()))))))
        .bind(InetAddress.getLoopbackAddress(), 0)
        .syncUninterruptibly()
        .channel()
        .localAddress();
  }

  void connect(SocketAddress address) {
    var farewells =
        new SimpleChannelInboundHandler<Http2GoAwayFrame>() {
          @Override
          protected void channelRead0(ChannelHandlerContext context, Http2GoAwayFrame frame) {
            toldToGoAway = true;
          }
        };
    client =
        new Bootstrap()
            .group(loop)
            .channel(NioSocketChannel.class)
            .handler(
                each(
                    () ->
                        List.of(
                            Http2FrameCodecBuilder.forClient().build(),
                            new Http2MultiplexHandler(each(List::of)),
                            farewells)))
            .connect(address)
            .syncUninterruptibly()
            .channel();
  }

  Call call(String path, String contentType, String body) {
    var call = new Call();
    var stream =
        new Http2StreamChannelBootstrap(client).handler(call).open().syncUninterruptibly().getNow();
    var headers =
        new DefaultHttp2Headers().method("POST").scheme("http").authority("shop").path(path);
    stream.write(new DefaultHttp2HeadersFrame(headers.set("content-type", contentType)));
    stream.writeAndFlush(new DefaultHttp2DataFrame(Unpooled.copiedBuffer(body, ISO_8859_1), true));
    return call;
  }

  private static ChannelHandler each(Supplier<List<ChannelHandler>> handlers) {
    return new ChannelInitializer<>() {
      @Override
      protected void initChannel(Channel channel) {
        handlers.get().forEach(channel.pipeline()::addLast);
      }
    };
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
  }

  private abstract static class Message extends SimpleChannelInboundHandler<Object> {
    final Map<String, String> headers = new HashMap<>();
    final StringBuilder body = new StringBuilder();

    @Override
    protected void channelRead0(ChannelHandlerContext context, Object frame) {
      if (frame instanceof Http2HeadersFrame head) {
        head.headers().forEach(it -> headers.put(it.getKey().toString(), it.getValue().toString()));
      } else if (frame instanceof Http2DataFrame data) {
        body.append(data.content().toString(ISO_8859_1));
      }
    }
  }

  static final class Call extends Message {
    private final CompletableFuture<Answer> answer = new CompletableFuture<>();
    private long reset = -1;

    Answer await() {
      return answer.orTimeout(60, TimeUnit.SECONDS).join();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
      if (event instanceof Http2ResetFrame frame) {
        reset = frame.errorCode();
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      answer.complete(new Answer(headers, body.toString(), reset));
    }
  }

  private final class Echo extends Message {
    @Override
    protected void channelRead0(ChannelHandlerContext context, Object frame) {
      super.channelRead0(context, frame);
      if (!(frame instanceof Http2DataFrame data && data.isEndStream())) {
        return;
      }
      switch (headers.get(":path")) {
        case "/calm-down" ->
            context.writeAndFlush(new DefaultHttp2ResetFrame(Http2Error.ENHANCE_YOUR_CALM));
        case "/die" -> Http2Relay.abort(context.channel().parent());
        default -> {
          served.add(body.toString());
          context.write(new DefaultHttp2HeadersFrame(new DefaultHttp2Headers().status("200")));
          context.write(new DefaultHttp2DataFrame(Unpooled.copiedBuffer(body, ISO_8859_1)));
          context.writeAndFlush(
              new DefaultHttp2HeadersFrame(
                  new DefaultHttp2Headers().set("grpc-status", "0"), true));
        }
      }
    }
  }
}
