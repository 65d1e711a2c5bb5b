package dev.shakedown.app.probe;

import dev.shakedown.api.Durations;
import dev.shakedown.core.probe.Sample;
import dev.shakedown.core.probe.traffic.Endpoint;
import io.netty.channel.ConnectTimeoutException;
import io.netty.handler.codec.DecoderException;
import io.vertx.core.Vertx;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.time.Duration;
import java.time.Instant;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** One request, from when it was due until its first result. It lives on one event loop. */
final class Attempt {
  /** An operator that was this late cannot tell the target's slowness from its own. */
  static final Duration STALL = Duration.ofSeconds(2);

  final long sequence;
  final Prober.Entered entered;
  final Instant due;
  private final Sink sink;
  private final Runnable onEnd;
  private Runnable cancelTimer = () -> {};
  private @Nullable Runnable hangUp;
  private String causeOfTimeout = Sample.Failure.NO_CONNECTION;
  private boolean ended;

  Attempt(Sink sink, Instant due, long sequence, Prober.Entered entered, Runnable onEnd) {
    this.sink = sink;
    this.due = due;
    this.sequence = sequence;
    this.entered = entered;
    this.onEnd = onEnd;
  }

  static void checkPunctual(Instant planned, Instant now) {
    Duration late = Duration.between(planned, now);
    if (late.compareTo(STALL) > 0) {
      throw new CannotSee(
          "fell %s behind because the operator was short of CPU".formatted(Durations.format(late)));
    }
  }

  /** {@code to} is absent while a headless Service has no ready pod. */
  void run(Vertx vertx, Sender sender, Endpoint.@Nullable Destination to, Duration limit) {
    Instant sentAt = sink.now();
    // The target gets its whole timeout even if the operator was late; the latency still shows
    // that.
    long timer = vertx.setTimer(Math.max(1, limit.toMillis()), _ -> timeOut(sentAt.plus(limit)));
    cancelTimer = () -> vertx.cancelTimer(timer);
    try {
      checkPunctual(due, sentAt);
      if (to == null) {
        finish(new Sample.Failure(Sample.Failure.NO_POD));
      } else {
        sender.send(this, to);
      }
    } catch (CannotSee e) {
      abandon(e.why());
    } catch (RuntimeException e) {
      abandon("could not send its request (%s)".formatted(e.getMessage()));
    }
  }

  /** Notes that there is a connection, and how to drop it if the answer takes too long. */
  void connected(boolean firstUse, Runnable drop) {
    hangUp = drop;
    causeOfTimeout = Sample.Failure.TIMEOUT;
    if (firstUse) {
      sink.log.usedConnection();
    }
    if (ended) {
      drop.run();
    }
  }

  /** Notes an answer that lacks the wanted text so far. Only the timeout says that it is whole. */
  void answeredWrongly() {
    causeOfTimeout = Sample.Failure.WRONG_BODY;
  }

  Duration elapsed() {
    return Duration.between(due, sink.now());
  }

  /** For a result that is already in, and only awaits confirmation. */
  void stopTheClock() {
    cancelTimer.run();
  }

  void finish(Sample sample) {
    finish(sample, elapsed());
  }

  void finish(Sample sample, Duration took) {
    if (end()) {
      sink.record(due, due.plus(took), sample);
    }
  }

  void fail(Throwable error) {
    if (isOwnShortage(error)) {
      abandon("ran out of the operator's own ports or descriptors");
    } else {
      finish(new Sample.Failure(causeOf(error)));
    }
  }

  /** Whether the operator itself ran out of ports or descriptors. */
  static boolean isOwnShortage(Throwable error) {
    String text = String.valueOf(error.getMessage());
    return text.contains("Cannot assign requested address") || text.contains("Too many open files");
  }

  private void timeOut(Instant deadline) {
    try {
      checkPunctual(deadline, sink.now());
      finish(new Sample.Failure(causeOfTimeout));
    } catch (CannotSee e) {
      abandon(e.why());
    }
    if (hangUp != null) {
      hangUp.run();
    }
  }

  private void abandon(String why) {
    if (end()) {
      sink.blind(why);
    }
  }

  private boolean end() {
    if (ended) {
      return false;
    }
    ended = true;
    cancelTimer.run();
    onEnd.run();
    return true;
  }

  private static String causeOf(Throwable error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof SSLException) {
        return Sample.Failure.TLS;
      }
    }
    return switch (error) {
      case ConnectTimeoutException _, NoRouteToHostException _ -> Sample.Failure.NO_CONNECTION;
      case ConnectException _ -> Sample.Failure.REFUSED;
      case IllegalArgumentException _, DecoderException _ -> Sample.Failure.NOT_HTTP;
      default -> Sample.Failure.RESET;
    };
  }
}
