package dev.shakedown.core.audit.model;

import dev.shakedown.core.kube.model.Node;
import dev.shakedown.core.kube.model.NodeFilter;
import dev.shakedown.core.kube.model.PodSpec;
import dev.shakedown.core.kube.model.Resources;
import java.util.HashMap;
import java.util.Map;

/** The room on the nodes that an outage spares, as displaced pods use it up. */
final class SpareCapacity {
  private record Need(NodeFilter filter, Resources requests) {}

  private final ClusterNodes nodes;
  private final FailureDomain outage;
  private final Map<String, Resources> left = new HashMap<>();

  /** Room only shrinks, so a need that no node met is not tried on them all again. */
  private final Map<Need, Boolean> unmet = new HashMap<>();

  private int lastUsed;

  SpareCapacity(ClusterNodes nodes, FailureDomain outage) {
    this.nodes = nodes;
    this.outage = outage;
  }

  boolean hasRoom(Node node, Resources requests) {
    return outage.spares(node) && requests.fitsIn(left(node));
  }

  void take(Node node, Resources requests) {
    left.put(node.name(), left(node).minus(requests));
  }

  /** Places a pod. True if it has nodes that it may use, and all are too full. */
  boolean isCrowdedOut(PodSpec spec) {
    var need = new Need(spec.nodeFilter(), spec.requests());
    var known = unmet.isEmpty() ? null : unmet.get(need);
    if (known != null) {
      return known;
    }
    var candidates = nodes.eligible(spec.nodeFilter());
    for (int i = 0; i < candidates.size(); i++) {
      int next = (lastUsed + i) % candidates.size();
      if (hasRoom(candidates.get(next), spec.requests())) {
        take(candidates.get(next), spec.requests());
        lastUsed = next;
        return false;
      }
    }
    boolean crowdedOut = candidates.stream().anyMatch(outage::spares);
    unmet.put(need, crowdedOut);
    return crowdedOut;
  }

  private Resources left(Node node) {
    var amount = left.get(node.name());
    return amount == null ? nodes.free(node) : amount;
  }
}
