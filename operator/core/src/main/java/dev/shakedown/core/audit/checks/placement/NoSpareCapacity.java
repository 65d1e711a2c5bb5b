package dev.shakedown.core.audit.checks.placement;

import static dev.shakedown.api.audit.Severity.Low;
import static dev.shakedown.api.audit.Severity.Medium;
import static dev.shakedown.core.text.Wording.count;
import static dev.shakedown.core.text.Wording.listed;
import static java.util.Comparator.comparing;

import dev.shakedown.api.audit.WhatIf;
import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.checks.Rule;
import dev.shakedown.core.audit.model.FailureDomain;
import dev.shakedown.core.audit.model.NamespaceView;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.kube.model.Namespace;
import dev.shakedown.core.kube.model.Pod;
import dev.shakedown.core.kube.model.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The pods of a lost node or zone do not fit on the rest. */
public final class NoSpareCapacity implements Rule {
  private record Shortage(FailureDomain outage, Set<Workload> workloads, List<Pod> pods) {}

  @Override
  public Check check() {
    return new Check(
        "placement/no-spare-capacity",
        "The pods of a lost node or zone do not fit on the rest",
        "By their requests, pods that losing one node or zone displaces have no room on the other"
            + " nodes. One finding covers a namespace, and names the worst loss. Where nodes may"
            + " be added on demand it is a Question. Needs live state.",
        "DaemonSets, Jobs, and room held by pods of negative priority, which give way.",
        "Add capacity, or lower requests that are larger than the pods need.");
  }

  @Override
  public Stream<DraftFinding> inspect(NamespaceView namespace) {
    var nodes = namespace.cluster().nodes();
    if (!nodes.areSeen()) {
      return Stream.empty();
    }
    var shortages = new HashMap<FailureDomain, Shortage>();
    for (var workload : namespace.workloads()) {
      FailureDomain.hitting(workload)
          .forEach(
              (outage, lost) -> {
                var crowdedOut = nodes.crowdedOut(outage);
                for (var pod : lost) {
                  if (!crowdedOut.isEmpty() && crowdedOut.contains(pod)) {
                    var shortage =
                        shortages.computeIfAbsent(
                            outage,
                            _ -> new Shortage(outage, new LinkedHashSet<>(), new ArrayList<>()));
                    shortage.workloads.add(workload);
                    shortage.pods.add(pod);
                  }
                }
              });
    }
    return shortages.values().stream()
        .min(
            comparing((Shortage shortage) -> shortage.outage.domain())
                .thenComparing(shortage -> -shortage.pods.size())
                .thenComparing(shortage -> shortage.outage.name()))
        .map(worst -> draft(namespace, worst))
        .stream();
  }

  private static DraftFinding draft(NamespaceView namespace, Shortage worst) {
    var workloads = List.copyOf(worst.workloads);
    var draft =
        namespace.cluster().nodes().mayGrow()
            ? DraftFinding.question(Low)
            : worst.outage.domain() == WhatIf.Domain.Node
                ? DraftFinding.defect(Medium)
                : DraftFinding.improvement(Medium);
    if (workloads.size() == 1) {
      draft.on(
          workloads.getFirst(), workloads.getFirst().field("containers[0].resources.requests"));
    } else {
      draft.on(Namespace.of(namespace.name(), Map.of()), "metadata").about(workloads);
    }
    return draft
        .evidence(
            "Without %s there is no room for %s of %s, with requests of %s in all."
                .formatted(
                    worst.outage,
                    count(worst.pods.size(), "pod"),
                    listed(workloads),
                    worst.pods.stream()
                        .map(pod -> pod.spec().requests())
                        .reduce(Resources.NONE, Resources::plus)))
        .scenario(
            "That %s fails or is drained."
                .formatted(worst.outage.domain().name().toLowerCase(Locale.ROOT)))
        .impact("Those pods stay pending until capacity is added.");
  }
}
