package dev.shakedown.injector.http;

import dev.shakedown.core.fault.injection.Effect.Alteration;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http2.DefaultHttp2DataFrame;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.DefaultHttp2ResetFrame;
import io.netty.handler.codec.http2.Http2DataFrame;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2HeadersFrame;
import io.netty.handler.codec.http2.Http2ResetFrame;
import io.netty.handler.codec.http2.Http2StreamChannelBootstrap;
import io.netty.handler.codec.http2.Http2StreamFrame;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One request on an HTTP/2 connection, and its fate. Frames pass as they come, so a streaming call
 * works, and each side is read only as fast as the other takes it.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes its stream.
final class Http2Call extends ChannelInboundHandlerAdapter {
  private final Channel client;
  private final Channel serverConnection;
  private final Tampering tampering;

  /** What the client has sent while the request is held. */
  private final Queue<Http2StreamFrame> unsent = new ArrayDeque<>();

  private @Nullable Channel server;
  private @Nullable Alteration fate;
  private @Nullable Http2Duplicate duplicate;
  private Runnable onAnswer = () -> {};
  private ChannelFuture lastToClient;
  private boolean begun;

  /** The client has been given the end of its answer, whether true or altered. */
  private boolean answered;

  Http2Call(Channel client, Channel serverConnection, Tampering tampering) {
    this.client = client;
    this.serverConnection = serverConnection;
    this.tampering = tampering;
    lastToClient = client.newSucceededFuture();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object received) {
    var frame = forAnotherStream(received);
    if (frame == null || (answered && server == null)) {
      ReferenceCountUtil.release(received);
    } else if (server != null) {
      toServer(server, frame);
    } else {
      unsent.add(frame);
      if (!begun && frame instanceof Http2HeadersFrame request) {
        begun = true;
        begin(request.headers());
      }
    }
  }

  private void begin(Http2Headers request) {
    if (!tampering.matches(String.valueOf(request.method()), String.valueOf(request.path()))) {
      forward();
      return;
    }
    boolean grpc = request.get("content-type", "").toString().matches("application/grpc([+;].*)?");
    holdFor(tampering.admit(grpc), lot -> meet(lot.orElse(null), grpc));
  }

  private void meet(@Nullable Alteration lot, boolean grpc) {
    fate = lot;
    switch (lot) {
      case null -> overtake();
      case DROP -> cut();
      case RESPOND -> respond(grpc);
      case REORDER -> holdFor(tampering.holdUntilOvertaken(), _ -> overtake());
      case DUPLICATE -> {
        duplicate = new Http2Duplicate(serverConnection, tampering);
        forward();
      }
      case DROP_RESPONSE, TRUNCATE -> forward();
    }
  }

  /** A request that its client gives up meanwhile never reaches the server. */
  private <T> void holdFor(CompletableFuture<T> wait, Consumer<T> next) {
    if (wait.isDone()) {
      next.accept(wait.join());
      return;
    }
    client.config().setAutoRead(false);
    wait.thenAcceptAsync(
        result -> {
          if (client.isActive()) {
            next.accept(result);
            client.config().setAutoRead(server == null ? answered : server.isWritable());
          }
        },
        client.eventLoop());
  }

  private void overtake() {
    onAnswer = tampering.overtaking();
    forward();
  }

  private void forward() {
    // On the event loop, this is done when it returns.
    Channel opened =
        new Http2StreamChannelBootstrap(serverConnection).handler(new Answers()).open().getNow();
    if (opened == null) {
      resetClient(Http2Error.REFUSED_STREAM.code());
      return;
    }
    server = opened;
    while (!unsent.isEmpty()) {
      toServer(opened, unsent.remove());
    }
  }

  private void toServer(Channel stream, Http2StreamFrame frame) {
    if (duplicate != null) {
      duplicate.keep(frame);
    }
    stream.writeAndFlush(frame);
  }

  private void cut() {
    tampering.countAltered();
    resetClient(Http2Error.INTERNAL_ERROR.code());
  }

