package dev.shakedown.core.audit;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.audit.WhatIf;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.model.FailureDomain;
import dev.shakedown.core.audit.model.NamespaceView;
import dev.shakedown.core.audit.model.Placement;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.kube.model.Budget;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.kube.model.Pod;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.kube.model.Service;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what losing each node and zone does to a workload. */
final class WhatIfs {
  private static final int MOST_PER_DOMAIN = 5;
  private static final Comparator<WhatIf.Loss> WORST_FIRST =
      comparing((WhatIf.Loss loss) -> !loss.doesHarm())
          .thenComparing(WhatIf.Loss::podsLeft)
          .thenComparing(loss -> -requireNonNullElse(loss.podsWithoutRoom(), 0))
          .thenComparing(WhatIf.Loss::name);

  /** For each Service, the outages that take every pod behind it. */
  private final Map<Ref, Set<FailureDomain>> fatalOutages = new HashMap<>();

  static boolean hasOne(Workload workload) {
    return !workload.scheduledPods().isEmpty()
        && workload.shape() != Workload.Shape.BATCH
        && workload.shape() != Workload.Shape.PER_NODE;
  }

  /** The first {@code most} of them, with those that do harm first. */
  List<WhatIf> first(int most, List<Workload> workloads) {
    var harmful = new ArrayList<WhatIf>();
    var harmless = new ArrayList<WhatIf>();
    for (var rest = workloads.iterator(); rest.hasNext() && harmful.size() < most; ) {
      var whatIf = of(rest.next());
      (whatIf.losses().stream().anyMatch(WhatIf.Loss::doesHarm) ? harmful : harmless).add(whatIf);
    }
    return Stream.concat(harmful.stream(), harmless.stream()).limit(most).toList();
  }

  private WhatIf of(Workload workload) {
    int pods = workload.scheduledPods().size();
    var losses = new ArrayList<WhatIf.Loss>();
    FailureDomain.hitting(workload)
        .forEach((outage, lost) -> losses.add(loss(workload, outage, lost, pods - lost.size())));
    losses.sort(WORST_FIRST);
    var kept = new ArrayList<WhatIf.Loss>();
    for (var domain : WhatIf.Domain.values()) {
      var ofDomain =
          losses.stream().filter(loss -> loss.domain() == domain).limit(MOST_PER_DOMAIN).toList();
      ofDomain.stream()
          .filter(loss -> loss.doesHarm() || loss.equals(ofDomain.getFirst()))
          .forEach(kept::add);
    }
    return new WhatIf(DraftFinding.resource(workload.ref()), pods, List.copyOf(kept));
  }

  private WhatIf.Loss loss(Workload workload, FailureDomain outage, List<Pod> lost, int left) {
    var stranded = stranded(workload, outage, lost);
    return new WhatIf.Loss(
        outage.domain(),
        outage.name(),
        left,
        workload.services().stream()
            .filter(service -> fatalOutages(workload.namespace(), service).contains(outage))
            .map(Service::name)
            .limit(MOST_PER_DOMAIN)
            .toList(),
        workload.is(Kind.STATEFUL_SET)
            && workload.replicas() >= 3
            && left <= workload.replicas() / 2,
        stranded,
        blockers(workload, requireNonNullElse(stranded, 0)));
  }

  private static @Nullable Integer stranded(
      Workload workload, FailureDomain outage, List<Pod> lost) {
    var nodes = workload.cluster().nodes();
    if (workload.shape() == Workload.Shape.BARE_POD) {
      return lost.size();
    }
    if (!nodes.areSeen()) {
      return null;
    }
    var crowdedOut = nodes.crowdedOut(outage);
    int together =
        crowdedOut.isEmpty()
            ? 0
            : (int) lost.stream().filter(pod -> crowdedOut.contains(pod)).count();
    return workload.hasTemplate()
        ? Math.max(together, new Placement(workload).placeAgainAfter(outage, lost))
        : together;
  }

  /** A drain also stops once the evicted pods that find no node have used up the budget. */
  private static List<String> blockers(Workload workload, int stranded) {
    var budgets =
        workload.budgets().stream()
            .filter(b -> workload.namespace().podsUnder(b).isPresent())
            .toList();
    return budgets.stream()
        .filter(
            budget -> budgets.size() > 1 || allowedNow(workload, budget) < Math.max(1, stranded))
        .map(Budget::name)
        .limit(MOST_PER_DOMAIN)
        .toList();
  }

  /** At today's scale, which an autoscaler may have raised above the minimum. */
  private static int allowedNow(Workload workload, Budget budget) {
    int atMinimum = workload.namespace().podsUnder(budget).orElseThrow();
    return budget.disruptionsAllowed(
        atMinimum - workload.replicas() + workload.declaredReplicas().orElse(workload.replicas()));
  }

  private Set<FailureDomain> fatalOutages(NamespaceView namespace, Service service) {
    return fatalOutages.computeIfAbsent(
        service.ref(),
        _ -> {
          var selector = requireNonNull(service.selector());
          var nodes =
              namespace.selectedBy(service).stream()
                  .flatMap(workload -> workload.scheduledPods().stream())
                  .filter(pod -> selector.matches(pod.meta().labels()))
                  .map(Pod::node)
                  .distinct()
                  .toList();
          var zones = nodes.stream().map(namespace.cluster().nodes()::zoneOf).distinct().toList();
          var outages = new HashSet<FailureDomain>();
          if (nodes.size() == 1) {
            outages.add(new FailureDomain(WhatIf.Domain.Node, nodes.getFirst()));
          }
          if (zones.size() == 1) {
            zones
                .getFirst()
                .ifPresent(zone -> outages.add(new FailureDomain(WhatIf.Domain.Zone, zone)));
          }
          return outages;
        });
  }
}
