package dev.shakedown.e2e.experiment;

import static dev.shakedown.e2e.experiment.Fixtures.uids;
import static dev.shakedown.e2e.harness.Experiment.BRIEF;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.NeedsSandbox;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@EndToEnd
@NeedsSandbox
class LeaderIT {
  private static final String KILL = "fault: {podKill: {}}";
  private static final String BY_LEASE = target("{lease: boss}");

  @Test
  void theFaultHitsWhoeverHoldsTheLeaseJustBeforeIt(TestNamespace ns) {
    ns.deploy(Workload.inert("web").asStatefulSet());
    String first = ns.get(Pod.class, "web-0").getMetadata().getUid();
    String second = ns.get(Pod.class, "web-2").getMetadata().getUid();
    hold(ns, "web-0_" + UUID.randomUUID(), Instant.now());
    var experiment = Experiment.apply(ns, "kill", BY_LEASE, KILL, "baseline: 5s\nduration: 1s");
    assertThat(experiment.awaitPhase(Phase.Baseline).victims())
        .extracting(Run.Victim::name)
        .containsExactly("web-0");

    hold(ns, "web-2_" + UUID.randomUUID(), Instant.now());

    Run run = experiment.expect(Verdict.Passed, "Recovered");
    assertThat(run.victims()).extracting(Run.Victim::uid).containsExactly(second);
    assertThat(run.leaderChanges()).isOne();
    assertThat(uids(ns, "web")).contains(first).doesNotContain(second);
  }

  @Test
  @NeedsRoot
  @Tag("soak")
  void anInjectorThatWasPreparedForTheOldLeaderIsReplaced(TestNamespace ns) {
    ns.deploy(Workload.nginx("web").asStatefulSet().networked());
    hold(ns, "web-0", Instant.now());
    var experiment =
        Experiment.apply(
            ns, "slow", BY_LEASE, "fault: {latency: {delay: 100ms}}\nbaseline: 5s\nduration: 3s");
    Run aimed = experiment.awaitPhase(Phase.Baseline);

    hold(ns, "web-1", Instant.now());

    Run run = experiment.expect(Verdict.Passed, "ExpectationsHeld");
    assertThat(run.victims()).extracting(Run.Victim::name).containsExactly("web-1");
    Await.until(
        "the first injector to end",
        () ->
            ns.cluster()
                .kubectl(
                    "get",
                    "jobs",
                    "-A",
                    "-l",
                    "shakedown.dev/fault=" + aimed.faultId(),
                    "-o=jsonpath={.items[*].status.active}")
                .orThrow(),
        String::isEmpty);
  }

  @Test
  @Tag("soak")
  void aRepetitionWaitsForTheNextLeader(TestNamespace ns) {
    ns.deploy(Workload.inert("web"));
    List<Pod> pods = ns.pods("web");
    hold(ns, pods.get(0).getMetadata().getName(), Instant.now());
    var experiment =
        Experiment.apply(
            ns, "kill", BY_LEASE.replace("StatefulSet", "Deployment"), KILL, BRIEF, "repeat: 2");
    experiment.await(it -> it.run().observedAt().isAfter(it.run().withdrawnAt().plusSeconds(3)));

    hold(ns, pods.get(1).getMetadata().getName(), Instant.now());

    assertThat(experiment.expect(Verdict.Passed, "Recovered").victims())
        .extracting(Run.Victim::uid)
        .containsExactly(pods.get(1).getMetadata().getUid());
  }

  @Test
  void aLeaseThatRanOutHasNoLeader(TestNamespace ns) {
    ns.deploy(Workload.inert("web").asStatefulSet());
    hold(ns, "web-0", Instant.now().minus(Duration.ofHours(1)));

    assertThat(
            Experiment.apply(ns, "kill", BY_LEASE, KILL)
                .expect(Verdict.Refused, "NoLeader")
                .message())
        .contains("\"web-0\", but ran out");
  }

  @Test
  void onlyOnePodMayAnswerAsTheLeader(TestNamespace ns) {
    // Each pod answers with its own name.
    ns.deploy(Workload.nginx("web").asStatefulSet());
    List<Experiment> asking =
        Stream.of("web-1", "web", "nobody")
            .map(
                text ->
                    Experiment.apply(
                        ns,
                        text,
                        target("{http: {port: http, bodyContains: %s}}".formatted(text)),
                        KILL,
                        "dryRun: true"))
            .toList();

    assertThat(asking.get(0).expect(Verdict.Refused, "DryRun").victims())
        .extracting(Run.Victim::name)
        .containsExactly("web-1");
    assertThat(asking.get(1).expect(Verdict.Refused, "SeveralLeaders").message())
        .startsWith("web-0, web-1 and web-2 each answered");
    assertThat(asking.get(2).expect(Verdict.Refused, "NoLeader").message())
        .contains("web-2: HTTP 200 without the text");
  }

  private static String target(String leader) {
    return "target: {workload: {kind: StatefulSet, name: web}, leader: %s}".formatted(leader);
  }

  private static void hold(TestNamespace ns, String identity, Instant renewedAt) {
    ns.apply(
        """
        apiVersion: coordination.k8s.io/v1
        kind: Lease
        metadata: {name: boss}
        spec: {holderIdentity: %s, leaseDurationSeconds: 600, renewTime: "%s"}
        """
            .formatted(
                identity,
                renewedAt.truncatedTo(ChronoUnit.SECONDS).toString().replace("Z", ".000000Z")));
  }
}
