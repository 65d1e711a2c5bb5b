package dev.shakedown.core.fault.calls;

/** One try at a call: a new connection, or a request on an open one. Times are in microseconds. */
final class CallAttempt {
  /** How it stands. */
  enum State {
    WAITING,
    /** The reply got through, or the peer hung up. */
    ANSWERED,
    /** The victim closed the connection while the reply was held. */
    GIVEN_UP,
    REFUSED
  }

  final boolean reused;
  long start;
  long end;
  State state = State.WAITING;
  boolean written;
  boolean replyHeld;

  /** The victim's first write that was no part of the request, as on a shared connection. */
  long wroteAgainAt = Long.MAX_VALUE;

  CallAttempt(long start, boolean reused) {
    this.start = start;
    this.reused = reused;
  }

  void finish(State how, long micros) {
    state = how;
    end = micros;
  }

  long until(long now) {
    return state == State.WAITING ? now : end;
  }

  long length(long now) {
    return until(now) - start;
  }

  boolean failed() {
    return state == State.GIVEN_UP || state == State.REFUSED;
  }
}
