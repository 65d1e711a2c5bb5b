package dev.shakedown.core.fault.calls;

import dev.shakedown.api.experiment.CallTiming;
import dev.shakedown.core.fault.calls.CallAttempt.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a victim's TCP headers into the requests that it serves and the calls that it makes.
 *
 * <p>A packet that TCP sends again repeats its sequence number, so it is never a new attempt. A
 * reply counts as received once the victim acknowledges it, since a packet that is seen arriving
 * may still be held back.
 */
public final class CallLog {
  /** Of requests, of calls and of connections. */
  private static final int MOST = 2_000;

  /** Writes this close together are parts of one request. */
  private static final long ONE_REQUEST = 100_000;

  /** A client that closes its side this soon has only finished sending. */
  private static final long HALF_CLOSE = 20_000;

  private final long began;
  private final Predicate<Segment.Connection> isCall;
  private final Predicate<Segment.Connection> isServed;
  private final Map<Segment.Connection, Outbound> outbound = new HashMap<>();
  private final Map<Segment.Connection, Inbound> inbound = new HashMap<>();
  private final List<CallAttempt> attempts = new ArrayList<>();
  private final List<ServedRequest> requests = new ArrayList<>();

  /** When the victim opened a connection to the peer, or wrote on one. */
  private final NavigableSet<Long> writes = new TreeSet<>();

  /** From then on, only the calls and requests that have begun are followed to their end. */
  private boolean full;

  private @Nullable Integer attemptsBeforeFull;

  private static final class Outbound {
    @Nullable Integer firstSequence;
    @Nullable Integer sent;
    @Nullable Integer received;
    @Nullable CallAttempt attempt;
  }

  private static final class Inbound {
    @Nullable Integer sent;
    @Nullable Integer received;
    @Nullable ServedRequest request;
  }

  public CallLog(
      long beganMicros,
      Predicate<Segment.Connection> isCall,
      Predicate<Segment.Connection> isServed) {
    this.began = beganMicros;
    this.isCall = isCall;
    this.isServed = isServed;
  }

  public void add(Segment segment) {
    Segment.Connection connection = segment.connection();
    if (segment.micros() < began
        || (full && (segment.has(Segment.SYN) || !isUnderWay(connection)))) {
      return;
    }
    if (isCall.test(connection)) {
      if (segment.outgoing()) {
        sentToPeer(segment);
      } else {
        heardFromPeer(segment);
      }
    } else if (isServed.test(connection)) {
      served(segment);
    }
    if (IntStream.of(
            requests.size(), attempts.size(), inbound.size(), outbound.size(), writes.size() / 10)
        .anyMatch(size -> size >= MOST)) {
      full = true;
    }
  }

  private boolean isUnderWay(Segment.Connection connection) {
    Outbound call = outbound.get(connection);
    Inbound served = inbound.get(connection);
    return (call != null && call.attempt != null)
        || (served != null && served.request != null && !served.request.finished());
  }

  /**
   * What has been seen so far.
   *
   * @param held for how long replies are held back, or zero if calls are refused or dropped
   */
  public CallTiming timing(long nowMicros, Duration held) {
    var seen = new Waits(attempts, requests, writes, began, nowMicros, held.toNanos() / 1000);
    CallTiming timing = new CallFigures(seen).timing();
    if (!full) {
      attemptsBeforeFull = timing.attempts();
      return timing;
    }
    // Later attempts were not noted, so a count from now on would be too low.
    return timing
        .withAttempts(attemptsBeforeFull)
        .withReason(
            attemptsBeforeFull != null && timing.reason() == null
                ? null
                : "It was too busy for all of its calls to be followed.");
  }

