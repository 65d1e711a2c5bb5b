package dev.shakedown.core.fault.injection;

import dev.shakedown.api.experiment.CallTiming;
import dev.shakedown.core.fault.traffic.Cidr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an injector saw of the calls that one victim makes. */
public record SeenCalls(List<Dialled> dialled, @Nullable CallTiming timing) {
  public static final SeenCalls NONE = new SeenCalls(List.of(), null);

  /** One destination, with its connections or datagrams. */
  public record Dialled(Cidr address, int port, boolean udp, long count) {}
}
