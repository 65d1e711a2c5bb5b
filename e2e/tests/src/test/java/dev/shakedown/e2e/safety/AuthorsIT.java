package dev.shakedown.e2e.safety;

import static dev.shakedown.e2e.harness.Experiment.manifest;
import static dev.shakedown.e2e.harness.Experiment.podKillOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Command;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.TestNamespace;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Nobody gets the operator to do what they could not do themselves. */
@EndToEnd
class AuthorsIT {
  private static final String AS = "--as=author";
  private static final String SUSPENDED = "suspend: true";

  @Test
  void aPodKillNeedsTheRightToDeletePodsOnCreateAndOnUpdate(TestNamespace namespace) {
    grant(namespace, "shakedown-edit", "create", "resilienceexperiments");

    denied(namespace.tryApply(manifest("kill", podKillOf("web"), SUSPENDED), AS), "delete pods");
    denied(
        namespace.tryApply(
            """
            apiVersion: shakedown.dev/v1alpha1
            kind: ReliabilityAudit
            metadata: {name: verify}
            spec: {verify: {}}
            """,
            AS),
        "delete pods");
    namespace
        .tryApply(
            "{apiVersion: shakedown.dev/v1alpha1, kind: ReliabilityAudit, metadata: {name: bare}}",
            AS)
        .orThrow();
    namespace
        .tryApply(
            "apiVersion: shakedown.dev/v1alpha1\nkind: ReliabilityAudit\nmetadata: {name: look}",
            AS)
        .orThrow();

    Experiment.apply(namespace, "kill", podKillOf("web"), SUSPENDED);
    denied(namespace.tryApply(manifest("kill", podKillOf("other"), SUSPENDED), AS), "delete pods");
    denied(namespace.kubectl("annotate", "rexp", "kill", "shakedown.dev/run=1", AS), "delete pods");
    namespace.kubectl("annotate", "rexp", "kill", "shakedown.dev/halt=true", AS).orThrow();
  }

  @Test
  void theBuiltInEditRoleAllowsKillsButNotWhatEditorsCouldNotDo(TestNamespace namespace) {
    grant(namespace, "edit", "create", "resilienceexperiments");
    String target = "target: {workload: {kind: Deployment, name: web}}";
    Map<String, String> verbBySpec =
        Map.of(
            target + "\nfault: {latency: {delay: 1s}}", "inject-packets",
            target + "\nfault: {requests: {port: 80, drop: 1}}", "alter-requests",
            podKillOf("web") + "probes: [{name: up, prometheus: {query: up}, expect: {min: 1}}]",
                "query-prometheus");

    namespace.tryApply(manifest("kill", podKillOf("web"), SUSPENDED), AS).orThrow();
    verbBySpec.forEach(
        (spec, verb) -> denied(namespace.tryApply(manifest(verb, spec, SUSPENDED), AS), verb));

    grant(namespace, "shakedown-advanced", "inject-packets", "resilienceexperiments");
    verbBySpec.forEach(
        (spec, verb) -> namespace.tryApply(manifest(verb, spec, SUSPENDED), AS).orThrow());
  }

  @Test
  void eachFaultOfAlsoNeedsItsOwnRight(TestNamespace namespace) {
    grant(namespace, "edit", "create", "resilienceexperiments");
    Function<String, Command.Result> thenAlso =
        fault ->
            namespace.tryApply(
                manifest(
                    "two",
                    podKillOf("web"),
                    SUSPENDED,
                    "also: [{fault: {podKill: {}}}, {fault: {%s}}]".formatted(fault)),
                AS);

    denied(thenAlso.apply("latency: {delay: 1s}"), "inject-packets");
    thenAlso.apply("podKill: {}").orThrow();
    denied(thenAlso.apply("requests: {port: 80, drop: 1}"), "alter-requests");
  }

  @Test
  void policiesJobsAndSecretsEachNeedTheirOwnRight(TestNamespace namespace) {
    namespace.apply(
        """
        apiVersion: rbac.authorization.k8s.io/v1
        kind: Role
        metadata: {name: narrow}
        rules:
        - {apiGroups: [""], resources: [pods], verbs: [delete]}
        - {apiGroups: [""], resources: [secrets], resourceNames: [mine], verbs: [get]}
        """);
    namespace
        .kubectl("create", "rolebinding", "narrow", "--role=narrow", "--user=author")
        .orThrow();
    grant(namespace, "shakedown-edit", "create", "resilienceexperiments");
    Function<String, Command.Result> probing =
        probes ->
            namespace.tryApply(
                manifest("probe", podKillOf("web"), SUSPENDED, "probes: [%s]".formatted(probes)),
                AS);
    String withSecret =
        "{name: %1$s, http: {service: web, headers: [{name: Authorization, secretKeyRef: {name:"
            + " %1$s, key: token}}]}}";

    denied(
        namespace.tryApply(
            manifest(
                "cut",
                "target: {workload: {kind: Deployment, name: web}}\nfault: {networkPolicy: {}}"),
            AS),
        "create networkpolicies");
    denied(probing.apply("{name: check, job: {fromCronJob: check}}"), "create jobs");
    denied(probing.apply(withSecret.formatted("theirs")), "get that Secret");
    denied(
        probing.apply(withSecret.formatted("mine") + ", " + withSecret.formatted("theirs")),
        "get that Secret");
    probing.apply(withSecret.formatted("mine")).orThrow();
  }

  @Test
  void theHaltRoleHaltsAndDoesNothingElse(TestNamespace namespace) {
    namespace.optOut();
    Experiment.apply(namespace, "kill", podKillOf("web"), SUSPENDED);
    grant(namespace, "shakedown-halt", "patch", "resilienceexperiments");

    namespace
        .kubectl("annotate", "namespace", namespace.name(), "shakedown.dev/halt=incident", AS)
        .orThrow();
    namespace.kubectl("annotate", "rexp", "kill", "shakedown.dev/halt=incident", AS).orThrow();
    namespace
        .kubectl("annotate", "namespace", namespace.name(), "shakedown.dev/halt-", AS)
        .orThrow();

    denied(
        namespace.kubectl(
            "label", "namespace", namespace.name(), "shakedown.dev/experiments=allowed", AS),
        "only set or remove");
    denied(
        namespace.kubectl(
            "annotate", "namespace", namespace.name(), "shakedown.dev/faults=podKill", AS),
        "only set or remove");
  }

  @Test
  void theBuiltInViewRoleCanRead(TestNamespace namespace) {
    grant(namespace, "view", "list", "reliabilityaudits");

    assertThat(namespace.kubectl("get", "resilienceexperiments", AS).exitCode()).isZero();
    assertThat(namespace.tryApply(manifest("kill", podKillOf("web")), AS).err())
        .contains("cannot create");
  }

  /** Binds a role, and waits until the authorizer knows of it. */
  private static void grant(TestNamespace namespace, String role, String verb, String resource) {
    namespace
        .kubectl("create", "rolebinding", role, "--clusterrole=" + role, "--user=author")
        .orThrow();
    Await.until(
        "the role to count",
        () ->
            namespace.kubectl("auth", "can-i", verb, resource + ".shakedown.dev", AS).exitCode()
                == 0);
  }

  static void denied(Command.Result result, String why) {
    assertThat(result.exitCode()).as(result.output()).isNotZero();
    assertThat(result.err()).contains("ValidatingAdmissionPolicy", why);
  }
}
