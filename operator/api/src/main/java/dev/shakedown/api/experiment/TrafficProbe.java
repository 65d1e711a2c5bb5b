package dev.shakedown.api.experiment;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Durations;
import io.fabric8.kubernetes.api.model.IntOrString;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the probes that send traffic to a Service have in common. */
public sealed interface TrafficProbe permits HttpProbe, TcpProbe, GrpcProbe {
  int DEFAULT_RATE = 20;
  int MAX_RATE = 100_000;
  String DEFAULT_TIMEOUT = "2s";

  String SERVICE =
      "A Service in the experiment's namespace that selects pods. A headless one is probed through"
          + " its ready pods in turn.";
  String FAMILY = "The IP family to connect over. The default is the Service's first.";
  String PORT =
      "The number or name of the Service's port. It may be left out when there is only one.";
  String PORT_RULE = "type(self) == int ? self >= 1 && self <= 65535 : size(self) <= 63";
  String PORT_MESSAGE = "must be a port number from 1 to 65535, or a port name";
  String RATE = "Requests a second. The rate is kept when the Service slows down.";
  String TIMEOUT = "A request that takes longer is lost.";
  String TIMEOUT_RULE = Durations.POSITIVE_RULE + " && duration(self) <= duration('2m')";
  String TIMEOUT_MESSAGE = Durations.MESSAGE + ", from 1ms to 2m";

  String service();

  @Nullable IntOrString port();

  @Nullable Integer rate();

  @Nullable String timeout();

  default @Nullable Family family() {
    return null;
  }

  /** The rates that replace {@link #rate} during the fault. */
  default List<Integer> steps() {
    return List.of();
  }

  default int steadyRate() {
    return requireNonNullElse(rate(), DEFAULT_RATE);
  }

  default Duration requestLimit() {
    return Durations.parse(timeout(), DEFAULT_TIMEOUT);
  }
}
