package dev.shakedown.core.audit.model;

import dev.shakedown.api.audit.WhatIf;
import dev.shakedown.core.kube.model.Node;
import dev.shakedown.core.kube.model.Pod;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The loss of one node, or of every node in one zone. */
public record FailureDomain(WhatIf.Domain domain, String name) {
  /** The outages that would take any of a workload's pods, with the pods that each takes. */
  public static Map<FailureDomain, List<Pod>> hitting(Workload workload) {
    if (workload.outages == null) {
      workload.outages = find(workload);
    }
    return workload.outages;
  }

  private static Map<FailureDomain, List<Pod>> find(Workload workload) {
    var nodes = workload.cluster().nodes();
    boolean zoned = nodes.by(Node.ZONE).size() > 1;
    var hit = new LinkedHashMap<FailureDomain, List<Pod>>();
    for (var pod : workload.scheduledPods()) {
      hit.computeIfAbsent(new FailureDomain(WhatIf.Domain.Node, pod.node()), _ -> new ArrayList<>())
          .add(pod);
      if (zoned) {
        nodes
            .zoneOf(pod.node())
            .ifPresent(
                zone ->
                    hit.computeIfAbsent(
                            new FailureDomain(WhatIf.Domain.Zone, zone), _ -> new ArrayList<>())
                        .add(pod));
      }
    }
    return hit;
  }

  boolean spares(Node node) {
    return node.available()
        && !name.equals(domain == WhatIf.Domain.Node ? node.name() : node.label(Node.ZONE));
  }

  @Override
  public String toString() {
    return (domain == WhatIf.Domain.Node ? "node " : "zone ") + name;
  }
}