  private void sentToPeer(Segment segment) {
    long now = segment.micros();
    Outbound state = outbound.computeIfAbsent(segment.connection(), _ -> new Outbound());
    if (segment.has(Segment.SYN)) {
      if (!Objects.equals(state.firstSequence, segment.sequence())) {
        var fresh = new Outbound();
        fresh.firstSequence = segment.sequence();
        fresh.attempt = begin(now, false);
        outbound.put(segment.connection(), fresh);
      }
      return;
    }
    if (segment.has(Segment.ACK)) {
      if (state.received != null && segment.acknowledged() - state.received > 0) {
        finish(state, State.ANSWERED, now);
      }
      state.received = later(state.received, segment.acknowledged());
    }
    if (isNew(segment, state.sent)) {
      state.sent = segment.end();
      wrote(state, now);
    }
    if (segment.has(Segment.FIN | Segment.RST)) {
      // Closing after a write that expects no reply is no timeout.
      boolean gaveUp = state.attempt != null && state.attempt.replyHeld;
      finish(state, gaveUp ? State.GIVEN_UP : State.ANSWERED, now);
    }
  }

  private void wrote(Outbound state, long now) {
    if (!full) {
      writes.add(now);
    }
    if (state.attempt == null) {
      // A later step of a login or a TLS handshake is still the new connection's.
      state.attempt = begin(now, state.firstSequence == null);
    }
    CallAttempt attempt = state.attempt;
    if (!attempt.written && !attempt.replyHeld) {
      attempt.written = true;
      attempt.start = now;
    } else if (now - attempt.start > ONE_REQUEST) {
      attempt.wroteAgainAt = Math.min(attempt.wroteAgainAt, now);
    }
  }

  private void heardFromPeer(Segment segment) {
    Outbound state = outbound.get(segment.connection());
    CallAttempt attempt = state == null ? null : state.attempt;
    // Only the reset that answers a SYN has the number 0. That SYN may have been stopped unseen.
    if (segment.has(Segment.RST) && segment.has(Segment.ACK) && segment.sequence() == 0) {
      (attempt != null ? attempt : begin(segment.micros(), false))
          .finish(State.REFUSED, segment.micros());
      outbound.remove(segment.connection());
    } else if (state != null && segment.has(Segment.RST)) {
      finish(state, State.ANSWERED, segment.micros());
    } else if (attempt != null && segment.length() > 0) {
      attempt.replyHeld = true;
    }
  }

  private CallAttempt begin(long now, boolean reused) {
    var attempt = new CallAttempt(now, reused);
    attempts.add(attempt);
    writes.add(now);
    return attempt;
  }

  private static void finish(Outbound state, State how, long now) {
    if (state.attempt != null) {
      state.attempt.finish(how, now);
      state.attempt = null;
    }
  }

  private void served(Segment segment) {
    long now = segment.micros();
    if (segment.has(Segment.SYN)) {
      inbound.remove(segment.connection());
      return;
    }
    Inbound state = inbound.computeIfAbsent(segment.connection(), _ -> new Inbound());
    if (!segment.outgoing() && isNew(segment, state.received)) {
      state.received = segment.end();
      if (state.request == null || state.request.finished()) {
        state.request = new ServedRequest(now);
        requests.add(state.request);
      }
    }
    ServedRequest request = state.request;
    if (request == null) {
      return;
    }
    // An answer can come in parts, and the first may be only a TLS ticket or early headers.
    if (segment.outgoing() && isNew(segment, state.sent)) {
      state.sent = segment.end();
      request.end = now;
      request.failed |= segment.serverError();
    }
    if (request.finished() || !segment.has(Segment.FIN | Segment.RST)) {
      return;
    }
    if (segment.outgoing()) {
      request.failed = !request.abandoned();
    } else if (now - request.start > HALF_CLOSE) {
      request.abandonedAt = Math.min(request.abandonedAt, now);
    }
    if (segment.outgoing() || segment.has(Segment.RST)) {
      request.end = now;
    }
  }

  private static boolean isNew(Segment segment, @Nullable Integer soFar) {
    return segment.length() > 0 && (soFar == null || segment.end() - soFar > 0);
  }

  private static int later(@Nullable Integer one, int other) {
    return one == null || other - one > 0 ? other : one;
  }
}
