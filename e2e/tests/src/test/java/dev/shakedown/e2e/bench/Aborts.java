package dev.shakedown.e2e.bench;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Cluster;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.Pods;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import io.fabric8.kubernetes.client.Watcher.Action;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.ArrayList;
import java.util.List;

/**
 * Times the way from a bystander's status being patched to unready until a watch sees the
 * NetworkPolicy deleted. Ten runs are started together, and aborted one by one.
 */
final class Aborts implements AutoCloseable {
  private static final int LANES = 10;
  private static final int ROUNDS = Integer.getInteger("bench.rounds", 10);

  private record Lane(TestNamespace ns, Pod bystander, Experiment experiment) {}

  /** Other work for the operator. */
  interface Load {
    /** Makes room for the next ten runs. */
    default void calm() {}

    /** It is called just before they are stopped. */
    default void stir() {}
  }

  private final Load load;
  private final List<Lane> lanes = new ArrayList<>();
  private int runs;

  Aborts(Cluster cluster) {
    this(cluster, new Load() {});
  }

  Aborts(Cluster cluster, Load load) {
    this.load = load;
    for (int i = 0; i < LANES; i++) {
      var ns = TestNamespace.create(cluster, "abort");
      ns.deploy(Workload.inert("web"), Workload.inert("bystander").replicas(1));
      lanes.add(new Lane(ns, ns.pods("bystander").getFirst(), new Experiment(ns, "isolate")));
    }
  }

  Timings byOperator() {
    var timings = new Timings();
    for (int round = 0; round < ROUNDS; round++) {
      var policies = startRuns();
      load.stir();
      for (int i = 0; i < LANES; i++) {
        var lane = lanes.get(i);
        time(lane, policies.get(i), timings);
        // Its clean-up must not fall into the next measurement.
        lane.experiment().await(status -> status.run().cleanAt() != null);
        setReady(lane, true);
      }
      lanes.forEach(lane -> lane.experiment().expect(runs, Verdict.Aborted, "CollateralDamage"));
    }
    return timings;
  }

  /** The least that any operator could do: a watch on the one pod, which deletes the policy. */
  Timings byBareWatch() {
    var timings = new Timings();
    for (int round = 0; round < ROUNDS; round++) {
      load.calm();
      load.stir();
      for (var lane : lanes) {
        var client = lane.ns().client();
        var policy = barePolicy(lane);
        try (var unready =
            new Sighting<>(client.resource(lane.bystander()), (_, pod) -> !Pods.isReady(pod))) {
          unready.then(() -> client.resource(policy).delete());
          time(lane, policy, timings);
        }
        setReady(lane, true);
      }
    }
    return timings;
  }

  /** From the halt annotation on the operator's namespace, until each policy is gone. */
  Timings haltByOperator() {
    var timings = new Timings();
    for (int round = 0; round < ROUNDS; round++) {
      timeHalt(startRuns(), timings);
      lanes.forEach(lane -> lane.experiment().expect(runs, Verdict.Aborted, "Halted"));
    }
    return timings;
  }

  Timings haltByBareWatch() {
    var timings = new Timings();
    var client = lanes.getFirst().ns().client();
    for (int round = 0; round < ROUNDS; round++) {
      load.calm();
      var policies = lanes.stream().map(Aborts::barePolicy).toList();
      try (var halted =
          new Sighting<>(
              client.namespaces().withName(Operator.NAMESPACE),
              (_, it) -> it.getMetadata().getAnnotations().containsKey(Names.HALT_ANNOTATION))) {
        halted.then(
            () -> policies.forEach(it -> Thread.ofPlatform().start(client.resource(it)::delete)));
        timeHalt(policies, timings);
      }
    }
    return timings;
  }

  private void timeHalt(List<NetworkPolicy> policies, Timings timings) {
    var client = lanes.getFirst().ns().client();
    var gone =
        policies.stream()
            .map(it -> new Sighting<>(client.resource(it), (action, _) -> action == Action.DELETED))
            .toList();
    load.stir();
    long start = System.nanoTime();
    try {
      Crowd.halt(client, Operator.NAMESPACE, true);
      gone.forEach(sighting -> timings.add(start, sighting.await()));
    } finally {
      gone.forEach(Sighting::close);
      Crowd.halt(client, Operator.NAMESPACE, false);
    }
  }

  private List<NetworkPolicy> startRuns() {
    load.calm();
    runs++;
    lanes.forEach(this::startRun);
    return lanes.stream().map(Aborts::awaitPolicy).toList();
  }

  private static NetworkPolicy barePolicy(Lane lane) {
    var draft = new NetworkPolicyBuilder().withNewMetadata().withName("bare").endMetadata();
    return lane.ns().client().resource(draft.build()).inNamespace(lane.ns().name()).create();
  }

  private void startRun(Lane lane) {
    if (runs > 1) {
      var patch =
          "{\"metadata\": {\"annotations\": {\"shakedown.dev/run\": \"%d\"}}}".formatted(runs);
      lane.ns()
          .client()
          .resource(lane.experiment().get())
          .patch(PatchContext.of(PatchType.JSON_MERGE), patch);
      return;
    }
    Experiment.apply(
        lane.ns(),
        lane.experiment().name(),
        "target: {workload: {kind: Deployment, name: web}}",
        "fault: {networkPolicy: {direction: Ingress}}",
        Experiment.ENDLESS);
  }

  private static NetworkPolicy awaitPolicy(Lane lane) {
    var policies = lane.ns().client().resources(NetworkPolicy.class).inNamespace(lane.ns().name());
    return Await.until("the policy", () -> policies.list().getItems().getFirst(), _ -> true);
  }

  private static void time(Lane lane, NetworkPolicy policy, Timings timings) {
    var source = lane.ns().client().resource(policy);
    try (var gone = new Sighting<>(source, (action, _) -> action == Action.DELETED)) {
      long start = System.nanoTime();
      setReady(lane, false);
      timings.add(start, gone.await());
    }
  }

  private static void setReady(Lane lane, boolean ready) {
    var patch = "{\"status\": {\"conditions\": [{\"type\": \"Ready\", \"status\": \"%s\"}]}}";
    lane.ns()
        .client()
        .resource(lane.bystander())
        .subresource("status")
        .patch(
            PatchContext.of(PatchType.STRATEGIC_MERGE), patch.formatted(ready ? "True" : "False"));
  }

  @Override
  public void close() {
    lanes.forEach(lane -> lane.ns().close());
  }
}
