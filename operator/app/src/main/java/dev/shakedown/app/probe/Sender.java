package dev.shakedown.app.probe;

import dev.shakedown.core.probe.traffic.Endpoint;

/** Speaks one protocol for a {@link TrafficProber}. */
interface Sender extends AutoCloseable {

  /** How much of an answer is searched for {@code expect.bodyContains}. */
  int SEARCHED_BYTES = 1 << 20;

  /** Starts a request on the probe's event loop, and tells the attempt how it ends. */
  void send(Attempt attempt, Endpoint.Destination to);

  @Override
  void close();
}
