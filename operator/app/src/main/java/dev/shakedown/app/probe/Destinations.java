package dev.shakedown.app.probe;

import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.probe.traffic.Endpoint;
import dev.shakedown.core.probe.traffic.TrafficPlan;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes an endpoint's addresses in turn, and follows them as pods come and go. */
final class Destinations {
  private static final Duration REFRESH = Duration.ofMillis(10);

  private final Endpoint endpoint;
  private final Supplier<NamespaceContents> view;
  private NamespaceContents seen;
  private List<Endpoint.Destination> current;
  private Instant nextLook = Instant.MIN;

  Destinations(TrafficPlan plan, Supplier<NamespaceContents> view) {
    this.endpoint = plan.endpoint();
    this.view = view;
    this.seen = plan.site().view();
    this.current = endpoint.destinations(seen);
  }

  /** Absent while there is none. */
  Endpoint.@Nullable Destination pick(long sequence, Instant now) {
    if (endpoint.headless() && now.isAfter(nextLook)) {
      nextLook = now.plus(REFRESH);
      NamespaceContents latest = view.get();
      // Pods that cannot be listed are not gone.
      if (latest.unreadable() == null && !latest.equals(seen)) {
        seen = latest;
        current = endpoint.destinations(latest);
      }
    }
    return current.isEmpty() ? null : current.get((int) (sequence % current.size()));
  }
}
