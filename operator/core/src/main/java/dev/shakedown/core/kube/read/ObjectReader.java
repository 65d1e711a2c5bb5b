package dev.shakedown.core.kube.read;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shakedown.core.kube.model.ArgoRollout;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.kube.model.KubeObject;
import dev.shakedown.core.kube.model.ManifestNotes;
import dev.shakedown.core.kube.model.Meta;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.kube.model.Rejection;
import dev.shakedown.core.kube.model.UnknownResource;
import dev.shakedown.core.kube.model.VolumeClaim;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one Kubernetes object. Unknown fields are ignored. */
public final class ObjectReader {
  /** Groups of well-known custom resources that never stand for pods. */
  private static final Pattern MAKES_NO_PODS =
      Pattern.compile(
          "(.*\\.)?(k8s\\.io|cert-manager\\.io|external-secrets\\.io|traefik\\.io|kyverno\\.io|shakedown\\.dev)|(networking|security|telemetry)\\.istio\\.io");

  private static final Set<String> MONITORING_KINDS =
      Set.of("ServiceMonitor", "PodMonitor", "PrometheusRule", "SealedSecret");

  private static final ObjectMapper TREES = new ObjectMapper();

  private ObjectReader() {}

  /**
   * Reads an object that names its own apiVersion and kind.
   *
   * @param namespace for an object that names none
   * @return nothing when the object has no bearing on an audit
   * @throws MalformedObjectException when a field that the audit reads has the wrong type
   */
  public static Optional<KubeObject> read(Map<?, ?> tree, String namespace) {
    var object = new Fields(tree);
    var apiVersion = object.get("apiVersion").text();
    var group = apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    var kind = object.get("kind").text();
    var removed = ApiVersions.removed(apiVersion, kind);
    var known = Kind.of(removed.map(ApiVersions.Removed::presentGroup).orElse(group), kind);
    if (known.isPresent()) {
      return Optional.of(read(known.get(), object, namespace, Validation.of(known.get(), object)));
    }
    if (removed.isPresent()) {
      return Optional.of(
          new UnknownResource(
              meta(
                  kind,
                  object,
                  removed.get().namespaced() ? namespace : null,
                  List.of(removed.get().rejection())),
              UnknownResource.Effect.NONE));
    }
    return group.contains(".")
        ? Optional.of(custom(group, meta(kind, object, namespace, List.of()), object))
        : Optional.empty();
  }

  /** The revision that {@link PodController#revision} gives a workload with this template. */
  public static String revision(PodTemplateSpec template) {
    return Trees.digest(TREES.convertValue(template, Object.class));
  }

  /** Reads what a client got from an API server. */
  public static KubeObject read(Kind kind, GenericKubernetesResource resource) {
    var source = resource.getMetadata();
    var metadata = new HashMap<String, @Nullable Object>();
    metadata.put("name", source.getName());
    metadata.put("resourceVersion", source.getResourceVersion());
    metadata.put("generation", source.getGeneration());
    metadata.put("creationTimestamp", source.getCreationTimestamp());
    metadata.put("deletionTimestamp", source.getDeletionTimestamp());
    metadata.put("labels", source.getLabels());
    metadata.put("annotations", source.getAnnotations());
    metadata.put(
        "ownerReferences",
        source.getOwnerReferences().stream()
            .map(
                owner ->
                    Map.of(
                        "kind",
                        owner.getKind(),
                        "name",
                        owner.getName(),
                        "controller",
                        Boolean.TRUE.equals(owner.getController())))
            .toList());
    var tree = new HashMap<>(resource.getAdditionalProperties());
    tree.put("metadata", metadata);
    var object = new Fields(tree);
    return read(
        kind,
        object,
        requireNonNullElse(source.getNamespace(), ""),
        ApiVersions.lastApplied(kind, object));
  }

