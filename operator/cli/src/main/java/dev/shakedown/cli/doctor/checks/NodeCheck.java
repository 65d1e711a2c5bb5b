package dev.shakedown.cli.doctor.checks;

import static dev.shakedown.cli.doctor.checks.Diagnosis.note;
import static dev.shakedown.cli.doctor.checks.Diagnosis.ok;
import static dev.shakedown.cli.doctor.checks.Diagnosis.problem;
import static dev.shakedown.core.text.Wording.count;
import static dev.shakedown.core.text.Wording.listed;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.cli.doctor.facts.ClusterFacts;
import dev.shakedown.cli.doctor.facts.Installation;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeSystemInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Whether the images run on every node, and the injector finds what it needs there. */
final class NodeCheck {
  private static final Set<String> PLATFORMS = Set.of("linux/amd64", "linux/arm64");
  private static final Version KERNEL_FOR_RESETS = new Version(5, 11);
  private static final Version KERNEL_FOR_PIDFDS = new Version(5, 3);
  private static final String DOCKER_NETNS = "/var/run/docker/netns";

  private NodeCheck() {}

  static List<Diagnosis> examine(ClusterFacts facts) {
    var nodes = facts.all(Node.class);
    var found = new ArrayList<Diagnosis>();
    var foreign = where(nodes, system -> !PLATFORMS.contains(platform(system)));
    if (foreign.size() == nodes.size()) {
      return List.of(
          problem(
              "No node runs Linux on amd64 or arm64, so the operator cannot start; add one.",
              null));
    }
    found.add(ok("%s: %s.".formatted(count(nodes.size(), "node"), platforms(nodes))));
    if (!foreign.isEmpty()) {
      var usable =
          system(nodes.stream().filter(node -> !foreign.contains(node)).findFirst().orElseThrow());
      found.add(
          note(
              "The images do not run on %s (%s). Pods there get no fault that needs the injector, and the operator must stay away."
                  .formatted(names(foreign), platforms(foreign)),
              facts
                  .installation()
                  .map(
                      operator ->
                          operator.upgradeCommand(
                              "nodeSelector.kubernetes\\.io/os=linux",
                              "nodeSelector.kubernetes\\.io/arch=" + usable.getArchitecture()))
                  .orElse(null)));
    }
    facts
        .installation()
        .filter(operator -> operator.injector().isPresent())
        .ifPresent(operator -> found.addAll(forInjector(facts, operator)));
    return found;
  }

  private static List<Diagnosis> forInjector(ClusterFacts facts, Installation operator) {
    var nodes = facts.all(Node.class);
    var found = new ArrayList<Diagnosis>();
    var old = where(nodes, system -> KERNEL_FOR_RESETS.isAfter(system.getKernelVersion()));
    if (!old.isEmpty()) {
      found.add(
          note(
              "On %s, Linux is older than %s, so connectionReset and requests may be Refused there."
                  .formatted(names(old), KERNEL_FOR_RESETS),
              "shakedown doctor --try --fault connectionReset,requests"));
    }
    var noPidfds = where(nodes, system -> KERNEL_FOR_PIDFDS.isAfter(system.getKernelVersion()));
    if (operator.signalsProcesses() && !noPidfds.isEmpty()) {
      found.add(
          note(
              "On %s, Linux is older than %s, so containerKill, freeze and cpuThrottle may be Refused there."
                  .formatted(names(noPidfds), KERNEL_FOR_PIDFDS),
              "shakedown doctor --try --fault containerKill,freeze,cpuThrottle"));
    }
    var docker =
        where(
            nodes,
            system -> String.valueOf(system.getContainerRuntimeVersion()).startsWith("docker:"));
    boolean looksInUsualPlace =
        facts.injectorTemplate().stream()
            .flatMap(template -> template.getSpec().getVolumes().stream())
            .anyMatch(
                it ->
                    it.getHostPath() != null
                        && it.getHostPath().getPath().equals("/var/run/netns"));
    if (!docker.isEmpty() && looksInUsualPlace) {
      found.add(
          problem(
              "On %s, Docker keeps network namespaces in %s, so every fault that needs the injector is Refused there."
                  .formatted(names(docker), DOCKER_NETNS),
              operator.upgradeCommand("injector.netnsPath=" + DOCKER_NETNS)));
    }
    return found;
  }

  static NodeSystemInfo system(Node node) {
    return requireNonNullElse(node.getStatus().getNodeInfo(), new NodeSystemInfo());
  }

  private static List<Node> where(List<Node> nodes, Predicate<NodeSystemInfo> test) {
    return nodes.stream().filter(node -> test.test(system(node))).toList();
  }

  private static String platform(NodeSystemInfo system) {
    return system.getOperatingSystem() + "/" + system.getArchitecture();
  }

  private static String platforms(List<Node> nodes) {
    return listed(nodes.stream().map(node -> platform(system(node))).distinct().sorted().toList());
  }

  private static String names(List<Node> nodes) {
    return listed(nodes.stream().map(node -> node.getMetadata().getName()).toList());
  }
}
