package dev.shakedown.core.audit.checks.spread;

import static dev.shakedown.api.audit.Severity.Medium;

import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.checks.Rule;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.kube.model.Node;
import java.util.Optional;

/** Every replica runs in one zone. */
public final class SameZone implements Rule.OfWorkload {
  @Override
  public Check check() {
    return new Check(
            "spread/same-zone",
            "Every replica runs in one zone",
            "All pods of a replicated, serving workload are in one zone of a cluster that has"
                + " several. Needs live state.",
            "One replica, a cluster of one zone, and a workload that may run in only one zone.",
            "Spread the pods over zones, then restart the workload: Kubernetes does not move"
                + " running pods.")
        .explaining("spread/none", "placement/quorum");
  }

  @Override
  public Optional<DraftFinding> inspect(Workload workload) {
    var nodes = workload.cluster().nodes();
    var zones = workload.settledNodes().stream().map(nodes::zoneOf).distinct().toList();
    if (!workload.isServing() || zones.size() != 1 || zones.getFirst().isEmpty()) {
      return Optional.empty();
    }
    var zone = zones.getFirst().orElseThrow();
    if (nodes.eligibleOutside(workload.spec().nodeFilter(), zone).stream()
        .allMatch(node -> node.label(Node.ZONE) == null)) {
      return Optional.empty();
    }
    return Optional.of(
        DraftFinding.defect(Medium)
            .on(workload, workload.field("topologySpreadConstraints"))
            .evidence(
                "All %d pods run in zone %s, one of %d."
                    .formatted(workload.settledNodes().size(), zone, nodes.by(Node.ZONE).size()))
            .scenario("Zone %s fails.".formatted(zone))
            .impact("Every pod behind %s is lost at once.".formatted(workload.describeServices())));
  }
}
