package dev.shakedown.e2e.bench;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.e2e.harness.Cluster;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.TestNamespace;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Comes last, and leaves its 20,000 pods behind: removing them takes longer than a new sandbox. */
@Bench
@Order(Integer.MAX_VALUE)
class FleetBench {
  static final String BLANK_AUDIT =
      "{\"apiVersion\": \"shakedown.dev/v1alpha1\", \"kind\": \"ReliabilityAudit\", \"metadata\":"
          + " {\"name\": \"all\"}, \"spec\": {}}";
  private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

  @Test
  void twoThousandWorkloadsInOneNamespace(Cluster cluster, Operator operator) {
    var ns = TestNamespace.create(cluster, "fleet");
    var fleet = new Fleet(ns);
    fleet.growTo(200);
    double tenth = firstAudit(ns, operator);
    audit(ns).delete();
    fleet.growTo(2000);

    double list = fleet.listMillis();
    double first = firstAudit(ns, operator);
    Table.ratio(
        "First audit of 2,000 workloads and 20,000 pods, against listing them",
        "ms",
        first,
        list,
        1.2);
    Table.ratio("The same, against a tenth of the objects", "ms", first, tenth, 12);

    var changes = changes(ns);
    Table.limit(
        "A workload changes to its finding in status, p50 of 20",
        "ms",
        changes.percentile(50),
        500);
    Table.limit("The same, the slowest", "ms", changes.percentile(100), 500);

    abortsDuringAudits(ns, "20,000");
    var peak = new Footprint(operator).peakResidentMib();
    Table.limit(
        "Resident memory at 20,000 pods, the peak through all of the above", "MiB", peak, 300);
  }

  static void abortsDuringAudits(TestNamespace ns, String pods) {
    try (var aborts = new Aborts(ns.cluster())) {
      var atRest = aborts.byOperator();
      var busy = new AtomicBoolean(true);
      var auditing = CompletableFuture.runAsync(() -> auditWhile(ns, busy));
      var duringAudit = aborts.byOperator();
      busy.set(false);
      auditing.join();
      for (int percent : new int[] {50, 99}) {
        var what = "Abort during audits of %s pods, p%d, against at rest".formatted(pods, percent);
        Table.ratio(what, "ms", duringAudit.percentile(percent), atRest.percentile(percent), 2);
      }
    }
  }

  /** By an operator that has just started, and so has nothing cached or compiled. */
  static double firstAudit(TestNamespace ns, Operator operator) {
    operator.killAndRestart();
    try (var done = sighting(ns, status -> status.summary() != null)) {
      long start = System.nanoTime();
      ns.client().resource(BLANK_AUDIT).inNamespace(ns.name()).create();
      return Timings.between(start, done.await());
    }
  }

  private static Timings changes(TestNamespace ns) {
    var timings = new Timings();
    for (int i = 0; i < 20; i++) {
      // Status keeps only the first findings, by name.
      var name = "w" + (1000 + i);
      Predicate<AuditStatus> reported =
          status ->
              status.findings().stream()
                  .anyMatch(
                      it -> it.resource().name().equals(name) && it.check().startsWith("rollout/"));
      var deployment = ns.client().resource(ns.get(Deployment.class, name));
      try (var found = sighting(ns, reported)) {
        long start = System.nanoTime();
        deployment.patch(
            MERGE, "{\"spec\": {\"strategy\": {\"type\": \"Recreate\", \"rollingUpdate\": null}}}");
        timings.add(start, found.await());
      }
    }
    return timings;
  }

  /** Each edit of the spec makes the operator audit everything again. */
  private static void auditWhile(TestNamespace ns, AtomicBoolean busy) {
    for (int edit = 0; busy.get(); edit++) {
      var patch = "{\"spec\": {\"failOn\": \"%s\"}}".formatted(edit % 2 == 0 ? "Low" : "High");
      long generation = audit(ns).patch(MERGE, patch).getMetadata().getGeneration();
      try (var done = sighting(ns, status -> status.observedGeneration() == generation)) {
        done.await();
      }
    }
  }

  private static Sighting<ReliabilityAudit> sighting(
      TestNamespace ns, Predicate<AuditStatus> wanted) {
    return new Sighting<>(audit(ns), (_, audit) -> wanted.test(AuditStatus.of(audit)));
  }

  static Resource<ReliabilityAudit> audit(TestNamespace ns) {
    return ns.client().resources(ReliabilityAudit.class).inNamespace(ns.name()).withName("all");
  }
}
