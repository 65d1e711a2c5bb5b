package dev.shakedown.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.pod.RollingRestart;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Cluster;
import dev.shakedown.e2e.harness.DisturbsOperator;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.NeedsSandbox;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.Pods;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds runs in a phase, kills the operator with SIGKILL, and starts it again. */
@DisturbsOperator
@NeedsSandbox
class CrashInEachPhaseIT {
  private static final List<Phase> PHASES =
      List.of(Phase.Waiting, Phase.Baseline, Phase.Injecting, Phase.Recovering);
  private static final String POD_KILL = "podKill: {}";

  private final List<TestNamespace> namespaces = new CopyOnWriteArrayList<>();

  /** {@code check} looks for what the fault may have left. */
  private record Held(Experiment experiment, Phase phase, Runnable check) {}

  @AfterEach
  void deleteNamespaces() {
    namespaces.forEach(TestNamespace::close);
  }

  @Test
  void aPodKillIsNeverRepeatedAndNeverPassed(Cluster cluster, Operator operator) {
    crash(Faults.together(PHASES, phase -> evicting(cluster, POD_KILL, phase)), operator);
  }

  static Stream<Arguments> everyFaultInEachPhase() {
    return PHASES.stream()
        .flatMap(phase -> Faults.crashMatrix(_ -> true).map(faults -> Arguments.of(phase, faults)));
  }

  @Tag("soak")
  @NeedsRoot
  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("everyFaultInEachPhase")
  void everyFaultEndsInATrueVerdictWithNothingLeft(
      Phase phase, List<FaultType> faults, Cluster cluster, Operator operator) {
    crash(
        Faults.startAll(
            faults,
            type ->
                switch (type.disruption()) {
                  case REMOVES_PODS -> evicting(cluster, Faults.example(type), phase);
                  case DEGRADES_PODS, RESTARTS_CONTAINERS ->
                      network(cluster, Faults.example(type), phase);
                }),
        operator);
  }

  @Test
  @Tag("soak")
  void aRollingRestartTakesNoFurtherPodAfterACrashOrAHalt(Cluster cluster, Operator operator) {
    List<Experiment> rolls =
        Faults.together(
            List.of("crashed", "halted"),
            name -> {
              TestNamespace namespace = namespace(cluster, name, Phase.Injecting);
              namespace.deploy(Workload.inert("web").asStatefulSet());
              Pods.keepSuccessorsUnready(namespace, "web");
              var roll =
                  Experiment.apply(
                      namespace,
                      name,
                      "target: {workload: {kind: StatefulSet, name: web}}\n"
                          + "fault: {rollingRestart: {}}",
                      timing(Phase.Injecting));
              roll.await(status -> status.run().proof().counters().get("gone") == 1);
              return roll;
            });
    Faults.halt(rolls.getLast());

    operator.kill();
    for (Experiment roll : rolls) {
      Pods.setReady(roll.namespace().await(Pod.class, "web-2", _ -> true), true);
    }
    operator.start();

    rolls.getFirst().expect(Verdict.Inconclusive, "OperatorRestarted");
    for (Experiment roll : rolls) {
      List<Run.Victim> victims = roll.status().run().victims();
      assertThat(uids(roll.namespace())).contains(victims.get(1).uid(), victims.get(2).uid());
    }
  }

  private static void crash(List<Held> runs, Operator operator) {
    operator.killAndRestart();
    for (Held held : runs) {
      if (held.phase == Phase.Waiting) {
        // The new operator proves that it is there by answering an edit.
        held.experiment.patchSpec("{\"startWithin\": \"9m\"}");
        assertThat(held.experiment.await(status -> status.observedGeneration() == 2).run())
            .isNull();
      } else {
        assertThat(held.experiment.expect(Verdict.Inconclusive, "OperatorRestarted").message())
            .doesNotContain("not confirmed");
      }
      TestNamespace namespace = held.experiment.namespace();
      assertThat(Faults.leasedObjects(namespace) + Faults.labelledPods(namespace)).isEmpty();
      held.check.run();
    }
  }

  private Held evicting(Cluster cluster, String fault, Phase phase) {
    TestNamespace namespace = namespace(cluster, fault, phase);
    // A rolling restart waits for each replacement, so it gets to Recovering only with one pod.
    namespace.deploy(
        Workload.inert("web")
            .asStatefulSet()
            .replicas(fault.contains(RollingRestart.TYPE.name()) ? 1 : 3));
    // From now on a replacement never gets ready, which holds the run in Recovering.
    Pods.keepSuccessorsUnready(namespace, "web");
    Set<String> original = uids(namespace);
    var experiment =
        Experiment.apply(
            namespace,
            "run",
            "target: {workload: {kind: StatefulSet, name: web}}\nfault: {%s}".formatted(fault),
            Faults.ONLY_POD,
            timing(phase));
    Run run = experiment.awaitPhase(phase);
    if (phase == Phase.Injecting || phase == Phase.Recovering) {
      run.victims().forEach(victim -> original.remove(victim.uid()));
      Await.until(
          "the victims to go",
          () -> run.victims().stream().noneMatch(victim -> uids(namespace).contains(victim.uid())));
    }
    return new Held(experiment, phase, () -> assertThat(uids(namespace)).containsAll(original));
  }

  private Held network(Cluster cluster, String fault, Phase phase) {
    TestNamespace namespace = namespace(cluster, fault, phase);
    Pod web = Faults.deployWebAndPeer(namespace);
    String before = Faults.tablesAndQdiscs(web);
    var experiment = Faults.onWeb(namespace, "run", fault, Faults.WATCH_PEER, timing(phase));
    if (phase == Phase.Recovering) {
      experiment.awaitPhase(Phase.Injecting);
      Pods.setReady(web, false);
    }
    experiment.awaitPhase(phase);
    return new Held(
        experiment,
        phase,
        () -> assertThat(Faults.tablesAndQdiscs(web)).as(fault).isEqualTo(before));
  }

  private TestNamespace namespace(Cluster cluster, String fault, Phase phase) {
    var namespace = TestNamespace.create(cluster, phase + fault);
    namespaces.add(namespace);
    if (phase == Phase.Waiting) {
      namespace
          .kubectl("annotate", "namespace", namespace.name(), "shakedown.dev/halt=true")
          .orThrow();
    }
    return namespace;
  }

  private static String timing(Phase phase) {
    return "recovery: {within: 10m}\n"
        + switch (phase) {
          case Baseline -> "baseline: 10m";
          case Recovering -> "baseline: 1s\nduration: 8s";
          case Waiting, Injecting, Finished -> Experiment.ENDLESS;
        };
  }

  private static Set<String> uids(TestNamespace namespace) {
    return namespace.pods("web").stream()
        .map(pod -> pod.getMetadata().getUid())
        .collect(Collectors.toCollection(HashSet::new));
  }
}
