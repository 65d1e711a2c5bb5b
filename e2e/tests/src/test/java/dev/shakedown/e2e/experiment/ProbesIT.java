package dev.shakedown.e2e.experiment;

import static dev.shakedown.e2e.harness.Experiment.BRIEF;
import static dev.shakedown.e2e.harness.Experiment.podKillOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Command;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.NeedsSandbox;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import java.util.List;
import org.junit.jupiter.api.Test;

@EndToEnd
class ProbesIT {
  @Test
  @NeedsSandbox // A real proxy may drop the stopping pod before a request is lost.
  void aTcpProbeSeesLostConnections(TestNamespace namespace) {
    namespace.deploy(Workload.nginx("web"));

    Run run =
        Experiment.apply(
                namespace,
                "tcp",
                podKillOf("web"),
                BRIEF,
                "probes: [{name: port, tcp: {service: web, port: http, rate: 40}}]")
            .expect(Verdict.Failed, "ExpectationBroken");

    assertThat(run.probes().getFirst().before().failed()).isZero();
  }

  @Test
  void theDerivedProbeFallsBackToTcp(TestNamespace namespace) {
    namespace.deploy(
        Workload.redis("cache")
            .replicas(3)
            .drainSeconds(4)
            .service(
                service -> {
                  service.getPorts().getFirst().setName("main");
                  service.getPorts().getFirst().setPort(7000);
                }));

    Run run =
        Experiment.apply(namespace, "derived", podKillOf("cache"), BRIEF)
            .expect(Verdict.Passed, "ExpectationsHeld");

    assertThat(run.probes().getFirst().target()).isEqualTo("tcp://cache:7000");
  }

  @Test
  @NeedsSandbox
  void aHeadlessServiceIsProbedThroughItsReadyPodsInTurn(TestNamespace namespace) {
    namespace.deploy(
        Workload.redis("cache")
            .replicas(3)
            .asStatefulSet()
            .drainSeconds(2)
            .service(service -> service.setClusterIP("None")));

    Run run =
        Experiment.apply(
                namespace,
                "headless",
                podKillOf("cache").replace("Deployment", "StatefulSet"),
                BRIEF,
                """
                probes:
                  - name: write
                    tcp: {service: cache, send: "SET $(REQUEST_ID) v\\r\\n", timeout: 5s}
                    expect: {bodyContains: +OK}
                """)
            .expect(Verdict.Passed, "ExpectationsHeld");

    assertThat(run.probes().getFirst().metFault()).isTrue();
    assertThat(namespace.pods("cache"))
        .as("each pod has keys, the new one too")
        .allSatisfy(
            pod ->
                assertThat(
                        Command.of("redis-cli", "-h", pod.getStatus().getPodIP(), "DBSIZE")
                            .run()
                            .orThrow()
                            .strip())
                    .matches("[1-9]\\d*"));
  }

  @Test
  @NeedsRoot
  void aProbeKeepsToItsFamily(TestNamespace namespace) {
    namespace.deploy(
        Workload.inert("worker"),
        Workload.nginx("web")
            .replicas(1)
            .networked()
            .env("SERVER", "return 200 \"to $server_addr\";")
            .service(service -> service.setClusterIP("None")));

    Experiment.apply(
            namespace,
            "families",
            podKillOf("worker"),
            BRIEF,
            """
            probes:
              - {name: four, http: {service: web, family: IPv4}, expect: {bodyContains: "to 198."}}
              - {name: six, http: {service: web, family: IPv6}, expect: {bodyContains: "to fd"}}
            """)
        .expect(Verdict.Passed, "ExpectationsHeld");
  }

  @Test
  @NeedsSandbox
  void aCheckThatRunsDuringTheFaultSeesWhatHasHealedAfterIt(TestNamespace namespace) {
    namespace.deploy(Workload.inert("web"));
    namespace.apply(check(0));
    namespace
        .kubectl(
            "create",
            "rolebinding",
            "checks",
            "--clusterrole=shakedown-job-probes",
            "--serviceaccount=shakedown-system:shakedown")
        .orThrow();
    List<String> pods =
        namespace.pods("web").stream().map(pod -> pod.getMetadata().getName()).toList();
    pods.forEach(pod -> finalizers(namespace, pod, "[\"test.shakedown.dev/hold\"]"));
    var experiment =
        Experiment.apply(
            namespace,
            "job",
            podKillOf("web"),
            BRIEF,
            "probes: [{name: lag, job: {fromCronJob: check, during: true}}]");

    experiment.awaitPhase(Phase.Injecting);
    namespace.apply(check(1));
    experiment.await(status -> status.run().probes().getFirst().during().failed() > 0);
    namespace.apply(check(0));
    pods.forEach(pod -> finalizers(namespace, pod, "null"));

    Run run = experiment.expect(Verdict.Failed, "ExpectationBroken");
    assertThat(run.message()).contains("3 orders twice", "under podKill");
    assertThat(run.probes().getFirst().after().failed()).isZero();
  }

