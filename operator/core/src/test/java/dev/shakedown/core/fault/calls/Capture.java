package dev.shakedown.core.fault.calls;

import static dev.shakedown.core.fault.calls.Segment.ACK;
import static dev.shakedown.core.fault.calls.Segment.FIN;
import static dev.shakedown.core.fault.calls.Segment.RST;
import static dev.shakedown.core.fault.calls.Segment.SYN;

import dev.shakedown.api.experiment.CallTiming;
import dev.shakedown.core.fault.traffic.Cidr;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The packets of a made-up victim. Times are in milliseconds since the fault began. */
final class Capture {
  private static final Cidr PEER = Cidr.parse("10.0.0.2");
  private static final Cidr CLIENT = Cidr.parse("10.0.0.3");
  private static final int OWN_PORT = 8080;
  private static final int SIZE = 100;

  /** Every message crosses the point at which sequence numbers wrap. */
  private static final int FIRST = Integer.MAX_VALUE - SIZE / 2;

  private static final int NEXT = Integer.MIN_VALUE + SIZE / 2 - 1;

  private final List<Segment> segments = new ArrayList<>();
  private int nextPort = 30_000;

  void served(double from, double until, boolean failed) {
    Segment.Connection client = request(from);
    segments.add(new Segment(micros(until), true, client, ACK, FIRST, NEXT, SIZE, failed));
  }

  /** The sender hangs up, and the victim closes its side at {@code until}. */
  void abandoned(double from, double hangUp, double until) {
    Segment.Connection client = request(from);
    add(hangUp, false, client, FIN | ACK, NEXT, FIRST, 0);
    add(until, true, client, FIN | ACK, FIRST, NEXT + 1, 0);
  }

  /** A call whose reply is held. The peer sends that again, since nothing acknowledges it. */
  Segment.Connection held(double at, boolean pooled) {
    Segment.Connection call = newCall();
    if (!pooled) {
      add(at, true, call, SYN, FIRST - 1, 0, 0);
      add(at + 0.1, false, call, SYN | ACK, FIRST - 1, FIRST, 0);
    }
    add(at + 0.2, true, call, ACK, FIRST, FIRST, SIZE);
    add(at + 2, false, call, ACK, FIRST, NEXT, SIZE);
    add(at + 202, false, call, ACK, FIRST, NEXT, SIZE);
    return call;
  }

  void givenUp(double at, double until, boolean pooled) {
    add(until, true, held(at, pooled), FIN | ACK, NEXT, FIRST, 0);
  }

  void answered(double at, double until) {
    add(until, true, held(at, true), ACK, NEXT, NEXT, 0);
  }

  /** The victim writes on a connection: its first request again for 0, or else a later one. */
  void wrote(double at, Segment.Connection call, int request) {
    add(at, true, call, ACK, FIRST + request * SIZE, FIRST, SIZE);
  }

  void refused(double at) {
    add(at, false, newCall(), RST | ACK, 0, FIRST, 0);
  }

  CallTiming timing(double now, Duration held) {
    var log = new CallLog(0, it -> it.remote().equals(PEER), it -> it.localPort() == OWN_PORT);
    segments.stream()
        .filter(it -> it.micros() <= micros(now))
        .sorted(Comparator.comparingLong(Segment::micros))
        .forEach(log::add);
    return log.timing(micros(now), held);
  }

  /** The figures at the first of the injector's reports that would end the run. */
  CallTiming onceComplete(Duration held) {
    for (int now = 250; ; now += 250) {
      CallTiming timing = timing(now, held);
      if (timing.complete() || now >= 20_000) {
        return timing;
      }
    }
  }

  private Segment.Connection request(double at) {
    var client = new Segment.Connection(OWN_PORT, CLIENT, nextPort++);
    add(at, false, client, ACK, FIRST, FIRST, SIZE);
    return client;
  }

  private Segment.Connection newCall() {
    return new Segment.Connection(nextPort++, PEER, 5432);
  }

  private void add(
      double at, boolean out, Segment.Connection on, int flags, int sequence, int ack, int length) {
    segments.add(new Segment(micros(at), out, on, flags, sequence, ack, length, false));
  }

  private static long micros(double millis) {
    return Math.round(millis * 1000);
  }
}
