package dev.shakedown.core.fault.injection;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.fault.traffic.PacketFilter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One line of the connection that an injector opens to the operator.
 *
 * <p>The injector says {@link Hello} and gets its {@link Assignment}. From then on it sends a
 * {@link Report} several times a second, and the operator sends {@link Apply} with each heartbeat
 * and {@link Withdraw} at the end. A lost connection means the same as {@code Withdraw}.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
public sealed interface Message {
  /** How long a fault lasts after the last heartbeat. */
  Duration LEASE = Duration.ofSeconds(7);

  /** The secret is good for one connection. */
  record Hello(String secret) implements Message {}

  record Assignment(Effect effect, List<Victim> victims, List<Cidr> nodeAddresses)
      implements Message {}

  /**
   * A pod.
   *
   * @param sparedPorts those on which traffic from its node is left alone
   * @param containerId the runtime's, for a {@link ProcessEffect}; empty for any other
   */
  record Victim(String name, List<Cidr> addresses, List<Integer> sparedPorts, String containerId) {}

  /**
   * Starts or renews the fault.
   *
   * @param leaseFrom the clock of the latest report. The lease counts from there, so an order that
   *     was held up on its way cannot prolong a fault, and no two clocks have to agree.
   */
  record Apply(long leaseFrom, PacketFilter filter) implements Message {}

  record Withdraw() implements Message {}

  /**
   * How the fault stands.
   *
   * @param clock milliseconds on the injector's own monotonic clock
   * @param evidence by victim's name
   * @param trouble why the injector gave up, if it did
   */
  record Report(
      long clock, Stage stage, Map<String, InjectorCounts> evidence, @Nullable String trouble)
      implements Message {}

  enum Stage {
    /** Every victim's namespace is pinned, and its rules are in place with no lease. */
    READY,
    ACTIVE,
    /** Nothing of the fault is left. This is the last report. */
    CLEAN
  }
}
