package dev.shakedown.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What cannot work is rejected when applied, or Refused before anything is touched. */
@EndToEnd
class FaultRefusalsIT {
  @Test
  void badInputIsRejectedWithTheFieldNamed(TestNamespace ns) {
    Map.ofEntries(
            Map.entry("latency: {}", "latency.delay: Required"),
            Map.entry("latency: {delay: 5 ms}", "latency.delay"),
            Map.entry("latency: {delay: 5ms, jitter: 6ms}", "jitter must not be more than delay"),
            Map.entry("packetLoss: {percent: 0}", "packetLoss.percent"),
            Map.entry("packetLoss: {percent: 100.5}", "packetLoss.percent"),
            Map.entry("partition: {traffic: {ports: [65536]}}", "traffic.ports"),
            Map.entry("partition: {traffic: {peers: [{}]}}", "give exactly one of service"),
            Map.entry(
                "partition: {traffic: {peers: [{cidr: '10.0.0.1 } accept'}]}}", "peers[0].cidr"),
            Map.entry("partition: {traffic: {peers: [{host: 'a b'}]}}", "peers[0].host"),
            Map.entry("partition: {traffic: {peers: [{podSelector: {}}]}}", "peers[0].podSelector"),
            Map.entry("requests: {port: 80}", "must add up to"),
            Map.entry(
                "requests: {port: 80, drop: 60, respond: {percent: 41, status: 503}}",
                "must add up to"),
            Map.entry("requests: {drop: 1}", "give port for requests to the victim, or peer"),
            Map.entry("requests: {port: 80, respond: {percent: 1}}", "give status, grpcStatus"),
            Map.entry(
                "requests: {port: 80, respond: {percent: 1, grpcStatus: OK}}",
                "respond.grpcStatus"),
            Map.entry(
                "requests: {port: 80, respond: {percent: 1, grpcStatus: 503}}",
                "respond.grpcStatus"),
            Map.entry("requests: {port: 80, delay: 500}", "requests.delay"),
            Map.entry("bandwidth: {rate: 10Mb}", "bandwidth.rate"),
            Map.entry("connectionExhaustion: {port: 80, connections: 0}", "connections"),
            Map.entry("dnsFailure: {}, nodeDrain: {}", "give exactly one fault"))
        .forEach(
            (fault, complaint) -> {
              var manifest =
                  Experiment.manifest(
                      "bad",
                      "target: {workload: {kind: Deployment, name: web}}",
                      "fault: {" + fault + "}");
              assertThat(ns.tryApply(manifest).err()).as(fault).contains(complaint);
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"--server-side=false", "--server-side=true"})
  void aDurationWithNoUnitGetsTheRemedyInBothKinds(String how, TestNamespace ns) {
    var experiment =
        Experiment.manifest(
            "bad",
            "target: {workload: {kind: Deployment, name: web}}",
            "fault: {latency: {delay: 500, jitter: 5}}",
            "baseline: 10\nduration: '30'\nstartWithin: 5 m",
            "probes: [{name: web, http: {service: web, timeout: 2}}]");
    var audit =
        "{apiVersion: shakedown.dev/v1alpha1, kind: ReliabilityAudit, metadata: {name: bad}, spec:"
            + " {verify: {duration: 30}}}";

    var errors = ns.tryApply(experiment, how).err() + ns.tryApply(audit, how).err();

    for (var field :
        List.of(
            "latency.delay",
            "latency.jitter",
            "spec.baseline",
            "spec.duration",
            "spec.startWithin",
            "http.timeout",
            "verify.duration")) {
      assertThat(errors)
          .containsPattern(field + ": Invalid value: [^:]*:? ?must be a number and a unit");
    }
    assertThat(errors).doesNotContain("valueUnstructured", "overload");
  }

  @Test
  void aDelayInMinutesThatWasMeantAsMillisecondsIsRefused(TestNamespace ns) {
    ns.deploy(Workload.inert("web").replicas(1));

    var run =
        Faults.onWeb(ns, "slip", "latency: {delay: 500m}", "duration: 8s")
            .expect(Verdict.Refused, "DelayTooLong");

    assertThat(run.message()).contains("fault.latency.delay", "8h20m", "ms milliseconds");
  }

  @Test
  void aDrainTakesNoNumberOfPods(TestNamespace ns) {
    var manifest =
        Experiment.manifest(
            "bad",
            "target: {workload: {kind: Deployment, name: web}, pods: 2}",
            "fault: {nodeDrain: {}}");

    assertThat(ns.tryApply(manifest).err()).contains("leave out target.pods");
  }

  @ParameterizedTest
  @ValueSource(strings = {"latency: {delay: 1s}", "networkPolicy: {}"})
  void aHostNetworkPodGetsNoNetworkFault(String fault, TestNamespace ns) {
    ns.deploy(Workload.inert("web").replicas(1).pod(it -> it.setHostNetwork(true)));
    var experiment = Faults.onWeb(ns, "host", fault, Experiment.BRIEF);

    var run = experiment.expect(Verdict.Refused, "HostNetwork");

    assertThat(Faults.injectorPods(ns, run)).isEmpty();
    assertThat(Faults.leasedObjects(ns)).isEmpty();
    experiment.delete();
  }

  @Test
  @NeedsRoot
  void aPeerThatDoesNotExistIsNamed(TestNamespace ns) {
    ns.deploy(Faults.server("web"));

    var run =
        Faults.onWeb(
                ns,
                "typo",
                "partition: {traffic: {peers: [{service: {name: postgress}}]}}",
                Experiment.BRIEF)
            .expect(Verdict.Refused, "PeerNotFound");

    assertThat(run.message()).contains("postgress, which does not exist");
    Faults.awaitNoInjector(ns, run);
  }

  @Test
  @NeedsRoot
  void aVictimWhoseNamespaceCannotBeFoundIsRefusedWithTheHelmValue(TestNamespace ns) {
    ns.deploy(Workload.inert("web").replicas(1));

    var run =
        Faults.onWeb(ns, "lost", "partition: {}", Experiment.BRIEF)
            .expect(Verdict.Refused, "InjectorFailed");

    assertThat(run.message()).contains("injector.netnsPath");
  }
}
