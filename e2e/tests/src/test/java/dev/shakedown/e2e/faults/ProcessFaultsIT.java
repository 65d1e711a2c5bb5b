package dev.shakedown.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.fault.StrengthUnit;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.KeepsCoresBusy;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.Pods;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@EndToEnd
@NeedsRoot
class ProcessFaultsIT {
  private static Workload withSidecar() {
    var sidecar =
        new ContainerBuilder()
            .withName("logs")
            .withImage("busybox")
            .withCommand("sleep", "600")
            .build();
    return Faults.server("web")
        .pod(spec -> spec.setContainers(List.of(spec.getContainers().getFirst(), sidecar)));
  }

  @Test
  void killsOnlyTheNamedContainerAndDoesNotHoldThatRestartAgainstIt(TestNamespace ns) {
    ns.deploy(withSidecar(), Faults.server("peer"));

    var run =
        Faults.onWeb(
                ns,
                "crash",
                "containerKill: {container: logs}",
                Experiment.BRIEF,
                Faults.WATCH_PEER)
            .awaitRun(1);

    assertThat(run.verdict()).as(run.message()).isEqualTo(Verdict.Passed);
    assertThat(run.proof().message()).contains("exited with code 137");
    assertThat(run.victims().getFirst().restarts()).isZero();
    assertThat(Faults.only(ns, "web").getStatus().getContainerStatuses())
        .extracting(ContainerStatus::getName, ContainerStatus::getRestartCount)
        .containsExactlyInAnyOrder(tuple("app", 0), tuple("logs", 1));
    assertThat(Pods.restarts(Faults.only(ns, "peer"))).isZero();
  }

  @Test
  void aProbeOfAnotherContainerIsNoGroundForAPass(TestNamespace ns) {
    ns.deploy(withSidecar());

    var run =
        Faults.onWeb(ns, "pause", "freeze: {container: logs}", Experiment.BRIEF)
            .expect(Verdict.Inconclusive, "ProbeMissedFault");

    assertThat(run.proof().proven()).as(run.proof().message()).isTrue();
  }

  @Test
  void aFreezeThatOutlastsTheLivenessProbeEndsInARestart(TestNamespace ns) {
    ns.deploy(
        Faults.server("web")
            .pod(spec -> spec.setTerminationGracePeriodSeconds(1L))
            .container(
                it ->
                    it.setLivenessProbe(
                        it.getReadinessProbe()
                            .edit()
                            .withInitialDelaySeconds(2)
                            .withTimeoutSeconds(2)
                            .withFailureThreshold(2)
                            .build())),
        Faults.server("peer"));
    var experiment = Faults.onWeb(ns, "pause", "freeze: {}", Experiment.ENDLESS, Faults.WATCH_PEER);

    var run =
        experiment
            .await(
                it ->
                    it.run().victims().getFirst().restarts() == 1
                        && it.run().proof().message().contains("its successor was left alone"))
            .run();

    assertThat(run.proof().proven()).isTrue();
    assertThat(experiment.status().warnings())
        .anyMatch(warning -> warning.contains("recovery.maxRestarts"));
    assertThat(Faults.isTraced(Faults.only(ns, "web"))).isFalse();
  }

  @Test
  void aMisspeltContainerAndAHostNetworkPodAreRefused(TestNamespace ns) {
    ns.deploy(
        Workload.inert("web"), Workload.inert("agent").pod(spec -> spec.setHostNetwork(true)));

    var misspelt = Faults.onWeb(ns, "misspelt", "freeze: {container: ap}", Experiment.BRIEF);
    assertThat(misspelt.expect(Verdict.Refused, "ContainerNotFound").message())
        .contains("only app", "fault.freeze.container");
    Experiment.apply(
            ns,
            "host",
            "target: {workload: {kind: Deployment, name: agent}}",
            "fault: {containerKill: {}}",
            Experiment.BRIEF)
        .expect(Verdict.Refused, "HostNetwork");
  }

  /** Each request takes 100 ms of CPU time, so from 96% none can be answered within 2 s. */
  @Test
  @Tag("soak")
  @KeepsCoresBusy
  void aSearchFindsTheShareAtWhichAnswersComeTooLate(TestNamespace ns) {
    var server = Checkout.read("e2e/shop/thumbnails/base/thumbnails.pl");
    ns.deploy(
        Workload.running("web", "perl", "-e", server).serving(8080, "/").replicas(1).networked());

    var search =
        Faults.onWeb(
            ns,
            "margin",
            "cpuThrottle: {percent: 45}",
            "search: {upTo: \"99\"}",
            "baseline: 3s\nduration: 6s",
            "probes: [{name: picture, http: {service: web, path: /self-test, rate: 1, timeout:"
                + " 2s}}]");
    var run =
        Await.until(
            "the search",
            Duration.ofMinutes(6),
            () -> search.status().run(),
            it -> it.verdict() != null);

    System.out.println(run.message());
    assertThat(run.verdict()).as(run.message()).isEqualTo(Verdict.Passed);
    assertThat(StrengthUnit.WHOLE_PERCENT.parse(run.search().breaks()).orElseThrow().intValue())
        .isBetween(46, 99);
  }
}
