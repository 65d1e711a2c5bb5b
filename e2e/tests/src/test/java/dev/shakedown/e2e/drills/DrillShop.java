package dev.shakedown.e2e.drills;

import static java.util.stream.Collectors.joining;

import dev.shakedown.e2e.harness.Pods;
import dev.shakedown.e2e.harness.TestNamespace;
import io.fabric8.kubernetes.api.model.Service;
import java.util.HashMap;
import java.util.function.UnaryOperator;

/** The naive or the fixed variant of a folder in e2e/shop, in a test's namespace. */
public record DrillShop(TestNamespace namespace) {
  /** Returns once all pods, which are labelled {@code app} with their workload's name, serve. */
  public static DrillShop deploy(
      TestNamespace namespace, String folder, String variant, UnaryOperator<String> edit) {
    var manifests =
        namespace
            .cluster()
            .kubectl("kustomize", "e2e/shop/%s/%s".formatted(folder, variant))
            .orThrow();
    namespace.apply(edit.apply(manifests.replaceAll(variant + "-(shop|market)", namespace.name())));
    var shop = new DrillShop(namespace);
    shop.awaitServing();
    return shop;
  }

  /** What the checks that failed have written. */
  String failedChecks() {
    return namespace
        .client()
        .pods()
        .inNamespace(namespace.name())
        .withField("status.phase", "Failed")
        .list()
        .getItems()
        .stream()
        .map(Pods::log)
        .collect(joining());
  }

  private void awaitServing() {
    var client = namespace.client();
    var replicas = new HashMap<String, Integer>();
    for (var it : client.apps().deployments().inNamespace(namespace.name()).list().getItems()) {
      replicas.put(it.getMetadata().getName(), it.getSpec().getReplicas());
    }
    for (var it : client.apps().statefulSets().inNamespace(namespace.name()).list().getItems()) {
      replicas.put(it.getMetadata().getName(), it.getSpec().getReplicas());
    }
    replicas.forEach(namespace::awaitReady);
    for (Service service : client.services().inNamespace(namespace.name()).list().getItems()) {
      var pods = replicas.get(service.getSpec().getSelector().get("app"));
      if (pods != null && !service.getSpec().getClusterIP().equals("None")) {
        namespace.awaitServing(service.getMetadata().getName(), pods);
      }
    }
  }
}
