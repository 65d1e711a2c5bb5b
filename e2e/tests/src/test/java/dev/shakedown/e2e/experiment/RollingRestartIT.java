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
import dev.shakedown.e2e.harness.NeedsSandbox;
import dev.shakedown.e2e.harness.Pods;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

@EndToEnd
@NeedsSandbox
class RollingRestartIT {
  private static final String ROLL = "fault: {rollingRestart: {}}";
  private static final String DEPLOYMENT = "target: {workload: {kind: Deployment, name: web}}";
  private static final String STATEFUL_SET = "target: {workload: {kind: StatefulSet, name: web}}";

  @Test
  void replacesEveryPodOneAtATimeAndIsNoRollout(TestNamespace ns) {
    ns.deploy(Workload.inert("web").sandbox("ready-after", "1s").sandbox("stop-after", "1s"));
    Fixtures.budget(ns, "web", "web", "maxUnavailable: 1");
    Set<String> original = uids(ns, "web");
    var fewestReady = new AtomicInteger(3);

    Experiment experiment;
    Run run;
    try (var _ = ns.client().pods().inNamespace(ns.name()).inform(new ReadyPods(fewestReady))) {
      experiment =
          Experiment.apply(
              ns,
              "roll",
              DEPLOYMENT,
              ROLL,
              BRIEF,
              "afterRollout: true\nblastRadius: {maxPods: 1, minReady: 2}");
      run = experiment.expect(Verdict.Passed, "Recovered");
    }

    assertThat(fewestReady).hasValue(2);
    assertThat(run.victims()).extracting(Run.Victim::uid).hasSameElementsAs(original);
    assertThat(run.proof().counters()).isEqualTo(Map.of("evicted", 3L, "gone", 3L));
    assertThat(uids(ns, "web")).hasSize(3).doesNotContainAnyElementsOf(original);
    assertThat(ns.get(Deployment.class, "web").getMetadata().getGeneration()).isOne();
    // The answer to an edit is a decision that has looked for a rollout too.
    experiment.patchSpec("{\"startWithin\": \"9m\"}");
    var status = experiment.await(it -> it.observedGeneration() == 2);
    assertThat(status.phase()).isEqualTo(Phase.Finished);
    assertThat(status.run().number()).isOne();
  }

  @Test
  void stopsAtAPodThatDoesNotComeBack(TestNamespace ns) {
    deployWithUnreadySuccessors(ns);

    Run run =
        Experiment.apply(ns, "roll", STATEFUL_SET, ROLL, BRIEF, "recovery: {within: 3s}")
            .expect(Verdict.Failed, "NoRecovery");

    assertThat(run.message()).contains("2 of 3 pods ready", "eviction of web-2");
    assertThat(uids(ns, "web")).contains(run.victims().get(1).uid(), run.victims().get(2).uid());
  }

  @Test
  void aBudgetThatTightensHoldsItUpAndIsNeverBypassed(TestNamespace ns) {
    deployWithUnreadySuccessors(ns);
    var experiment =
        Experiment.apply(ns, "roll", STATEFUL_SET, ROLL, BRIEF, "recovery: {within: 10s}");
    Run started = experiment.awaitPhase(Phase.Injecting);
    Await.until(
        "web-2 to be new",
        () -> uids(ns, "web"),
        now -> now.size() == 3 && !now.contains(started.victims().getFirst().uid()));

    Fixtures.budget(ns, "web", "web", "minAvailable: 3");
    Pods.setReady(ns.get(Pod.class, "web-2"), true);

    Run run = experiment.expect(Verdict.Inconclusive, "PdbForbids");
    assertThat(run.proof().counters()).containsEntry("gone", 1L);
  }

  @Test
  void countsAsOneVictimHoweverManyPodsItHas(TestNamespace ns) {
    ns.deploy(Workload.inert("web").replicas(12));

    Run run =
        Experiment.apply(ns, "roll", DEPLOYMENT, ROLL, "dryRun: true\nblastRadius: {maxPods: 1}")
            .expect(Verdict.Refused, "DryRun");

    assertThat(run.victims()).hasSize(12);
    assertThat(
            ns.tryApply(Experiment.manifest("some", DEPLOYMENT.replace("}}", "}, pods: 2}"), ROLL))
                .err())
        .contains("leave out target.pods");
  }

  private static void deployWithUnreadySuccessors(TestNamespace ns) {
    ns.deploy(Workload.inert("web").asStatefulSet());
    Pods.keepSuccessorsUnready(ns, "web");
  }

  /** Follows the fewest pods that were ready, once all three have been seen. */
  private static final class ReadyPods implements ResourceEventHandler<Pod> {
    private final Map<String, Boolean> ready = new HashMap<>();
    private final AtomicInteger fewest;

    ReadyPods(AtomicInteger fewest) {
      this.fewest = fewest;
    }

    @Override
    public void onAdd(Pod pod) {
      note(pod, Pods.isReady(pod));
    }

    @Override
    public void onUpdate(Pod old, Pod pod) {
      note(pod, Pods.isReady(pod));
    }

    @Override
    public void onDelete(Pod pod, boolean unseen) {
      note(pod, false);
    }

    private void note(Pod pod, boolean isReady) {
      ready.put(pod.getMetadata().getUid(), isReady);
      if (ready.size() >= 3) {
        fewest.accumulateAndGet(Collections.frequency(ready.values(), true), Math::min);
      }
    }
  }
}