  @Test
  void tooFewRequestsToHaveMetAVictimAreNoPass(TestNamespace namespace) {
    namespace.deploy(Workload.nginx("web"), Workload.inert("worker").replicas(20));

    Experiment.apply(
            namespace,
            "sparse",
            podKillOf("worker"),
            BRIEF,
            "probes: [{name: page, http: {service: web, rate: 1}}]")
        .expect(Verdict.Inconclusive, "TooFewRequests");
  }

  @Test
  void aHeaderFromASecretNeedsTheNamespacesConsent(TestNamespace namespace) {
    namespace.deploy(Workload.nginx("web"), Workload.inert("worker"));
    namespace
        .kubectl("create", "secret", "generic", "token", "--from-literal=value=s3cret")
        .orThrow();
    var experiment =
        Experiment.apply(
            namespace,
            "secret",
            podKillOf("worker"),
            BRIEF,
            "probes: [{name: page, http: {service: web, keepAlive: true, headers: [{name:"
                + " Authorization, secretKeyRef: {name: token, key: value}}]}}]");

    assertThat(experiment.expect(Verdict.Refused, "ProbeBlind").message())
        .contains("could not read Secret token");

    consentAsTold(experiment);
    experiment.runAgain();

    experiment.expect(2, Verdict.Passed, "ExpectationsHeld");
    assertThat(namespace.kubectl("get", "rexp", "secret", "-o", "yaml").orThrow())
        .doesNotContain("s3cret");
  }

  @Test
  void aJobProbeJudgesTheStateAfterTheFault(TestNamespace namespace) {
    namespace.deploy(Workload.inert("web"));
    namespace.apply(check(0));
    var experiment =
        Experiment.apply(
            namespace,
            "job",
            podKillOf("web"),
            BRIEF,
            "probes: [{name: orders, guards: Integrity, job: {fromCronJob: check}}]");
    experiment.expect(Verdict.Refused, "ProbeBlind");
    consentAsTold(experiment);
    assertThat(
            namespace
                .kubectl(
                    "auth",
                    "can-i",
                    "get",
                    "secrets",
                    "--as=system:serviceaccount:shakedown-system:shakedown")
                .out())
        .startsWith("no");
    experiment.runAgain();

    Run passed = experiment.expect(2, Verdict.Passed, "ExpectationsHeld");
    assertThat(
            List.of(
                passed.probes().getFirst().before().requests(),
                passed.probes().getFirst().after().requests()))
        .containsExactly(1L, 1L);

    // The victim's finalizer holds the run until the check has been made to fail.
    namespace
        .pods("web")
        .forEach(
            pod ->
                finalizers(
                    namespace, pod.getMetadata().getName(), "[\"test.shakedown.dev/hold\"]"));
    experiment.runAgain();
    experiment.await(status -> status.phase() == Phase.Injecting);
    namespace.apply(check(1));
    namespace
        .pods("web")
        .forEach(pod -> finalizers(namespace, pod.getMetadata().getName(), "null"));

    Run failed = experiment.expect(3, Verdict.Failed, "ExpectationBroken");
    assertThat(failed.outcome()).isEqualTo(Outcome.CorruptedState);
    assertThat(failed.message())
        .containsPattern("Job check-\\w+, whose log ends \"counted 3 orders twice\"");
  }

  private static void finalizers(TestNamespace namespace, String pod, String json) {
    namespace
        .kubectl(
            "patch",
            "pod",
            pod,
            "--type=merge",
            "-p",
            "{\"metadata\":{\"finalizers\":%s}}".formatted(json))
        .orThrow();
  }

  /** Runs the command at the end of a refusal. */
  private static void consentAsTold(Experiment experiment) {
    String message = experiment.status().run().message();
    experiment
        .namespace()
        .kubectl(message.substring(message.indexOf("create rolebinding")).split(" ", -1))
        .orThrow();
  }

  private static String check(int exitCode) {
    return """
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: check}
    spec:
      schedule: "@yearly"
      suspend: true
      jobTemplate:
        spec:
          template:
            metadata:
              annotations: {sandbox.shakedown.dev/run: "true"}
            spec:
              restartPolicy: OnFailure
              containers: [{name: check, image: unused, command: [sh, -c, "echo counted; echo 3 orders twice; exit %d"]}]
    """
        .formatted(exitCode);
  }
}
