package dev.shakedown.core.audit.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.shakedown.api.audit.WhatIf;
import dev.shakedown.core.kube.model.Node;
import dev.shakedown.core.kube.model.Pod;
import dev.shakedown.core.kube.model.SpreadConstraint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * Places one workload's pods one by one, under the scheduler's hard rules: node selectors and
 * affinity, taints, anti-affinity to its own pods, topology spread and host ports.
 *
 * <p>Each call places pods on top of those before it, so one instance answers one question.
 *
 * <p>Rules that involve other workloads' pods or volumes are left out. They could only take room
 * away, so "no room" can be trusted, and "room" is the best case.
 */
public final class Placement {
  /** More pods than this meet no limit that these have not met. */
  private static final int MOST_PODS = 5000;

  private final Workload workload;
  private final ClusterNodes nodes;
  private final List<Node> candidates;
  private final List<String> hardKeys;
  private final List<String> exclusiveKeys = new ArrayList<>();
  private final List<SpreadConstraint> spreads = new ArrayList<>();
  private final Map<String, Map<String, Integer>> podsByDomain = new HashMap<>();
  private int lastUsed;

  /** Starts with none of its pods anywhere. */
  public Placement(Workload workload) {
    this.workload = workload;
    var spec = workload.spec();
    nodes = workload.cluster().nodes();
    candidates = nodes.eligible(spec.nodeFilter());
    hardKeys =
        spec.spreads().stream()
            .filter(SpreadConstraint::hard)
            .map(SpreadConstraint::key)
            .distinct()
            .toList();
    for (var term : spec.antiAffinities()) {
      if (term.hard() && term.selector().matches(workload.podLabels())) {
        exclusiveKeys.add(term.key());
      }
    }
    if (!spec.hostPorts().isEmpty()) {
      exclusiveKeys.add(Node.NAME_FIELD);
    }
    for (var spread : spec.spreads()) {
      if (spread.hard()
          && spread.counts(workload.podLabels())
          && workload.namespace().matching(requireNonNull(spread.selector())).size() == 1) {
        spreads.add(spread);
      }
    }
    exclusiveKeys.forEach(key -> podsByDomain.put(key, new HashMap<>()));
    spreads.forEach(spread -> podsByDomain.put(spread.key(), new HashMap<>()));
  }

  /** Whether the rules can be judged: it has a template, and some node would take its first pod. */
  public static boolean isKnowable(Workload workload) {
    return workload.shape() == Workload.Shape.REPLICATED
        && workload.hasTemplate()
        && !workload.cluster().nodes().eligible(workload.spec().nodeFilter()).isEmpty();
  }

  /** How many of so many pods get a node, whatever their size. */
  public int place(int pods) {
    if (podsByDomain.isEmpty() && hardKeys.isEmpty()) {
      return candidates.isEmpty() ? 0 : pods;
    }
    for (int placed = 0; placed < Math.min(pods, MOST_PODS); placed++) {
      if (next(candidates, spread -> domains(spread).size(), _ -> true).isEmpty()) {
        return placed;
      }
    }
    return pods;
  }

  /** Whether a rollout needs one pod more than the replicas placed so far, and it gets no node. */
  public boolean failsToPlaceSurge() {
    if (!workload.surgesFirst()) {
      return false;
    }
    spreads.removeIf(SpreadConstraint::perRevision);
    workload.spec().antiAffinities().stream()
        .filter(term -> term.hard() && term.perRevision())
        .forEach(term -> exclusiveKeys.remove(term.key()));
    return place(1) == 0;
  }

  /**
   * Places the pods that an outage takes, with the free room to themselves. Returns how many find
   * no node.
   */
  public int placeAgainAfter(FailureDomain outage, List<Pod> lost) {
    if (!podsByDomain.isEmpty()) {
      workload
          .scheduledPods()
          .forEach(
              pod ->
                  nodes
                      .named(pod.node())
                      .filter(node -> !nodes.lostIn(outage).contains(node))
                      .ifPresent(this::record));
    }
    var packing = new SpareCapacity(nodes, outage);
    var requests = lost.getFirst().spec().requests();
    var left =
        outage.domain() == WhatIf.Domain.Zone
            ? nodes.eligibleOutside(workload.spec().nodeFilter(), outage.name())
            : candidates;
    for (int placed = 0; placed < lost.size(); placed++) {
      var node =
          next(
              left,
              spread -> domainsAfter(outage, spread),
              candidate -> packing.hasRoom(candidate, requests));
      if (node.isEmpty()) {
        return lost.size() - placed;
      }
      packing.take(node.get(), requests);
    }
    return 0;
  }

  /** A lost node is tainted, not gone: it counts as an empty domain unless taints are honoured. */
  private int domainsAfter(FailureDomain outage, SpreadConstraint spread) {
    var domains = domains(spread);
    if (!spread.honoursTaints()) {
      return domains.size();
    }
    var filter = workload.spec().nodeFilter();
    var lost =
        nodes.lostIn(outage).stream()
            .filter(
                node ->
                    node.available()
                        && filter.tolerates(node)
                        && (!spread.honoursAffinity() || filter.selects(node))
                        && hasHardKeys(node))
            .collect(groupingBy(node -> requireNonNull(node.label(spread.key())), counting()));
    return domains.size()
        - (int)
            lost.entrySet().stream()
                .filter(e -> e.getValue() >= domains.getOrDefault(e.getKey(), 0))
                .count();
  }

  private Optional<Node> next(
      List<Node> among, ToIntFunction<SpreadConstraint> domainCount, Predicate<Node> hasRoom) {
    var ceilings = new int[spreads.size()];
    Arrays.setAll(ceilings, i -> ceiling(spreads.get(i), domainCount.applyAsInt(spreads.get(i))));
    for (int i = 1; i <= among.size(); i++) {
      int index = (lastUsed + i) % among.size();
      var node = among.get(index);
      if (admits(node, ceilings) && hasRoom.test(node)) {
        record(node);
        lastUsed = index;
        return Optional.of(node);
      }
    }
    return Optional.empty();
  }

  /** The most pods that one domain may hold: the emptiest domain's, plus the skew. */
  private int ceiling(SpreadConstraint spread, int domains) {
    var counts = requireNonNull(podsByDomain.get(spread.key()));
    boolean anyEmpty = counts.size() < domains || domains < spread.minDomains() || counts.isEmpty();
    return spread.maxSkew() + (anyEmpty ? 0 : Collections.min(counts.values()));
  }

  private boolean admits(Node node, int[] ceilings) {
    for (int i = 0; i < ceilings.length; i++) {
      if (podsBeside(node, spreads.get(i).key()) >= ceilings[i]) {
        return false;
      }
    }
    for (var key : exclusiveKeys) {
      if (podsBeside(node, key) > 0) {
        return false;
      }
    }
    return hasHardKeys(node);
  }

  private boolean hasHardKeys(Node node) {
    return hardKeys.isEmpty() || hardKeys.stream().allMatch(key -> node.label(key) != null);
  }

  private int podsBeside(Node node, String key) {
    return requireNonNull(podsByDomain.get(key)).getOrDefault(node.label(key), 0);
  }

  private void record(Node node) {
    podsByDomain.forEach(
        (key, counts) -> {
          var domain = node.label(key);
          if (domain != null) {
            counts.merge(domain, 1, Integer::sum);
          }
        });
  }

  private Map<String, Integer> domains(SpreadConstraint spread) {
    return nodes.domains(workload.spec().nodeFilter(), hardKeys, spread);
  }
}
