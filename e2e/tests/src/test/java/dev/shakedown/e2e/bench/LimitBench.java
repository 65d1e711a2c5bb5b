package dev.shakedown.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.e2e.bench.PaddedApi.Padding;
import dev.shakedown.e2e.harness.Cluster;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The largest cluster that Kubernetes supports, as copies of one real workload and one node. */
@Bench
class LimitBench {
  private static final int PODS = Integer.getInteger("bench.pods", 150_000);
  private static final int PODS_EACH = 10;
  private static final int NODES = PODS / 30;
  private static final int MEMORY_MIB = Integer.getInteger("bench.memory", 1536);
  private static final String ORIGINAL = "original";

  @Test
  void aHundredAndFiftyThousandPodsOnFiveThousandNodes(TestNamespace ns, Operator operator) {
    ns.deploy(Workload.inert(ORIGINAL).replicas(PODS_EACH).serving(8080, "/"));
    try (var api = new PaddedApi(ns.cluster(), copies(ns))) {
      setEnv(
          ns.cluster(),
          "KUBERNETES_MASTER=" + api.url(),
          "_JAVA_OPTIONS=-XX:MaxRAM=" + MEMORY_MIB + "m");
      try {
        var pods = Table.format("%,d", PODS);
        double first = FleetBench.firstAudit(ns, operator);
        assertThat(FleetBench.audit(ns).get().getStatus().summary().workloads())
            .isEqualTo(PODS / PODS_EACH + 1);
        Table.row(
            Table.format("First audit of %s pods on %,d nodes", pods, NODES),
            Table.format("%.1f s", first / 1000),
            "",
            "it finishes",
            true);
        FleetBench.abortsDuringAudits(ns, pods);
        Table.limit(
            "Resident memory at " + pods + " pods, peak",
            "MiB",
            new Footprint(operator).peakResidentMib(),
            MEMORY_MIB);
      } finally {
        FleetBench.audit(ns).delete();
        setEnv(ns.cluster(), "KUBERNETES_MASTER-", "_JAVA_OPTIONS-");
      }
    }
  }

  private static Map<String, Padding> copies(TestNamespace ns) {
    var client = ns.client();
    var node = client.nodes().list().getItems().getFirst();
    var nodeName = node.getMetadata().getName();
    var pod = ns.pods(ORIGINAL).getFirst();
    pod.getSpec().setNodeName("@node");
    pod.getMetadata().setName(pod.getMetadata().getGenerateName() + "@number");
    var replicaSet =
        ns.get(ReplicaSet.class, pod.getMetadata().getOwnerReferences().getFirst().getName());
    var podJson = client.getKubernetesSerialization().asJson(pod);
    var nodeJson = client.getKubernetesSerialization().asJson(node);
    return Map.of(
        "/api/v1/nodes", new Padding(NODES, i -> nodeJson.replace(nodeName, "n" + i)),
        "/api/v1/pods",
            new Padding(
                PODS,
                i ->
                    copy(podJson, i / PODS_EACH)
                        .replace("@node", "n" + i % NODES)
                        .replace("@number", "" + i)),
        "/api/v1/services", oneEach(ns, ns.get(Service.class, ORIGINAL)),
        "/apis/apps/v1/deployments", oneEach(ns, ns.get(Deployment.class, ORIGINAL)),
        "/apis/apps/v1/replicasets", oneEach(ns, replicaSet));
  }

  private static Padding oneEach(TestNamespace ns, HasMetadata original) {
    var json = ns.client().getKubernetesSerialization().asJson(original);
    return new Padding(PODS / PODS_EACH, i -> copy(json, i));
  }

  /** With a name and UIDs of its own, by which the objects of one workload find each other. */
  private static String copy(String json, int workload) {
    return json.replace(ORIGINAL, "w" + workload)
        .replace("\"uid\":\"", "\"uid\":\"" + workload + "-");
  }

  private static void setEnv(Cluster cluster, String... variables) {
    var command =
        cluster.command("kubectl", "-n", Operator.NAMESPACE, "set", "env", "deployment/shakedown");
    command.with(variables).run().orThrow();
    cluster.operator().awaitReady();
  }
}
