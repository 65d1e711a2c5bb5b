package dev.shakedown.e2e.bench;

import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Cluster;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;

/** Experiments that wait for a far-off schedule, and others that come due together on demand. */
final class Crowd implements Aborts.Load, AutoCloseable {
  private static final int NAMESPACES = 10;
  private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

  private final List<TestNamespace> idle = new ArrayList<>();
  private final List<TestNamespace> due = new ArrayList<>();

  Crowd(Cluster cluster, int idleOnes, int dueOnes) {
    for (int i = 0; i < NAMESPACES; i++) {
      idle.add(TestNamespace.create(cluster, "idle"));
      create(idle.getLast(), idleOnes / NAMESPACES, "schedule: {cron: '0 0 29 2 *'}");
      if (dueOnes > 0) {
        due.add(TestNamespace.create(cluster, "due"));
        due.getLast().deploy(Workload.inert("web"));
        halt(cluster.client(), due.getLast().name(), true);
        create(due.getLast(), dueOnes / NAMESPACES, "baseline: 10m");
      }
    }
    idle.forEach(ns -> awaitAll(ns, status -> status.phase() != null));
  }

  /** Halts the due ones, and asks again for those that had started. */
  @Override
  public void calm() {
    due.forEach(ns -> halt(ns.client(), ns.name(), true));
    for (var ns : due) {
      awaitAll(ns, status -> status.phase() == Phase.Finished || isHalted(status));
      var again = "{\"metadata\": {\"annotations\": {\"shakedown.dev/run\": \"%s\"}}}";
      experiments(ns).stream()
          .filter(it -> !isHalted(ExperimentStatus.of(it)))
          .forEach(it -> ns.client().resource(it).patch(MERGE, again.formatted(UUID.randomUUID())));
      awaitAll(ns, Crowd::isHalted);
    }
  }

  @Override
  public void stir() {
    due.forEach(ns -> halt(ns.client(), ns.name(), false));
  }

  @Override
  public void close() {
    idle.forEach(TestNamespace::close);
    due.forEach(TestNamespace::close);
  }

  static void halt(KubernetesClient client, String namespace, boolean halted) {
    var patch = "{\"metadata\": {\"annotations\": {\"shakedown.dev/halt\": %s}}}";
    client
        .namespaces()
        .withName(namespace)
        .patch(MERGE, patch.formatted(halted ? "\"true\"" : "null"));
  }

  static void create(TestNamespace ns, int count, String spec) {
    var experiment =
        ns.client()
            .getKubernetesSerialization()
            .unmarshal(
                Experiment.manifest("e", Experiment.podKillOf("web"), spec),
                ResilienceExperiment.class);
    for (int i = 0; i < count; i++) {
      experiment.getMetadata().setName("e" + i);
      ns.client().resource(experiment).inNamespace(ns.name()).create();
    }
  }

  static void awaitAll(TestNamespace ns, Predicate<ExperimentStatus> done) {
    Await.until(
        "the experiments of " + ns.name(),
        Duration.ofMinutes(15),
        () -> experiments(ns).stream().filter(it -> !done.test(ExperimentStatus.of(it))).count(),
        left -> left == 0);
  }

  static List<ResilienceExperiment> experiments(TestNamespace ns) {
    return ns.client()
        .resources(ResilienceExperiment.class)
        .inNamespace(ns.name())
        .list()
        .getItems();
  }

  private static boolean isHalted(ExperimentStatus status) {
    return status.waiting() != null && status.waiting().reason().equals("Halted");
  }
}
