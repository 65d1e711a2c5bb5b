package dev.shakedown.core.audit.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.shakedown.api.audit.WhatIf;
import dev.shakedown.core.kube.model.Node;
import dev.shakedown.core.kube.model.NodeFilter;
import dev.shakedown.core.kube.model.Pod;
import dev.shakedown.core.kube.model.Resources;
import dev.shakedown.core.kube.model.SpreadConstraint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The cluster's nodes, what is free on each, and who may run there. */
public final class ClusterNodes {
  private record Domains(
      NodeFilter filter,
      List<String> hardKeys,
      String key,
      boolean honoursAffinity,
      boolean honoursTaints) {}

  private record Outside(NodeFilter filter, String zone) {}

  private final List<Node> all;
  private final Map<String, Node> byName = new HashMap<>();
  private final Inventory inventory;
  private final Runnable countLookup;
  private final Map<NodeFilter, List<Node>> eligible = new HashMap<>();
  private final IdentityHashMap<NodeFilter, List<Node>> eligibleByIdentity =
      new IdentityHashMap<>();
  private final Map<Outside, List<Node>> outside = new HashMap<>();
  private final Map<Domains, Map<String, Integer>> domains = new HashMap<>();
  private final Map<String, Map<String, List<Node>>> byLabel = new HashMap<>();
  private final Map<FailureDomain, Set<Pod>> crowdedOut = new HashMap<>();
  private final Map<String, List<Pod>> displaced = new HashMap<>();
  private final Map<String, Resources> free = new HashMap<>();
  private @Nullable Map<String, List<Pod>> podsByNode;

  ClusterNodes(List<Node> all, Inventory inventory, Runnable countLookup) {
    this.countLookup = countLookup;
    this.all = all;
    this.inventory = inventory;
    all.forEach(node -> byName.put(node.name(), node));
  }

  List<Node> all() {
    return all;
  }

  public boolean areSeen() {
    return !all.isEmpty();
  }

  public int size() {
    return all.size();
  }

  /** Whether more nodes may appear when pods have no room. */
  public boolean mayGrow() {
    return all.stream().anyMatch(Node::autoscaled);
  }

  /** The nodes that have a label, by its value. */
  public Map<String, List<Node>> by(String key) {
    return byLabel.computeIfAbsent(
        key,
        _ ->
            all.stream()
                .filter(node -> node.label(key) != null)
                .collect(groupingBy(node -> requireNonNull(node.label(key)))));
  }

  public Optional<String> zoneOf(String node) {
    return Optional.ofNullable(byName.get(node)).map(found -> found.label(Node.ZONE));
  }

  /** The nodes that a filter admits, counting those that are out of service for now. */
  public List<Node> eligible(NodeFilter filter) {
    // Replicas share one filter, and comparing two takes longer than placing a pod.
    return eligibleByIdentity.computeIfAbsent(filter, this::findEligible);
  }

  /** The {@link #eligible} nodes that are not in a zone, those of no zone included. */
  public List<Node> eligibleOutside(NodeFilter filter, String zone) {
    return outside.computeIfAbsent(
        new Outside(filter, zone),
        _ ->
            eligible(filter).stream().filter(node -> !zone.equals(node.label(Node.ZONE))).toList());
  }

  private List<Node> findEligible(NodeFilter filter) {
    return eligible.computeIfAbsent(
        filter,
        _ -> all.stream().filter(node -> filter.selects(node) && filter.tolerates(node)).toList());
  }

  /** The domains over which the scheduler measures a constraint's skew, with their node counts. */
  Map<String, Integer> domains(NodeFilter filter, List<String> hardKeys, SpreadConstraint spread) {
    return domains.computeIfAbsent(
        new Domains(
            filter, hardKeys, spread.key(), spread.honoursAffinity(), spread.honoursTaints()),
        _ ->
            all.stream()
                .filter(node -> hardKeys.stream().allMatch(key -> node.label(key) != null))
                .filter(node -> !spread.honoursAffinity() || filter.selects(node))
                .filter(
                    node -> !spread.honoursTaints() || (filter.tolerates(node) && node.available()))
                .collect(
                    Collectors.toMap(
                        node -> requireNonNull(node.label(spread.key())), _ -> 1, Integer::sum)));
  }

  Optional<Node> named(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  List<Node> lostIn(FailureDomain outage) {
    return outage.domain() == WhatIf.Domain.Node
        ? named(outage.name()).stream().toList()
        : by(Node.ZONE).getOrDefault(outage.name(), List.of());
  }

  Resources free(Node node) {
    countLookup.run();
    return free.computeIfAbsent(
        node.name(),
        _ ->
            podsOn(node).stream()
                .map(pod -> pod.spec().requests())
                .reduce(node.allocatable(), Resources::minus));
  }

  /**
   * The pods that an outage displaces, from every namespace, and for whose requests the other nodes
   * have no room. The largest are placed first.
   */
  public Set<Pod> crowdedOut(FailureDomain outage) {
    countLookup.run();
    return crowdedOut.computeIfAbsent(
        outage,
        _ -> {
          var pods = new ArrayList<Pod>();
          lostIn(outage).forEach(node -> pods.addAll(displacedFrom(node)));
          // Each node's pods are sorted already, so this only merges them.
          pods.sort(ClusterNodes::largestFirst);
          var packing = new SpareCapacity(this, outage);
          // By identity, since hashing a pod takes longer than placing it.
          Set<Pod> left = Collections.newSetFromMap(new IdentityHashMap<>());
          for (var pod : pods) {
            if (packing.isCrowdedOut(pod.spec())) {
              left.add(pod);
            }
          }
          return left;
        });
  }

  private List<Pod> displacedFrom(Node node) {
    return displaced.computeIfAbsent(
        node.name(),
        _ ->
            podsOn(node).stream()
                .filter(
                    pod ->
                        pod.isManaged() && !pod.belongsToNode() && !pod.spec().runsToCompletion())
                .sorted(ClusterNodes::largestFirst)
                .toList());
  }

  private static int largestFirst(Pod one, Pod other) {
    var a = one.spec().requests();
    var b = other.spec().requests();
    int order = Long.compare(b.memory(), a.memory());
    order = order != 0 ? order : Long.compare(b.milliCpu(), a.milliCpu());
    return order != 0 ? order : one.ref().compareTo(other.ref());
  }

  private List<Pod> podsOn(Node node) {
    if (podsByNode == null) {
      podsByNode = new HashMap<>();
      for (var objects : inventory.objects().values()) {
        for (var object : objects) {
          if (object instanceof Pod pod && pod.active() && !pod.expendable()) {
            podsByNode.computeIfAbsent(pod.node(), _ -> new ArrayList<>()).add(pod);
          }
        }
      }
    }
    return podsByNode.getOrDefault(node.name(), List.of());
  }
}
