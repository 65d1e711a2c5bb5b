package dev.shakedown.cli.doctor.facts;

import static dev.shakedown.cli.text.Escape.shell;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An installed operator. Its Deployment shows the Helm values that it was given. */
public record Installation(Deployment deployment) {
  /**
   * Those for the namespace, or all when none is named. One that is scaled to 0 counts only alone.
   */
  static List<Installation> covering(@Nullable String namespace, List<Deployment> deployments) {
    var all =
        deployments.stream()
            .map(Installation::new)
            .filter(found -> found.setting("SHAKEDOWN_RELEASE").isPresent())
            .filter(
                found ->
                    namespace == null || found.onlyNamespace().orElse(namespace).equals(namespace))
            .toList();
    var running = all.stream().filter(found -> found.replicas() > 0).toList();
    return running.isEmpty() ? all.stream().limit(1).toList() : running;
  }

  public int replicas() {
    return Objects.requireNonNullElse(deployment.getSpec().getReplicas(), 1);
  }

  public String namespace() {
    return deployment.getMetadata().getNamespace();
  }

  /** The Deployment's name, with which the names of the chart's other objects begin. */
  public String name() {
    return deployment.getMetadata().getName();
  }

  public PodTemplateSpec pod() {
    return deployment.getSpec().getTemplate();
  }

  /** Set with the Helm value singleNamespace. */
  public Optional<String> onlyNamespace() {
    return setting("SHAKEDOWN_WATCH_NAMESPACE");
  }

  /** The name of the injector's PodTemplate, unless the injector is switched off. */
  public Optional<String> injector() {
    return setting("INJECTOR_TEMPLATE");
  }

  /** The Helm value injector.processFaults. */
  public boolean signalsProcesses() {
    return setting("INJECTOR_PROCESS_TEMPLATE").isPresent();
  }

  /** Empty when the injector is switched off. */
  public String injectorPort() {
    return setting("INJECTOR_PORT").orElse("");
  }

  public Optional<String> prometheusUrl() {
    return setting("SHAKEDOWN_PROMETHEUS_URL");
  }

  public boolean allows(String fault) {
    return setting("SHAKEDOWN_LIMITS_ALLOWED_FAULTS")
        .map(names -> List.of(names.split(",")).contains(fault))
        .orElse(true);
  }

  /** The command that applies the chart again, with these values changed. */
  public String upgradeCommand(String... values) {
    var changes = Stream.of(values).map(Installation::set).collect(joining());
    var release = helmRelease();
    if (release != null) {
      return "helm upgrade %s ./helm -n %s --reset-then-reuse-values%s"
          .formatted(shell(release), namespace(), changes);
    }
    // install.yaml and Argo CD leave no release that Helm could upgrade.
    var instance = deployment.getMetadata().getLabels().get("app.kubernetes.io/instance");
    return "helm template %s ./helm -n %s --set %s%s | kubectl apply --server-side -f -"
        .formatted(
            shell(Objects.requireNonNullElse(instance, name())),
            namespace(),
            shell(
                "image.repository=" + operator().getImage().replaceFirst("(:[^:/]+)?(@.+)?$", "")),
            changes);
  }

  /** The command that gives the operator back the rights of its chart, and changes nothing else. */
  public String restoreRightsCommand() {
    var release = helmRelease();
    var manifest =
        release == null
            ? "cat install.yaml"
            : "helm get manifest %s -n %s".formatted(shell(release), namespace());
    // kubectl auth reconcile fails on a CRD.
    return manifest + " | sed -n '/^apiVersion: rbac/,/^---/p' | kubectl auth reconcile -f -";
  }

  /** Labels and annotations are text, even when they read "true". */
  private static String set(String value) {
    return (value.matches("pod(Labels|Annotations)\\..*") ? " --set-string " : " --set ")
        + shell(value);
  }

  private @Nullable String helmRelease() {
    return deployment.getMetadata().getAnnotations().get("meta.helm.sh/release-name");
  }

  private Optional<String> setting(String variable) {
    return operator().getEnv().stream()
        .filter(entry -> entry.getName().equals(variable))
        .findFirst()
        .map(EnvVar::getValue);
  }

  private Container operator() {
    return pod().getSpec().getContainers().getFirst();
  }

  @Override
  public String toString() {
    return namespace() + "/" + name();
  }
}
