package dev.shakedown.e2e.experiment;

import static dev.shakedown.e2e.harness.Experiment.BRIEF;
import static dev.shakedown.e2e.harness.Experiment.ENDLESS;
import static dev.shakedown.e2e.harness.Experiment.podKillOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsSandbox;
import dev.shakedown.e2e.harness.Pods;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A pod kill blames the workload for its own losses, and for nobody else's. */
@EndToEnd
@NeedsSandbox
class KillVerdictIT {

  @Test
  void backgroundErrorsNeitherFailADrainingServerNorHideOneThatDoesNot(TestNamespace ns) {
    amongBackgroundErrors(ns, 1);
  }

  @Test
  @Tag("soak")
  void norDoTheyTenTimesOutOfTen(TestNamespace ns) {
    amongBackgroundErrors(ns, 10);
  }

  @Test
  void aServiceForEachPodIsNotWhatTheDerivedProbeAsks(TestNamespace ns) {
    ns.deploy(Workload.nginx("web").asStatefulSet().drainSeconds(3));
    for (int i = 0; i < 3; i++) {
      ns.apply(
          "---\n{apiVersion: v1, kind: Service, metadata: {name: member-%d}, spec: {selector: {statefulset.kubernetes.io/pod-name: web-%d}, ports: [{name: http, port: 8080}]}}"
              .formatted(i, i));
    }

    Run run =
        Experiment.apply(
                ns,
                "kill",
                "target: {workload: {kind: StatefulSet, name: web}}\nfault: {podKill: {}}",
                BRIEF)
            .expect(Verdict.Passed, "ExpectationsHeld");

    assertThat(run.probes().getFirst().name()).isEqualTo("web");
  }

  @Test
  void neighboursThatRollOutScaleOrCrashLoopAbortNothingButABystanderThatFallsDoes(
      TestNamespace ns) {
    ns.deploy(
        Workload.inert("web"),
        Workload.inert("rolled"),
        Workload.inert("scaled"),
        Workload.inert("bystander").replicas(1));
    ns.create(Workload.running("looping", "sh", "-c", "sleep 4; exit 1").replicas(1));
    Pod looping =
        Await.until(
            "a crash loop",
            () -> ns.pods("looping").getFirst(),
            pod -> Pods.restarts(pod) >= 2 && Pods.isReady(pod));
    var experiment = Experiment.apply(ns, "kill", podKillOf("web"), ENDLESS);
    experiment.awaitProof();

    ns.kubectl("rollout", "restart", "deployment/rolled").orThrow();
    ns.kubectl("scale", "deployment/scaled", "--replicas=1").orThrow();
    ns.awaitReady("scaled", 1);
    ns.kubectl("scale", "deployment/scaled", "--replicas=3").orThrow();
    ns.awaitReady("scaled", 3);
    ns.kubectl("rollout", "status", "deployment/rolled", "--timeout=2m").orThrow();
    Await.until(
        "another crash", () -> Pods.restarts(Pods.refresh(looping)) > Pods.restarts(looping));
    Pod bystander = ns.pods("bystander").getFirst();
    Pods.setReady(bystander, false);

    assertThat(experiment.expect(Verdict.Aborted, "CollateralDamage").message())
        .startsWith(bystander.getMetadata().getName() + " turned unready during");
  }

  @Test
  void aPodThatLosesTheTargetsLabelInTheBaselineIsLeftAlone(TestNamespace ns) {
    ns.deploy(Workload.inert("web").label("tier", "canary"));
    var experiment =
        Experiment.apply(
            ns,
            "kill",
            "target: {selector: {matchLabels: {tier: canary}}}",
            "fault: {podKill: {}}",
            "baseline: 10s");
    Run.Victim victim = experiment.awaitPhase(Phase.Baseline).victims().getFirst();

    ns.kubectl("label", "pod", victim.name(), "tier-").orThrow();

    experiment.expect(Verdict.Refused, "TargetChanged");
    assertThat(Fixtures.uids(ns, "web")).contains(victim.uid());
  }

  @Test
  void anOptInOfTrueIsRefusedWithTheCommandThatMendsIt(TestNamespace ns) {
    ns.kubectl("label", "--overwrite", "namespace", ns.name(), "shakedown.dev/experiments=true")
        .orThrow();

    assertThat(
            Experiment.apply(ns, "kill", podKillOf("web"))
                .expect(Verdict.Refused, "NotOptedIn")
                .message())
        .contains("has the value \"true\"")
        .endsWith("shakedown.dev/experiments=allowed --overwrite");
  }

  /**
   * The errors follow from a hash of each request's number. By chance, one baseline in 60 would see
   * none, which can rightly be Inconclusive. BackgroundErrorsTest counts those.
   */
  private static void amongBackgroundErrors(TestNamespace ns, int times) {
    onlyTheDrainingOnePasses(
        ns,
        name ->
            Workload.nginx(name)
                .env("HTTP", "split_clients $arg_n $unlucky { 2% 1; * 0; }")
                .env(
                    "SERVER",
                    "if ($arg_n = '') { return 200; } if ($unlucky) { return 500; } return 200;"),
        name ->
            "baseline: 10s\nduration: 10s\nprobes: [{name: %s, http: {service: %s, port: 8080, path: '/?n=$(SEQUENCE)'}}]"
                .formatted(name, name),
        times);
  }

  static void onlyTheDrainingOnePasses(
      TestNamespace ns,
      Function<String, Workload> server,
      UnaryOperator<String> stages,
      int times) {
    ns.deploy(server.apply("draining").drainSeconds(3), server.apply("abrupt"));
    var draining =
        Experiment.apply(ns, "draining", podKillOf("draining"), stages.apply("draining"));
    var abrupt = Experiment.apply(ns, "abrupt", podKillOf("abrupt"), stages.apply("abrupt"));
    for (int run = 1; run <= times; run++) {
      if (run > 1) {
        draining.runAgain();
        abrupt.runAgain();
      }
      System.out.println(draining.expect(run, Verdict.Passed, "ExpectationsHeld").message());
      String message = abrupt.expect(run, Verdict.Failed, "ExpectationBroken").message();
      System.out.println(message);
      assertThat(message).contains("add a preStop sleep");
    }
  }
}
