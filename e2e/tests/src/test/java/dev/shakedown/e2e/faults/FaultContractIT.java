package dev.shakedown.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Names;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Command;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.TestNamespace;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What holds for every fault of the catalogue, so that a new one is tested as soon as it is listed.
 */
@EndToEnd
class FaultContractIT {
  private static final String AS = "--as=author";

  static List<FaultType> faults() {
    return FaultCatalogue.ALL;
  }

  @ParameterizedTest
  @MethodSource("faults")
  void theCrdTheAdmissionPolicyAndTheChartKnowIt(FaultType type, TestNamespace ns) {
    var right = type.authorRight();
    var manifest =
        Experiment.manifest(
            "example",
            "target: {workload: {kind: Deployment, name: web}}",
            "fault: {" + Faults.example(type) + "}");
    var crd = ns.tryApply(manifest, "--dry-run=server");
    assertThat(crd.exitCode()).as("the CRD lacks %s: %s", type, crd.err()).isZero();

    var chart =
        Command.of(
                "helm",
                "template",
                "helm",
                "--set=image.repository=x,limits.allowedFaults={%s}".formatted(type.name()))
            .run();
    assertThat(chart.exitCode()).as("values.schema.json lacks %s: %s", type, chart.err()).isZero();
    if (right.group().equals(Names.GROUP)) {
      assertThat(
              ns.kubectl(
                      "get", "clusterrole", "shakedown-advanced", "-o=jsonpath={.rules[*].verbs}")
                  .orThrow())
          .as("the chart's role for authors of %s", type)
          .contains('"' + right.verb() + '"');
    }

    grant(
        ns,
        "author",
        new FaultType.AuthorRight("get, create", Names.GROUP, "resilienceexperiments"));
    var without =
        Await.until(
            "the role to count",
            () -> ns.tryApply(manifest, AS, "--dry-run=server"),
            result -> !result.err().contains("User \"author\" cannot"));
    assertThat(without.err())
        .as("the admission policy must ask %s for %s", type, right)
        .contains("ValidatingAdmissionPolicy", right.verb());
    grant(ns, "fault", right);
    Await.until(
        "the admission policy to take %s for %s".formatted(right, type),
        () -> ns.tryApply(manifest, AS, "--dry-run=server"),
        result -> result.exitCode() == 0);
  }

  @ParameterizedTest
  @MethodSource("faults")
  @NeedsRoot
  void itsExampleIsFeltIsProvenAndLeavesNothing(FaultType type, TestNamespace ns) {
    var web = Faults.deployWebAndPeer(ns);
    var peer = Faults.only(ns, "peer");
    var before = Faults.tablesAndQdiscs(web);
    boolean stays = type.disruption() != FaultType.Disruption.REMOVES_PODS;
    var experiment =
        type.disruption() == FaultType.Disruption.DEGRADES_PODS
            ? Faults.holdExample(ns, type)
            : Faults.onWeb(ns, "cut", Faults.example(type), Experiment.ENDLESS, Faults.WATCH_PEER);
    experiment.awaitProof();

    var run = Faults.halt(experiment);

    assertThat(run.proof().counters().get(type.proofCounter())).isPositive();
    assertThat(Faults.leasedObjects(ns) + Faults.labelledPods(ns)).isEmpty();
    Faults.awaitNoInjector(ns, run);
    var after = Faults.only(ns, "web");
    assertThat(after.getMetadata().getUid().equals(web.getMetadata().getUid()))
        .as("the victim stayed")
        .isEqualTo(stays);
    assertThat(Faults.tablesAndQdiscs(after)).isEqualTo(before);
    Await.until("normal traffic", () -> Faults.trafficIsNormal(after, peer));
  }

  private static void grant(TestNamespace ns, String name, FaultType.AuthorRight right) {
    ns.apply(
        """
        apiVersion: rbac.authorization.k8s.io/v1
        kind: Role
        metadata: {name: %1$s}
        rules: [{apiGroups: ["%2$s"], resources: [%3$s], verbs: [%4$s]}]
        ---
        apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: {name: %1$s}
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: %1$s}
        subjects: [{kind: User, name: author}]
        """
            .formatted(name, right.group(), right.resource(), right.verb()));
  }
}
