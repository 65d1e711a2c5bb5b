package dev.shakedown.core.fault.injection;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.shakedown.core.fault.traffic.Flow;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an injector does to a victim's traffic, or to its processes. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
public sealed interface Effect {
  /** Holds each packet for the delay, give or take up to the jitter. */
  record Delay(long delayMicros, long jitterMicros) implements Effect {}

  /** Holds only the data that answers the victim's TCP calls. */
  record DelayReplies(Delay delay) implements Effect {}

  /** Another effect, under which the victim's calls to the filter's peers are timed. */
  record Measured(Effect effect) implements Effect {}

  /** Harms nothing: notes the addresses and ports that the victim dials. */
  record RecordCalls() implements Effect {}

  /** Loses this share of the packets, with no word to either end. */
  record Drop(double percent) implements Effect {}

  /** Lets no more than this pass in each direction, counted in whole IP packets. */
  record LimitRate(long bitsPerSecond) implements Effect {
    /** The tallies whose quotient is the rate that was let through while packets had to wait. */
    public static final String BUSY_BYTES = "busyBytes";

    public static final String BUSY_MICROS = "busyMicros";

    /** The tally of packets that found the queue full. */
    public static final String DROPPED = "packetsDropped";
  }

  /**
   * Loses each packet that would be over this many bytes on the wire, with no word to either end.
   */
  record DropLarge(int size) implements Effect {}

  /** Sends SIGKILL to every process of a container, once. */
  record KillContainer(@Nullable String container) implements Effect, ProcessEffect {}

  /** Keeps every process of a container stopped for this share of each 100 ms. */
  record StopContainer(@Nullable String container, int percent) implements Effect, ProcessEffect {}

  /** Answers TCP with a reset and UDP with "port unreachable". */
  record Reset() implements Effect {}

  /**
   * Alters the cleartext HTTP requests that arrive on a port, or that the victim sends.
   *
   * @param method only requests with this method, or all when null
   * @param percents the share of the matching requests that gets each alteration
   * @param status the answer of {@link Alteration#RESPOND}, or 0 to answer only gRPC calls
   * @param grpcStatus its answer to a gRPC call, or 0 to answer that with {@code status} too
   * @param outgoing the requests are those to the filter's outbound flows, whatever {@code port} is
   * @param reconnect whether to reset the connections from before the fault
   */
  record AlterRequests(
      int port,
      @Nullable String method,
      String pathPrefix,
      Map<Alteration, Integer> percents,
      int status,
      int grpcStatus,
      long delayMicros,
      boolean outgoing,
      boolean reconnect)
      implements Effect {
    /** The tallies of connections: those that passed unread, and the old ones that were reset. */
    public static final String TLS = "tlsConnections";

    public static final String NOT_HTTP = "otherProtocolConnections";
    public static final String RECONNECTED = "connectionsReset";

    /** For new connections to the victim, with no delay. */
    public AlterRequests(
        int port,
        @Nullable String method,
        String pathPrefix,
        Map<Alteration, Integer> percents,
        int status) {
      this(port, method, pathPrefix, percents, status, 0, 0, false, false);
    }

    public boolean onlyDelays() {
      return percents.values().stream().allMatch(percent -> percent == 0);
    }
  }

  /** What can happen to one request. */
  enum Alteration {
    DROP,
    DROP_RESPONSE,
    DUPLICATE,
    REORDER,
    RESPOND,
    TRUNCATE
  }

  /** Opens connections to a port of the victim, and says nothing on them. */
  record HoldConnections(int port, int connections) implements Effect {}

  /**
   * Harms nothing: tries connections from the victim, to show whether a policy cuts it off.
   *
   * @param pastSidecar the victim has a mesh proxy, which would accept every connection itself
   */
  record TryConnections(List<Flow> destinations, boolean pastSidecar) implements Effect {}
}
