package dev.shakedown.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.network.PacketFault;
import dev.shakedown.core.fault.network.PolicyFault;
import dev.shakedown.core.fault.process.CpuThrottle;
import dev.shakedown.core.fault.process.Freeze;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Cluster;
import dev.shakedown.e2e.harness.DisturbsOperator;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.Pods;
import dev.shakedown.e2e.harness.TestNamespace;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No fault outlives an operator and injectors that are all killed with SIGKILL. */
@DisturbsOperator
@NeedsRoot
class FaultCrashIT {
  private static final Duration INJECTOR_PROMISE = Duration.ofSeconds(10);

  /** The lease's 12 s, and time for Kubernetes' own controllers on a busy machine. */
  private static final Duration JOB_PROMISE = Duration.ofSeconds(25);

  private final List<TestNamespace> namespaces = new CopyOnWriteArrayList<>();

  private record Case(
      FaultType fault, TestNamespace ns, Pod web, Pod peer, String before, Experiment experiment) {}

  @AfterEach
  void deleteNamespaces() {
    namespaces.forEach(TestNamespace::close);
  }

  @Test
  void eachKindOfLeaseEndsItsFault(TestNamespace ns, Operator operator) {
    crashDuring(List.of(PacketFault.PARTITION, Freeze.TYPE, PolicyFault.TYPE), ns, operator);
  }

  static Stream<List<FaultType>> degradingFaults() {
    return Faults.crashMatrix(type -> type.disruption() == FaultType.Disruption.DEGRADES_PODS);
  }

  @Tag("soak")
  @ParameterizedTest(name = "group {index}")
  @MethodSource("degradingFaults")
  void everyFaultEnds(List<FaultType> faults, TestNamespace ns, Operator operator) {
    crashDuring(faults, ns, operator);
  }

  /** One victim of each fault has an injector that still works, and one has a frozen one. */
  @Test
  @Tag("soak")
  void aFrozenOperatorHoldsNoContainer(Cluster cluster, Operator operator) {
    List<Case> cases =
        Faults.together(
            List.of(Freeze.TYPE, CpuThrottle.TYPE, Freeze.TYPE, CpuThrottle.TYPE),
            fault -> start(fault, cluster));
    List<Pod> injectors =
        cases.stream()
            .limit(2)
            .flatMap(it -> Faults.injectorPods(it.ns, it.experiment.status().run()).stream())
            .toList();
    Pod frozen = operator.pod();

    Faults.together(injectors, pod -> signal(pod, "STOP"));
    Pods.signal(frozen, "STOP");
    var lastHeartbeat = Instant.now();
    try {
      Faults.together(cases, it -> awaitEnd(it, lastHeartbeat));
    } finally {
      Pods.signal(frozen, "CONT");
    }

    for (Case it : cases) {
      Run run = it.experiment.awaitRun(1);
      assertThat(run.verdict()).as(run.message()).isEqualTo(Verdict.Inconclusive);
      assertThat(Faults.isTraced(it.web)).as("it is not held again").isFalse();
    }
  }

  /** All at once, with a drain in the test's own namespace, so that the operator dies only once. */
  private void crashDuring(List<FaultType> faults, TestNamespace drained, Operator operator) {
    drained.deploy(NodeDrainIT.pinned());
    var drain = Faults.onWeb(drained, "drain", "nodeDrain: {}", Experiment.ENDLESS);
    List<Case> cases = Faults.startAll(faults, fault -> start(fault, drained.cluster()));
    NodeDrainIT.awaitUnschedulable(drained);
    List<Pod> injectors =
        cases.stream()
            .flatMap(it -> Faults.injectorPods(it.ns, it.experiment.status().run()).stream())
            .toList();
    injectors.forEach(pod -> Pods.annotate(pod, "hold", "true"));

    // Frozen first, since an injector that saw the operator die would clean up by itself.
    Faults.together(injectors, pod -> signal(pod, "STOP"));
    var lastHeartbeat = Instant.now();
    operator.kill();
    Faults.together(injectors, pod -> signal(pod, "KILL"));

    Faults.together(cases, it -> awaitEnd(it, lastHeartbeat));
    Await.until("the drain to end", () -> Faults.leasedObjects(drained), String::isEmpty);
    assertThat(Duration.between(lastHeartbeat, Instant.now())).isLessThan(JOB_PROMISE);

    injectors.forEach(Pods::release);
    operator.start();
    drain.expect(Verdict.Inconclusive, "OperatorRestarted");
    drained.awaitReady("web", 1);
    for (Case it : cases) {
      it.experiment.expect(Verdict.Inconclusive, "OperatorRestarted");
      assertThat(Faults.tablesAndQdiscs(it.web)).as(it.fault.name()).isEqualTo(it.before);
      assertThat(Faults.leasedObjects(it.ns) + Faults.labelledPods(it.ns))
          .as(it.fault.name())
          .isEmpty();
    }
  }

  private Case start(FaultType fault, Cluster cluster) {
    var ns = TestNamespace.create(cluster, fault.name());
    namespaces.add(ns);
    var web = Faults.deployWebAndPeer(ns);
    var before = Faults.tablesAndQdiscs(web);
    return new Case(fault, ns, web, Faults.only(ns, "peer"), before, Faults.holdExample(ns, fault));
  }

  private static Duration awaitEnd(Case it, Instant lastHeartbeat) {
    // What counts is when the first try that worked began: its own length is the machine's.
    Instant normalAt =
        Await.until(
            "normal traffic after " + it.fault,
            () -> {
              var began = Instant.now();
              return Faults.trafficIsNormal(it.web, it.peer) ? began : null;
            },
            Objects::nonNull);
    var took = Duration.between(lastHeartbeat, normalAt);
    System.out.printf("%s: traffic normal %s after the crash%n", it.fault, Durations.format(took));
    if (!it.fault.needsInjector()) {
      assertThat(took).isLessThan(JOB_PROMISE);
    } else {
      assertThat(took).as(it.fault.name()).isLessThan(INJECTOR_PROMISE);
    }
    if (it.fault.needsInjector() && !it.fault.signalsProcesses()) {
      assertThat(Faults.tablesAndQdiscs(it.web))
          .as("the kernel alone ended it")
          .contains("shakedown_");
    }
    return took;
  }

  @Test
  @Tag("soak")
  void theLabelOfAnExperimentDeletedWithNoOperatorIsRemovedLater(
      TestNamespace ns, Operator operator) {
    Faults.deployWebAndPeer(ns);
    var experiment = Faults.cutWeb(ns, "networkPolicy: {}");
    operator.kill();

    experiment.delete();

    Await.until("the policy to go", () -> Faults.leasedObjects(ns), String::isEmpty);
    assertThat(Faults.labelledPods(ns)).isNotEmpty();
    operator.start();
    Await.until("the label to go", () -> Faults.labelledPods(ns), String::isEmpty);
  }

  private static Pod signal(Pod pod, String signal) {
    Pods.signal(pod, signal);
    return pod;
  }
}
