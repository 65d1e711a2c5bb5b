package dev.shakedown.core.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shakedown.api.Durations;
import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.core.audit.model.ClusterView;
import dev.shakedown.core.audit.model.Inventory;
import dev.shakedown.core.evidence.Evidence;
import dev.shakedown.core.evidence.StudiedCall;
import dev.shakedown.core.evidence.Subject;
import dev.shakedown.core.evidence.Trial;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.kube.model.KubernetesVersion;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.kube.read.ObjectReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/**
 * One entry of {@code checks/TOPIC.yaml}: the sound workload {@code web} of {@code
 * checks/sound.yaml}, some changes to it, and every finding that must result.
 *
 * <ul>
 *   <li>{@code workload}, {@code pod}, {@code container}, {@code service}, {@code budget}: patches;
 *   <li>{@code autoscaler}, {@code policies}, {@code others}, {@code add}, {@code remove}: objects;
 *   <li>{@code nodes} (the first letter is the zone), {@code pods}, {@code owner}, {@code unseen},
 *       {@code trial}, {@code calls}: live state;
 *   <li>{@code version}: the Kubernetes version;
 *   <li>{@code finds}, {@code says}, {@code nearly}: the result, and the check that must stay
 *       silent.
 * </ul>
 */
public record Case(JsonNode entry) {
  public static final String NAMESPACE = "shop";
  public static final ObjectMapper JSON = new ObjectMapper();

  public static List<Case> all() {
    return Rules.all().stream()
        .map(rule -> rule.check().topic())
        .distinct()
        .flatMap(topic -> yaml(resource(topic)).valueStream())
        .map(Case::new)
        .toList();
  }

  public static Case of(String yaml) {
    return new Case(yaml(yaml));
  }

  public static JsonNode yaml(String text) {
    return JSON.valueToTree(new Load(LoadSettings.builder().build()).loadFromString(text));
  }

  public List<String> finds() {
    return entry.path("finds").valueStream().map(JsonNode::asText).toList();
  }

  /** Whether an API server would refuse one of its objects. */
  public boolean isRefused() {
    return finds().stream().anyMatch(label -> label.startsWith("api/"));
  }

  public boolean isLive() {
    return entry.has("nodes") || entry.has("unseen") || entry.has("trial") || entry.has("calls");
  }

  public List<ObjectNode> objects() {
    var objects = workload("web", entry);
    entry
        .path("others")
        .properties()
        .forEach(other -> objects.addAll(workload(other.getKey(), other.getValue())));
    entry.path("nodes").forEach(node -> objects.add(node(node.asText())));
    return objects;
  }

  public Inventory inventory(List<ObjectNode> objects) {
    var read =
        objects.stream()
            .flatMap(
                object ->
                    ObjectReader.read(JSON.convertValue(object, Map.class), NAMESPACE).stream())
            .toList();
    var unseen =
        entry
            .path("unseen")
            .valueStream()
            .map(kind -> Kind.valueOf(kind.asText()))
            .collect(toSet());
    return (isLive() ? Inventory.ofCluster(read, unseen, null) : Inventory.ofFiles(read))
        .withVersion(
            KubernetesVersion.parse(
                entry.path("version").asText(KubernetesVersion.NEWEST.toString())));
  }

  public AuditReport audit() {
    return audit(objects());
  }

  public AuditReport audit(List<ObjectNode> objects) {
    var view = new ClusterView(inventory(objects));
    if (entry.has("trial")) {
      var trial =
          new Trial(
              "kill",
              entry.at("/trial/passed").asBoolean(),
              100,
              entry.at("/trial/lost").asLong(),
              "It did not recover.");
      view.learn(
          new Evidence(
              AuditScope.everything(view).workloads(view).stream()
                  .filter(
                      workload -> workload.ref().equals(new Ref("Deployment", NAMESPACE, "web")))
                  .collect(
                      toMap(
                          web -> new Subject(web.ref(), "podKill", null, web.revision()),
                          _ -> trial)),
              List.of(),
              List.of()));
    }
    view.learn(
        view.evidence()
            .and(
                new Evidence(
                    Map.of(),
                    List.of(),
                    entry.path("calls").valueStream().map(Case::call).toList())));
    return new Auditor(Rules.all())
        .audit(view, AuditScope.everything(view), Exemptions.unscoped(List.of(), Instant.EPOCH));
  }

  @Override
  public String toString() {
    return entry.path("name").asText();
  }

