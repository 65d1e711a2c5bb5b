package dev.shakedown.app.audit;

import dev.shakedown.app.controller.WakeUps;
import dev.shakedown.core.audit.AuditMemory;
import dev.shakedown.core.audit.model.Inventory;
import dev.shakedown.watch.InventoryWatch;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Watches the cluster for as long as any audit exists, and wakes the audits that a change concerns.
 */
final class ClusterChanges {
  private static final Logger LOG = Logger.getLogger(ClusterChanges.class);

  /** One apply changes several objects, and they should be judged together. */
  private static final Duration SETTLE = Duration.ofMillis(50);

  /** Another namespace matters only through the room it takes and the Services it offers. */
  private static final Duration ELSEWHERE = Duration.ofSeconds(30);

  /** Such changes never stop in a large cluster, so they get one part in so many of a core. */
  private static final int ELSEWHERE_SHARE = 200;

  /** How much an audit may work after a quiet time, before it has to rest. */
  private static final Duration HEAD_START = Duration.ofSeconds(3);

  private static final class Subscription {
    boolean everyNamespace;
    long restsUntil = System.nanoTime() - HEAD_START.toNanos();
    long workedNanos;
    final AuditMemory memory = new AuditMemory();
  }

  private final KubernetesClient client;
  private final @Nullable String confinedTo;
  private final Map<ResourceID, Subscription> audits = new HashMap<>();
  private final WakeUps<?> wakeUps;
  private @Nullable InventoryWatch watch;

  ClusterChanges(KubernetesClient client, @Nullable String confinedTo, WakeUps<?> wakeUps) {
    this.wakeUps = wakeUps;
    this.client = client;
    this.confinedTo = confinedTo;
  }

  /**
   * Subscribes an audit, and gives what is known now. If that is nothing yet, the audit is woken
   * later.
   */
  Optional<Inventory> observe(ResourceID audit, boolean everyNamespace) {
    InventoryWatch current;
    synchronized (this) {
      audits.computeIfAbsent(audit, _ -> new Subscription()).everyNamespace = everyNamespace;
      if (watch == null) {
        watch = InventoryWatch.start(client, confinedTo, this::changed, LOG::warn);
      }
      current = watch;
    }
    return current.inventory();
  }

  synchronized AuditMemory memoryOf(ResourceID audit) {
    var subscription = audits.get(audit);
    return subscription == null ? new AuditMemory() : subscription.memory;
  }

  /**
   * Makes an audit rest for as long as it works, over time, so that a restless cluster cannot take
   * a whole core.
   */
  synchronized void rest(ResourceID audit, long workedNanos) {
    var subscription = audits.get(audit);
    if (subscription != null) {
      long rested = System.nanoTime() - workedNanos - HEAD_START.toNanos();
      subscription.restsUntil =
          rested + Math.max(0, subscription.restsUntil - rested) + 2 * workedNanos;
      subscription.workedNanos = workedNanos;
    }
  }

  synchronized void forget(ResourceID audit) {
    audits.remove(audit);
    if (audits.isEmpty() && watch != null) {
      watch.close();
      watch = null;
    }
  }

  /** Wakes the audits that read the experiments of a namespace, or all for an empty name. */
  void resultsChanged(String namespace) {
    changed(namespace, false);
  }

  private void changed(String namespace) {
    changed(namespace, true);
  }

  private synchronized void changed(String namespace, boolean mattersElsewhere) {
    long now = System.nanoTime();
    audits.forEach(
        (audit, subscription) -> {
          boolean inScope =
              namespace.isEmpty()
                  || subscription.everyNamespace
                  || audit.getNamespace().equals(Optional.of(namespace));
          if (!inScope && !mattersElsewhere) {
            return;
          }
          long delay =
              inScope
                  ? Math.max(SETTLE.toNanos(), subscription.restsUntil - now)
                  : Math.max(
                      ELSEWHERE.toNanos(),
                      subscription.workedNanos * audits.size() * ELSEWHERE_SHARE);
          wakeUps.wakeAfter(audit, Duration.ofNanos(delay));
        });
  }
}
