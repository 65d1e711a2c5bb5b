package dev.shakedown.core.campaign.dependency;

import dev.shakedown.api.audit.Verify;
import java.util.Locale;

/** The runs that measure one call, in their order. */
enum EdgeStage {
  /** Replies are held back, to see the timeout, the attempts, and whether the probes wait. */
  SLOW(Verify.Fault.latency, 10),
  /**
   * Replies come just within what the slow run suggests, to confirm the delay that is tolerated.
   */
  MARGIN(Verify.Fault.latency, 8),
  /**
   * Replies are held back at the probes' full rate, to see whether waiting calls clog the caller.
   */
  LOAD(Verify.Fault.latency, 10),
  /** Nothing answers, not even a handshake. The kubelet's checks are sent too. */
  DOWN(Verify.Fault.partition, 8),
  /** The kubelet's checks under resets, where a partition is not allowed. */
  HEALTH(Verify.Fault.connectionReset, 7),
  /** Connections are reset and refused, to see the need. */
  RESET(Verify.Fault.connectionReset, 7),
  /** A pod that did not dial again under the resets is watched, to see whether it ever does. */
  RECONNECT(Verify.Fault.connectionReset, 15);

  final Verify.Fault fault;

  /** With the start of the injector and the recovery. */
  final int usualSeconds;

  EdgeStage(Verify.Fault fault, int usualSeconds) {
    this.fault = fault;
    this.usualSeconds = usualSeconds;
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