  /** The part of a strategic merge that patches here use. An end-to-end test tries the real one. */
  public static void merge(JsonNode target, JsonNode patch) {
    var object = (ObjectNode) target;
    if (patch.has("$patch")) {
      object.removeAll();
    }
    for (var field : patch.properties()) {
      var value = field.getValue();
      var key =
          Map.of(
                  "containers",
                  "name",
                  "initContainers",
                  "name",
                  "topologySpreadConstraints",
                  "topologyKey")
              .get(field.getKey());
      if (value.isNull() || field.getKey().equals("$patch")) {
        object.remove(field.getKey());
      } else if (value.isObject()) {
        merge(object.withObjectProperty(field.getKey()), value);
      } else if (key != null) {
        ArrayNode items = object.withArrayProperty(field.getKey());
        value.forEach(
            item ->
                merge(
                    items
                        .valueStream()
                        .filter(old -> old.get(key).equals(item.get(key)))
                        .findFirst()
                        .orElseGet(items::addObject),
                    item));
      } else {
        object.set(field.getKey(), value.deepCopy());
      }
    }
  }

  /** A forced call from a Deployment to port 80 of a Service. */
  private static StudiedCall call(JsonNode given) {
    ObjectNode fields = given.deepCopy();
    fields.remove(List.of("from", "to", "waited", "abandoned", "masked", "symptoms"));
    var dependency =
        JSON.convertValue(fields, Dependency.class)
            .withFrom(new ResourceRef("Deployment", NAMESPACE, given.path("from").asText("web")))
            .withTo(new ResourceRef("Service", NAMESPACE, given.get("to").asText()))
            .withPort(80)
            .withBasis(Dependency.Basis.Forced);
    return new StudiedCall(
        dependency,
        given.has("waited") ? Durations.parse(given.get("waited").asText()) : null,
        given.has("abandoned") ? Durations.parse(given.get("abandoned").asText()) : null,
        dependency.need() == Dependency.Need.Hard || given.has("masked"),
        given
            .path("symptoms")
            .propertyStream()
            .collect(
                toMap(
                    it -> StudiedCall.Symptom.valueOf(it.getKey()),
                    it -> new StudiedCall.Sign("web-run", "web-0", it.getValue().asText()))));
  }

  private static List<ObjectNode> workload(String name, JsonNode changes) {
    var objects =
        new ArrayList<>(
            yaml(resource("sound").replace("NAME", name))
                .valueStream()
                .map(ObjectNode.class::cast)
                .toList());
    var workload = objects.getFirst();
    if (changes.has("autoscaler")) {
      workload.withObject("/spec").remove("replicas");
      objects.add(
          object(
              "autoscaling/v2",
              "HorizontalPodAutoscaler",
              name,
              "{maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %s}}"
                  .formatted(name),
              changes.get("autoscaler")));
    }
    merge(workload, changes.path("workload"));
    merge(workload.at("/spec/template/spec/containers/0"), changes.path("container"));
    merge(workload.at("/spec/template/spec"), changes.path("pod"));
    merge(objects.get(1).get("spec"), changes.path("service"));
    merge(objects.get(2).get("spec"), changes.path("budget"));
    for (var policy : changes.path("policies")) {
      objects.add(
          object(
              "networking.k8s.io/v1",
              "NetworkPolicy",
              "policy-" + objects.size(),
              "{podSelector: {matchLabels: {app: %s}}}".formatted(name),
              policy));
    }
    for (var node : changes.path("pods")) {
      objects.add(
          pod(
              workload,
              changes.path("owner").asText(workload.get("kind").asText()),
              name + "-" + objects.size(),
              node.asText()));
    }
    changes.path("add").forEach(added -> objects.add(added.deepCopy()));
    changes
        .path("remove")
        .forEach(
            gone ->
                objects.removeIf(
                    o ->
                        gone.asText()
                            .equals(
                                o.get("kind").asText() + "/" + o.at("/metadata/name").asText())));
    return objects;
  }

  private static ObjectNode object(
      String apiVersion, String kind, String name, String spec, JsonNode changes) {
    var object =
        (ObjectNode)
            yaml(
                "{apiVersion: %s, kind: %s, metadata: {name: %s}, spec: %s}"
                    .formatted(apiVersion, kind, name, spec));
    merge(object.get("spec"), changes);
    return object;
  }

  private static ObjectNode pod(JsonNode workload, String ownerKind, String name, String node) {
    ObjectNode pod = workload.at("/spec/template").deepCopy();
    merge(
        pod,
        yaml(
            """
            {apiVersion: v1, kind: Pod, metadata: {name: %s, ownerReferences: [{kind: %s, name: %s, controller: true}]},
             spec: {nodeName: %s}, status: {podIPs: [{ip: 192.0.2.1}]}}\
            """
                .formatted(name, ownerKind, workload.at("/metadata/name").asText(), node)));
    return pod;
  }

  private static ObjectNode node(String name) {
    return (ObjectNode)
        yaml(
            """
            {apiVersion: v1, kind: Node, status: {allocatable: {cpu: 4, memory: 8Gi, pods: 110}},
             metadata: {name: %s, labels: {kubernetes.io/hostname: %s, topology.kubernetes.io/zone: %s}}}\
            """
                .formatted(name, name, name.charAt(0)));
  }

  private static String resource(String name) {
    try (var in = Case.class.getResourceAsStream("/checks/" + name + ".yaml")) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
