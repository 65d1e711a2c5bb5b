package dev.shakedown.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.core.fault.request.RequestFault;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.Pods;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** What the tests of faults share. */
final class Faults {
  /** Lets a workload's only pod be the victim. */
  static final String ONLY_POD = "blastRadius: {minReady: 0, maxPercent: 100}";

  /** In place of the derived probe, which would stop a run that cuts its target off. */
  static final String WATCH_PEER = "probes: [{name: peer, tcp: {service: peer, rate: 5}}]";

  private static final String FAULT_LABEL = "shakedown.dev/fault";

  private Faults() {}

  /** The catalogue's example, as the inside of {@code fault: {...}}. */
  static String example(FaultType type) {
    String json = new KubernetesSerialization().asJson(type.example());
    return json.substring(1, json.length() - 1);
  }

  /**
   * The catalogue, and {@code requests} once more on calls to a peer, which has other rules. They
   * come in groups that leave room under the sandbox's ceiling of ten victims.
   */
  static Stream<List<FaultType>> crashMatrix(Predicate<FaultType> wanted) {
    FaultType type = RequestFault.TYPE;
    var toPeer = "requests: {peer: {service: {name: peer}}, drop: 100}";
    var outgoing =
        new FaultType(
            type.name(),
            type.lifetime(),
            type.disruption(),
            type.authorRight(),
            type.proofCounter(),
            new KubernetesSerialization().unmarshal(toPeer, FaultSpec.class),
            type.parser());
    return Stream.concat(FaultCatalogue.ALL.stream(), Stream.of(outgoing))
        .filter(wanted)
        .gather(Gatherers.windowFixed(9));
  }

  /** Deploys one networked nginx named web, and one named peer. Returns web's pod. */
  static Pod deployWebAndPeer(TestNamespace ns) {
    ns.deploy(server("web"), server("peer"));
    return only(ns, "web");
  }

  static Workload server(String name) {
    return Workload.nginx(name).replicas(1).networked();
  }

  static Pod only(TestNamespace ns, String app) {
    return ns.awaitReady(app, 1).getFirst();
  }

  static Experiment onWeb(TestNamespace ns, String name, String fault, String... more) {
    var target =
        Stream.of(
            "target: {workload: {kind: Deployment, name: web}}",
            "fault: {" + fault + "}",
            ONLY_POD);
    return Experiment.apply(
        ns, name, Stream.concat(target, Stream.of(more)).toArray(String[]::new));
  }

  /** Starts a fault on web that lasts until the test ends it, and waits until traffic feels it. */
  static Experiment cutWeb(TestNamespace ns, String fault) {
    var experiment = onWeb(ns, "cut", fault, Experiment.ENDLESS, WATCH_PEER);
    experiment.awaitPhase(Phase.Injecting);
    var web = only(ns, "web");
    var peer = only(ns, "peer");
    Await.until("the fault to be felt", () -> !trafficIsNormal(web, peer));
    return experiment;
  }

  /** The same for a type's example. One that breaks nothing must not be felt. */
  static Experiment holdExample(TestNamespace ns, FaultType type) {
    if (!FaultCatalogue.parse(type.example()).breaksNothing()) {
      return cutWeb(ns, example(type));
    }
    var experiment = onWeb(ns, "cut", example(type), Experiment.ENDLESS, WATCH_PEER);
    experiment.awaitProof();
    Await.until("normal traffic", () -> trafficIsNormal(only(ns, "web"), only(ns, "peer")));
    return experiment;
  }

  static boolean trafficIsNormal(Pod web, Pod peer) {
    return fetches(peer, web.getStatus().getPodIP())
        && fetches(web, "peer")
        && !isTraced(web)
        && openConnections(web) < 20;
  }

  /** A throttled nginx still answers in time, so only the kernel shows that it is held. */
  static boolean isTraced(Pod pod) {
    var script =
        "ss -Htlnp 'sport = 8080' | sed -nE 's|.*pid=([0-9]+).*|/proc/\\1/status|p' | xargs -r grep"
            + " -c 'TracerPid:.[1-9]' -h";
    return Pods.inNetwork(pod, "sh", "-c", script).run().out().contains("1");
  }

  /** nginx shrugs idle connections off, so only their number shows that they are held. */
  private static long openConnections(Pod pod) {
    return Pods.inNetwork(pod, "ss", "-Htn", "state", "established", "sport = 8080")
        .run()
        .orThrow()
        .lines()
        .count();
  }

  /** Whether an HTTP request from this pod gets a 200 within two seconds. */
  static boolean fetches(Pod from, String host) {
    var script =
        "exec 3<>/dev/tcp/$0/8080 && printf 'GET / HTTP/1.0\\r"
            + "\\n"
            + "\\r"
            + "\\n"
            + "' >&3 && read -r -u 3 line && echo $line";
    return Pods.inNetwork(from, "timeout", "2", "bash", "-c", script, host)
        .run()
        .out()
        .contains(" 200 ");
  }

  /** The sandbox rewrites the rules of its own table, so tables are compared by name. */
  static String tablesAndQdiscs(Pod pod) {
    return Pods.inNetwork(pod, "sh", "-c", "nft list tables | sort; tc qdisc show").run().orThrow();
  }

  static void awaitRestored(Pod pod, String before) {
    Await.until("the victim to be as it was", () -> tablesAndQdiscs(pod), before::equals);
  }

  static List<Pod> injectorPods(TestNamespace ns, Run run) {
    return ns.client()
        .pods()
        .inNamespace(Operator.NAMESPACE)
        .withLabel(FAULT_LABEL, run.faultId())
        .list()
        .getItems();
  }

  static void awaitNoInjector(TestNamespace ns, Run run) {
    var jobs =
        ns.client()
            .resources(Job.class)
            .inNamespace(Operator.NAMESPACE)
            .withLabel(FAULT_LABEL, run.faultId());
    Await.until("the injector's Job to go", () -> jobs.list().getItems(), List::isEmpty);
  }

  /** The leases, policies and placeholders in the namespace. */
  static String leasedObjects(TestNamespace ns) {
    return ns.kubectl("get", "jobs,networkpolicies,pods", "-l", FAULT_LABEL, "-o", "name")
        .orThrow();
  }

  static String labelledPods(TestNamespace ns) {
    return ns.kubectl("get", "pods", "-l", "shakedown.dev/isolated", "-o", "name").orThrow();
  }

  static Run halt(Experiment experiment) {
    experiment.annotate("shakedown.dev/halt=now");
    var run = experiment.expect(Verdict.Aborted, "Halted");
    assertThat(run.cleanAt()).as(run.message()).isNotNull();
    return run;
  }

  /** A fault starts JVMs, and more than three faults that start at once overload two cores. */
  static <T, R> List<R> startAll(List<T> inputs, Function<T, R> start) {
    var turns = new Semaphore(3);
    return together(
        inputs,
        it -> {
          turns.acquireUninterruptibly();
          try {
            return start.apply(it);
          } finally {
            turns.release();
          }
        });
  }

  static <T, R> List<R> together(List<T> inputs, Function<T, R> work) {
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      var started =
          inputs.stream()
              .map(it -> CompletableFuture.supplyAsync(() -> work.apply(it), threads))
              .toList();
      return started.stream().map(CompletableFuture::join).toList();
    }
  }
}