  private static KubeObject read(
      Kind kind, Fields object, String namespace, List<Rejection> rejections) {
    var meta = meta(kind.kind(), object, kind.isNamespaced() ? namespace : null, rejections);
    var spec = object.get("spec");
    return switch (kind) {
      case NAMESPACE -> ClusterReader.namespace(meta, object);
      case NODE -> ClusterReader.node(meta, object);
      case POD -> WorkloadReader.pod(meta, object);
      case SERVICE -> NetworkReader.service(meta, object);
      case CLAIM -> new VolumeClaim(meta, spec.get("accessModes").texts());
      case LIMIT_RANGE -> WorkloadReader.limitRange(meta, spec);
      case CONFIG_MAP -> ConfigReader.configMap(meta, object);
      case REPLICATION_CONTROLLER,
          DEPLOYMENT,
          STATEFUL_SET,
          DAEMON_SET,
          REPLICA_SET,
          JOB,
          CRON_JOB ->
          WorkloadReader.controller(meta, object, true);
      case BUDGET -> WorkloadReader.budget(meta, object);
      case AUTOSCALER -> WorkloadReader.autoscaler(meta, spec);
      case NETWORK_POLICY -> NetworkReader.policy(meta, spec);
      case INGRESS -> NetworkReader.ingress(meta, object);
      case HTTP_ROUTE -> NetworkReader.httpRoute(meta, spec);
      case VALIDATING_WEBHOOKS, MUTATING_WEBHOOKS -> ClusterReader.webhooks(meta, object);
      case CILIUM_POLICY,
          CILIUM_CLUSTER_POLICY,
          CALICO_POLICY,
          CALICO_CLUSTER_POLICY,
          ADMIN_POLICY ->
          new UnknownResource(meta, UnknownResource.Effect.ALLOWS_TRAFFIC);
    };
  }

  /** A custom resource is a workload when it looks like a Deployment, as an Argo Rollout does. */
  private static KubeObject custom(String group, Meta meta, Fields object) {
    var kind = meta.ref().kind();
    var spec = object.peek("spec");
    try {
      if (group.equals("keda.sh") && kind.equals("ScaledObject")) {
        return WorkloadReader.scaledObject(meta, spec);
      }
      var adopted = spec.peek("workloadRef");
      if (kind.equals("Rollout") && adopted.isMap()) {
        return new ArgoRollout(
            meta,
            new Ref(adopted.get("kind").text(), meta.ref().namespace(), adopted.get("name").text()),
            spec.get("replicas").natural(1));
      }
      if (spec.peek("selector").peek("matchLabels").isMap()
          && spec.peek("template").peek("spec").peek("containers").isPresent()) {
        return WorkloadReader.controller(meta, object, false);
      }
    } catch (MalformedObjectException anotherSchema) {
      return new UnknownResource(meta, UnknownResource.Effect.MAKES_PODS);
    }
    if (kind.endsWith("NetworkPolicy")) {
      var scope = kind.equals("NetworkPolicy") ? meta.ref().namespace() : "";
      return new UnknownResource(
          new Meta(new Ref(kind, scope, meta.ref().name()), Map.of(), null, meta.stored()),
          UnknownResource.Effect.ALLOWS_TRAFFIC);
    }
    boolean harmless = MAKES_NO_PODS.matcher(group).matches() || MONITORING_KINDS.contains(kind);
    return new UnknownResource(
        meta, harmless ? UnknownResource.Effect.NONE : UnknownResource.Effect.MAKES_PODS);
  }

  private static Meta meta(
      String kind, Fields object, @Nullable String fallbackNamespace, List<Rejection> rejections) {
    var metadata = object.get("metadata");
    var namespace =
        fallbackNamespace == null ? "" : metadata.get("namespace").text(fallbackNamespace);
    Ref controller = null;
    for (var owner : metadata.get("ownerReferences").items()) {
      if (owner.get("controller").flag()) {
        controller = new Ref(owner.get("kind").text(), namespace, owner.get("name").text());
      }
    }

    var ignore = metadata.peek("annotations").peek(ManifestNotes.IGNORE);
    return new Meta(
        new Ref(kind, namespace, metadata.get("name").text(metadata.get("generateName").text())),
        metadata.get("labels").textMap(),
        controller,
        isStored(object),
        ManifestNotes.of(
            ignore.isText() ? ignore.text() : "",
            isFromFile(object) ? object.unknownFields() : List.of(),
            rejections));
  }

  /** The tree that is made from a client's object leaves the kind out. */
  private static boolean isFromFile(Fields object) {
    return object.get("kind").isPresent();
  }

  static boolean isStored(Fields object) {
    var metadata = object.get("metadata");
    return metadata.get("uid").isPresent() || metadata.get("resourceVersion").isPresent();
  }
}