  /** To a gRPC call the answer is "Trailers-Only", as from a server that fails it at once. */
  private void respond(boolean grpc) {
    var headers = new DefaultHttp2Headers();
    if (grpc && tampering.grpcStatus() != 0) {
      headers
          .status("200")
          .set("content-type", "application/grpc")
          .setInt("grpc-status", tampering.grpcStatus())
          .set("grpc-message", "Injected by Shakedown");
    } else {
      headers.status(Integer.toString(tampering.status()));
    }
    tampering.countAltered();
    answered = true;
    client.writeAndFlush(new DefaultHttp2HeadersFrame(headers, true));
  }

  private void toClient(Http2StreamFrame frame) {
    boolean response =
        frame instanceof Http2HeadersFrame head
            && !String.valueOf(head.headers().status()).startsWith("1");
    if (response) {
      onAnswer.run();
    }
    if (response && fate == Alteration.DROP_RESPONSE) {
      cut();
    } else if (fate == Alteration.TRUNCATE
        && frame instanceof Http2DataFrame data
        && data.content().isReadable()) {
      var half = data.content().readSlice(data.content().readableBytes() / 2);
      lastToClient = client.writeAndFlush(new DefaultHttp2DataFrame(half));
      cut();
    } else {
      answered = isLast(frame);
      // The copy goes first, since a client may close its connection as soon as it has the answer.
      if (answered && duplicate != null) {
        duplicate.send();
      }
      lastToClient = client.writeAndFlush(frame);
    }
  }

  /** A reset would overtake what still waits for the client's window, so it waits for that. */
  private void resetClient(long code) {
    answered = true;
    lastToClient.addListener(
        _ -> {
          if (client.isActive()) {
            client.writeAndFlush(new DefaultHttp2ResetFrame(code));
          }
        });
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    if (server != null) {
      server.config().setAutoRead(client.isWritable());
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    unsent.forEach(ReferenceCountUtil::release);
    unsent.clear();
    if (duplicate != null) {
      duplicate.discard();
    }
    if (server != null) {
      server.close();
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    client.close();
  }

  /** A frame belongs to its stream, so its content goes into a new one. Null for any other kind. */
  private static @Nullable Http2StreamFrame forAnotherStream(Object frame) {
    return switch (frame) {
      case Http2HeadersFrame it -> new DefaultHttp2HeadersFrame(it.headers(), it.isEndStream());
      case Http2DataFrame it -> new DefaultHttp2DataFrame(it.content(), it.isEndStream());
      default -> null;
    };
  }

  private static boolean isLast(Http2StreamFrame frame) {
    return frame instanceof Http2HeadersFrame head
        ? head.isEndStream()
        : ((Http2DataFrame) frame).isEndStream();
  }

  /** The server's side of the call. */
  private final class Answers extends ChannelInboundHandlerAdapter {
    private @Nullable Long resetCode;

    @Override
    public void channelRead(ChannelHandlerContext context, Object received) {
      var frame = forAnotherStream(received);
      if (frame == null || answered) {
        ReferenceCountUtil.release(received);
      } else {
        toClient(frame);
      }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
      if (event instanceof Http2ResetFrame reset) {
        resetCode = reset.errorCode();
      }
      ReferenceCountUtil.release(event);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
      client.config().setAutoRead(context.channel().isWritable());
    }

    /** The client learns of the end in the way that it would have without the proxy. */
    @Override
    public void channelInactive(ChannelHandlerContext context) {
      client.config().setAutoRead(true);
      if (resetCode != null) {
        resetClient(resetCode);
      } else if (!answered && client.isActive()) {
        if (serverConnection.isActive()) {
          // The server is going away, and never took this call.
          resetClient(Http2Error.REFUSED_STREAM.code());
        } else {
          Http2Relay.abort(client.parent());
        }
      }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      resetCode = Http2Error.INTERNAL_ERROR.code();
      context.close();
    }
  }
}
