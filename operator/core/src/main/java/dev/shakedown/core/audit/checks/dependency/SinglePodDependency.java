package dev.shakedown.core.audit.checks.dependency;

import static dev.shakedown.api.audit.Severity.High;
import static dev.shakedown.api.audit.Severity.Medium;
import static dev.shakedown.core.text.Wording.listed;

import dev.shakedown.api.audit.Dependency.Need;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.checks.Rule;
import dev.shakedown.core.audit.model.HostMention;
import dev.shakedown.core.audit.model.NamespaceView;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.kube.model.Ref;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A replicated workload depends on a single pod. */
public final class SinglePodDependency implements Rule {
  @Override
  public Check check() {
    return new Check(
            "dependency/single-pod",
            "A replicated workload depends on a single pod",
            "A variable, argument or ConfigMap of a replicated workload names a Service of its"
                + " namespace with one pod behind it. The finding is on that pod's workload, once"
                + " however many depend on it. It is a Defect once verify has shown such a call to"
                + " be Hard.",
            "Callers with one replica, calls that proved Soft or Background, and hosts that are"
                + " named only in Secrets, which are not read.",
            "Replicate the dependency, or make sure that its callers work without it.")
        .explaining("rollout/single-replica", "hpa/minimum-of-one");
  }

  @Override
  public Stream<DraftFinding> inspect(NamespaceView namespace) {
    if (!namespace.cluster().sees(Kind.AUTOSCALER)) {
      return Stream.empty();
    }
    var needing = new LinkedHashMap<Workload, List<String>>();
    var naming = new LinkedHashMap<Workload, Map<Workload, String>>();
    for (var caller : namespace.workloads()) {
      var settled = new HashSet<Workload>();
      for (var call : namespace.cluster().evidence().callsOf(caller.ref())) {
        Need need = call.dependency().need();
        var single = onlyPodBehind(call.dependency().to(), namespace).orElse(null);
        if (single != null && need != Need.Unknown) {
          settled.add(single);
        }
        if (single != null && need == Need.Hard) {
          needing
              .computeIfAbsent(single, _ -> new ArrayList<>())
              .add("%s (without %s, %s)".formatted(caller, call.peer(), call.describeOutage()));
        }
      }
      for (var host : caller.isReplicated() ? caller.mentions() : List.<HostMention>of()) {
        Optional.ofNullable(host.service())
            .filter(service -> service.namespace().equals(namespace.name()))
            .flatMap(namespace::onlyPodBehind)
            .filter(single -> !settled.contains(single))
            .ifPresent(
                single ->
                    naming
                        .computeIfAbsent(single, _ -> new LinkedHashMap<>())
                        .putIfAbsent(
                            caller,
                            "%s (%s; %s)".formatted(caller, caller.describeReplicas(), host)));
      }
    }
    naming.keySet().removeAll(needing.keySet());
    return Stream.concat(
        needing.entrySet().stream()
            .map(
                it ->
                    finding(
                        DraftFinding.defect(High).forced(),
                        it.getKey(),
                        "a Hard dependency of " + listed(it.getValue()))),
        naming.entrySet().stream()
            .map(
                it ->
                    finding(
                        DraftFinding.improvement(Medium),
                        it.getKey(),
                        "named by " + listed(it.getValue().values()))));
  }

  private static Optional<Workload> onlyPodBehind(ResourceRef peer, NamespaceView namespace) {
    if (!namespace.name().equals(peer.namespace())) {
      return Optional.empty();
    }
    return peer.kind().equals(Kind.SERVICE.kind())
        ? namespace.service(peer.name()).flatMap(namespace::onlyPodBehind)
        : namespace
            .workload(new Ref(peer.kind(), namespace.name(), peer.name()))
            .filter(Workload::isSingle);
  }

  private static DraftFinding finding(DraftFinding draft, Workload single, String role) {
    return draft
        .on(single, "spec.replicas")
        .evidence("It has one pod, and is %s.".formatted(role))
        .scenario("That pod is evicted or crashes, or its node fails.")
        .impact(
            "Every replica of its callers loses it at once, so their own redundancy does not"
                + " help.");
  }
}
