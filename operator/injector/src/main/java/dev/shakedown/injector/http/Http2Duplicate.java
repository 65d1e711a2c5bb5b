package dev.shakedown.injector.http;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http2.DefaultHttp2DataFrame;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.Http2DataFrame;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2HeadersFrame;
import io.netty.handler.codec.http2.Http2StreamChannelBootstrap;
import io.netty.handler.codec.http2.Http2StreamFrame;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Keeps an HTTP/2 request, sends it again on a stream of its own, and ignores the answer. */
@SuppressWarnings("FutureReturnValueIgnored") // The client knows nothing of the copy.
final class Http2Duplicate extends SimpleChannelInboundHandler<Object> {
  private final Channel serverConnection;
  private final Tampering tampering;
  private final RequestCopy body;
  private @Nullable Http2Headers headers;
  private @Nullable Http2Headers trailers;
  private boolean ended;

  Http2Duplicate(Channel serverConnection, Tampering tampering) {
    this.serverConnection = serverConnection;
    this.tampering = tampering;
    body = new RequestCopy(OutputStream.nullOutputStream(), tampering);
  }

  void keep(Http2StreamFrame frame) {
    if (frame instanceof Http2HeadersFrame head) {
      if (headers == null) {
        headers = head.headers();
      } else {
        trailers = head.headers();
      }
      ended = head.isEndStream();
    } else if (frame instanceof Http2DataFrame data) {
      try {
        body.write(ByteBufUtil.getBytes(data.content()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      ended = data.isEndStream();
    }
  }

  /** Does nothing for a request that the client has not finished. */
  void send() {
    if (!body.isWhole()) {
      tampering.countTooLarge();
      return;
    }
    if (!ended || headers == null) {
      return;
    }
    Channel stream =
        new Http2StreamChannelBootstrap(serverConnection).handler(this).open().getNow();
    if (stream == null) {
      return;
    }
    var content = Unpooled.wrappedBuffer(body.bytes());
    stream.write(new DefaultHttp2HeadersFrame(headers));
    var sent = stream.write(new DefaultHttp2DataFrame(content, trailers == null));
    if (trailers != null) {
      sent = stream.write(new DefaultHttp2HeadersFrame(trailers, true));
    }
    sent.addListener(
        result -> {
          if (result.isSuccess()) {
            tampering.countAltered();
          }
        });
    stream.flush();
  }

  void discard() {
    body.close();
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, Object answer) {}
}
