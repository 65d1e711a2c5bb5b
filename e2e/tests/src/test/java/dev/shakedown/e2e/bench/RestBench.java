package dev.shakedown.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Cluster;
import dev.shakedown.e2e.harness.DemoShop;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@Bench
class RestBench {
  /** At rest means with an audit, a schedule, and a finished run behind it. */
  @Test
  void memoryAndWritesAtRest(TestNamespace ns, Operator operator) throws InterruptedException {
    operator.killAndRestart();
    DemoShop.deploy(ns, "sturdy");
    Experiment.apply(ns, "later", Experiment.podKillOf("sturdy"), "schedule: {cron: '0 0 29 2 *'}");
    var done = Experiment.apply(ns, "done", Experiment.podKillOf("sturdy"), "duration: 10s");
    assertThat(done.awaitRun(1).verdict()).isEqualTo(Verdict.Passed);
    ns.awaitReady("sturdy", 3);
    ns.apply("{apiVersion: shakedown.dev/v1alpha1, kind: ReliabilityAudit, metadata: {name: all}}");
    ns.await(ReliabilityAudit.class, "all", audit -> audit.getStatus().summary() != null);

    int before = operator.writes().size();
    Thread.sleep(Duration.ofMinutes(1));
    var writes = operator.writes().stream().skip(before).toList();

    var others = writes.stream().filter(write -> !write.contains(" leases ")).toList();
    assertThat(writes).as("the lease, which shows that writes are seen").isNotEmpty();
    Table.limit(
        "API writes in a minute at rest, the leader lease aside", "writes", others.size(), 0);
    others.forEach(System.out::println);
    Table.limit("Resident memory at rest", "MiB", new Footprint(operator).residentMib(), 160);
  }

  /** The audits have a namespace each, and a pod starts in another one meanwhile. */
  @Test
  void cpuAtRest(Cluster cluster, TestNamespace elsewhere, Operator operator)
      throws InterruptedException {
    var audited =
        Stream.generate(() -> TestNamespace.create(cluster, "audited")).limit(200).toList();
    try (var _ = new Crowd(cluster, 1_000, 0)) {
      for (var ns : audited) {
        ns.create(Workload.inert("web").replicas(2));
        ns.client().resource(FleetBench.BLANK_AUDIT).inNamespace(ns.name()).create();
      }
      for (var ns : audited) {
        ns.await(ReliabilityAudit.class, "all", audit -> !audit.getStatus().whatIf().isEmpty());
      }
      Thread.sleep(Duration.ofSeconds(35));

      var footprint = new Footprint(operator);
      var before = footprint.cpuTime();
      elsewhere.create(Workload.inert("web").replicas(1));
      Thread.sleep(Duration.ofMinutes(1));
      double percent = footprint.cpuTime().minus(before).toMillis() / 600.0;
      Table.row(
          "CPU at rest with 1,000 experiments and 200 audits",
          Table.format("%.1f%% of a core", percent),
          "",
          "at most 2%",
          percent <= 2);
    } finally {
      audited.forEach(TestNamespace::close);
    }
  }
}
