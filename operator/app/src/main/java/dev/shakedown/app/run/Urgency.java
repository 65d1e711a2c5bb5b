package dev.shakedown.app.run;

/** How soon an experiment needs its step, the soonest first. */
public enum Urgency {
  /** Its run is in progress, so the step may be an abort. */
  RUNNING,
  /** A run may be about to start, or someone has changed it. */
  DUE,
  /** Only its message, or its place far back in a queue, can have changed. */
  IDLE
}
