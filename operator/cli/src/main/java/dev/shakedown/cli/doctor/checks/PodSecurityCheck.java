package dev.shakedown.cli.doctor.checks;

import static dev.shakedown.cli.doctor.checks.Diagnosis.note;
import static dev.shakedown.cli.doctor.checks.Diagnosis.ok;
import static dev.shakedown.cli.doctor.checks.Diagnosis.problem;
import static dev.shakedown.core.text.Wording.listed;

import dev.shakedown.cli.doctor.facts.ClusterFacts;
import dev.shakedown.cli.doctor.facts.Installation;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Node;
import java.util.List;
import java.util.Optional;

/** Whether the injector will be admitted. The chart's other pods meet the restricted level. */
final class PodSecurityCheck {
  private static final String ENFORCE = "pod-security.kubernetes.io/enforce";

  private PodSecurityCheck() {}

  static List<Diagnosis> examine(ClusterFacts facts, Installation operator) {
    if (operator.injector().isEmpty()) {
      return List.of(
          note(
              "The injector is switched off, so only %s work."
                  .formatted(
                      listed(
                          FaultCatalogue.ALL.stream()
                              .filter(type -> !type.needsInjector())
                              .map(FaultType::name)
                              .toList())),
              operator.onlyNamespace().isPresent()
                  ? null
                  : operator.upgradeCommand("injector.enabled=true")));
    }
    return operator.signalsProcesses()
        ? List.of(admission(facts, operator.namespace()))
        : List.of(
            admission(facts, operator.namespace()),
            note(
                "%s are switched off. Their injector can signal every process of its node."
                    .formatted(
                        listed(
                            FaultCatalogue.ALL.stream()
                                .filter(FaultType::signalsProcesses)
                                .map(FaultType::name)
                                .toList())),
                operator.upgradeCommand("injector.processFaults=true")));
  }

  private static Diagnosis admission(ClusterFacts facts, String name) {
    var level =
        facts
            .named(Namespace.class, name)
            .map(namespace -> namespace.getMetadata().getLabels().get(ENFORCE))
            .or(() -> clusterDefault(facts));
    if (level.isEmpty()) {
      return ok("No label on namespace %s keeps the injector out.".formatted(name));
    }
    return level.get().equals("privileged")
        ? ok("Namespace %s admits the injector.".formatted(name))
        : problem(
            "Namespace %s enforces the level %s, so every fault that needs the injector is Refused."
                .formatted(name, level.get()),
            "kubectl label --overwrite namespace %s %s=privileged".formatted(name, ENFORCE));
  }

  /** The API server does not tell its default, but that of Talos is known. */
  private static Optional<String> clusterDefault(ClusterFacts facts) {
    return facts.all(Node.class).stream()
        .map(node -> NodeCheck.system(node).getOsImage())
        .filter(image -> image != null && image.startsWith("Talos"))
        .findFirst()
        .map(_ -> "baseline");
  }
}
