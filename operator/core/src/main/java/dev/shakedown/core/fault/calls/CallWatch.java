package dev.shakedown.core.fault.calls;

import java.time.Duration;

/** What the injector that watches a victim's calls, and those who read its results, agree on. */
public final class CallWatch {
  /** A caller that waits this long for a reply is taken to have no timeout. */
  public static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  /** The proof's counter of the packets that brought requests, other than the kubelet's. */
  public static final String REQUEST_PACKETS = "requestPackets";

  private CallWatch() {}
}
