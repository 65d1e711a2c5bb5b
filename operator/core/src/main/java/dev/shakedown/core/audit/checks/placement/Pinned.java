package dev.shakedown.core.audit.checks.placement;

import static dev.shakedown.api.audit.Severity.High;
import static dev.shakedown.api.audit.Severity.Medium;

import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.checks.Rule;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.kube.model.NodeFilter;
import java.util.Optional;

/** A workload is pinned to one node. */
public final class Pinned implements Rule.OfWorkload {
  @Override
  public Check check() {
    return new Check(
            "placement/pinned",
            "A workload is pinned to one node",
            "The template sets nodeName, or selects a single hostname. Once several replicas run"
                + " there, spread/same-node reports it instead.",
            "DaemonSets, Jobs, a cluster of one node, and one of several workloads behind the"
                + " same Service.",
            "Select a pool of nodes by label instead of one node.")
        .explaining("spread/none");
  }

  @Override
  public Optional<DraftFinding> inspect(Workload workload) {
    var pinned = workload.spec().nodeFilter().pin();
    if (pinned.isEmpty()
        || workload.shape() != Workload.Shape.REPLICATED
        || !workload.hasTemplate()
        || workload.meta().controller() != null
        || workload.cluster().nodes().size() == 1
        || (workload.isServing()
            && workload.trafficServices().stream()
                .allMatch(service -> workload.namespace().selectedBy(service).size() > 1))) {
      return Optional.empty();
    }
    return pinned.map(
        pin ->
            DraftFinding.defect(workload.isServing() && workload.isReplicated() ? High : Medium)
                .on(workload, workload.field(NodeFilter.fieldOf(pin)))
                .evidence(
                    "It has %s and can run only on node %s."
                        .formatted(workload.describeReplicas(), pin.values().getFirst()))
                .scenario("That node fails, or is drained or replaced.")
                .impact("No pod runs until a node of that name is back."));
  }
}
