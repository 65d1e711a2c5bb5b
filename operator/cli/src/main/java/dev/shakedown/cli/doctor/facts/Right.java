package dev.shakedown.cli.doctor.facts;

import dev.shakedown.api.Names;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the operator must be allowed.
 *
 * @param neededBy what does not work without it
 * @param resource such as pods or pods/eviction
 * @param namespace null for all
 * @param name null for all
 */
public record Right(
    String neededBy,
    String verb,
    String group,
    String resource,
    @Nullable String namespace,
    @Nullable String name) {

  static List<Right> of(Installation operator) {
    var scope = operator.onlyNamespace().orElse(null);
    var runs = new Need("experiments", scope, null);
    var kills = new Need("podKill and nodeDrain", scope, null);
    var leases = new Need("faults that last", scope, null);
    var policies = new Need("networkPolicy", scope, null);
    var drains = new Need("nodeDrain", scope, null);
    var audits = new Need("audits", scope, null);
    var injector = new Need("the injector", operator.namespace(), operator.injector().orElse(null));
    var leader = new Need("the operator", operator.namespace(), operator.name());
    return Stream.of(
            leader.to("get update", "coordination.k8s.io", "leases"),
            runs.to("list watch", Names.GROUP, "resilienceexperiments"),
            runs.to("update", Names.GROUP, "resilienceexperiments/status"),
            runs.to(
                "list watch",
                "",
                scope == null ? "pods services namespaces nodes" : "pods services"),
            runs.to("list watch", "apps", "deployments replicasets statefulsets daemonsets"),
            runs.to("list watch", "policy", "poddisruptionbudgets"),
            runs.to("list watch", "networking.k8s.io", "networkpolicies"),
            new Need("target.leader.lease", scope, null).to("get", "coordination.k8s.io", "leases"),
            kills.to("create", "", "pods/eviction"),
            kills.to("delete", "", "pods"),
            leases.to("get create patch delete", "batch", "jobs"),
            policies.to("get create delete", "networking.k8s.io", "networkpolicies"),
            policies.to("patch", "", "pods"),
            drains.to("create", "", "pods"),
            audits.to("list watch", Names.GROUP, "reliabilityaudits"),
            audits.to("update", Names.GROUP, "reliabilityaudits/status"),
            audits.to("create update delete", Names.GROUP, "resilienceexperiments"),
            injector.to("get", "", "podtemplates").filter(_ -> operator.injector().isPresent()))
        .flatMap(rights -> rights)
        .toList();
  }

  @Override
  public String toString() {
    return verb + " " + resource;
  }

  private record Need(String neededBy, @Nullable String namespace, @Nullable String name) {
    /** Verbs and resources are separated by spaces. */
    Stream<Right> to(String verbs, String group, String resources) {
      return Stream.of(resources.split(" "))
          .flatMap(
              resource ->
                  Stream.of(verbs.split(" "))
                      .map(verb -> new Right(neededBy, verb, group, resource, namespace, name)));
    }
  }
}
