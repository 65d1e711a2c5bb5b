package dev.shakedown.core.fault.calls;

/** One request to the victim, from its first byte to the last of its answer, in microseconds. */
final class ServedRequest {
  static final long NEVER = Long.MAX_VALUE;

  final long start;
  long end = NEVER;

  /** When its sender hung up with no answer yet. */
  long abandonedAt = NEVER;

  boolean failed;

  ServedRequest(long start) {
    this.start = start;
  }

  boolean finished() {
    return end != NEVER;
  }

  boolean abandoned() {
    return abandonedAt != NEVER;
  }

  long until(long now) {
    return Math.min(end, now);
  }

  long length(long now) {
    return until(now) - start;
  }
}
