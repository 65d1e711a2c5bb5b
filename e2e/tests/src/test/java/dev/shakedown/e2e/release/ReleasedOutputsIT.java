package dev.shakedown.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.Command;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.Metrics;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

@EndToEnd
class ReleasedOutputsIT {
  private static final String SMALLEST_EXPERIMENT = Experiment.podKillOf("a");

  @Test
  void theApiServerAcceptsWhatItDidInTheRelease(TestNamespace namespace) {
    var resources =
        Release.document("accepted.yaml")
            .propertyStream()
            .flatMap(kind -> kind.getValue().valueStream().map(it -> resource(kind.getKey(), it)))
            .collect(Collectors.joining("\n"));

    namespace
        .cluster()
        .command("kubectl", "create", "-n", namespace.name(), "--dry-run=server", "-f", "-")
        .input(resources)
        .run()
        .orThrow();
  }

  private static String resource(String kind, JsonNode fields) {
    var resource = Release.parse("{apiVersion: shakedown.dev/v1alpha1, metadata: {name: a}}");
    var spec = Release.parse(kind.equals("ReliabilityAudit") ? "{}" : SMALLEST_EXPERIMENT);
    return resource.put("kind", kind).set("spec", spec.setAll((ObjectNode) fields)).toString();
  }

  @Test
  void runKeepsItsExitCodesAndJUnitXml(TestNamespace namespace, @TempDir Path scratch)
      throws Exception {
    namespace.deploy(
        Workload.inert("quiet").replicas(2),
        Workload.inert("slow").replicas(2).sandbox("ready-after", "5s"));
    var junit = scratch.resolve("junit.xml");
    var refused = podKill("absent", "");

    assertThat(run(namespace, refused).exitCode()).isEqualTo(3);
    assertThat(run(namespace, podKill("quiet", "")).exitCode()).isZero();
    // The failure comes last: nothing is run on top of a target that has not recovered.
    var both =
        run(namespace, refused + podKill("slow", "recovery: {within: 1s}"), "--junit=" + junit);

    assertThat(both.exitCode()).as(both.output()).isEqualTo(1);
    var xml = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(junit.toFile());
    assertThat(shape("", xml.getDocumentElement())).containsAll(Release.lines("junit.txt"));
  }

  @Test
  void anAuditOfAClusterKeepsItsWhatIf(TestNamespace namespace) {
    namespace.deploy(Workload.inert("quiet").replicas(2));

    var audit = namespace.cluster().command(Checkout.CLI, "audit", "-o", "json");

    assertThat(Release.shape(Release.parse(audit.with("-n", namespace.name()).run().out())))
        .containsAll(Release.lines("audit-what-if.txt"));
  }

  @Test
  void theOperatorKeepsItsMetrics(TestNamespace namespace, Operator operator) {
    namespace.deploy(Workload.nginx("web").drainSeconds(2), Workload.inert("quiet").replicas(2));
    Experiment.apply(
            namespace,
            "probed",
            Experiment.podKillOf("web"),
            Experiment.BRIEF,
            "probes: [{name: home, http: {service: web}}]")
        .awaitRun(1);
    var halted =
        Experiment.apply(namespace, "halted", Experiment.podKillOf("quiet"), Experiment.ENDLESS);
    halted.await(status -> status.run() != null);
    halted.annotate("shakedown.dev/halt=now");
    halted.expect(Verdict.Aborted, "Halted");
    // The audit's matrix then has its cells, and nothing more is run.
    namespace.optOut();
    namespace.apply(Release.text("audits.yaml"));

    Await.until(
        "no released series to be missing",
        () -> missingFrom(operator.metrics(), namespace),
        List::isEmpty);
  }

  private static List<String> missingFrom(Metrics metrics, TestNamespace namespace) {
    var missing = new ArrayList<>(Release.lines("metrics.txt"));
    metrics.text().lines().forEach(line -> missing.remove(line.replace("# ", "")));
    for (var sample : metrics.all()) {
      if (namespace.name().equals(sample.labels().get("namespace"))) {
        sample
            .labels()
            .forEach(
                (label, value) -> {
                  missing.remove(sample.name() + " " + label);
                  missing.remove(sample.name() + " " + label + "=" + value);
                });
      }
    }
    return missing;
  }

  private static String podKill(String deployment, String more) {
    return "---\n"
        + Experiment.manifest(deployment, Experiment.podKillOf(deployment), Experiment.BRIEF, more);
  }

  private static Command.Result run(TestNamespace namespace, String experiments, String... flags) {
    var command = namespace.cluster().command(Checkout.CLI, "run", "-", "-n", namespace.name());
    return command.with(flags).input(experiments).run();
  }

  /** The path of each element and attribute, and of each attribute with its value. */
  private static List<String> shape(String parent, Element element) {
    var path = parent + "/" + element.getTagName();
    var paths = new ArrayList<>(List.of(path));
    for (int i = 0; i < element.getAttributes().getLength(); i++) {
      var attribute = element.getAttributes().item(i);
      paths.add(path + "/@" + attribute.getNodeName());
      paths.add(paths.getLast() + "=" + attribute.getNodeValue());
    }
    for (var node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node instanceof Element child) {
        paths.addAll(shape(path, child));
      }
    }
    return paths;
  }
}
