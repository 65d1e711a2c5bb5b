package dev.shakedown.cli;

import static dev.shakedown.core.text.Wording.listed;

import dev.shakedown.cli.input.Manifest;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The arguments that say where audits and experiments are read: saved files, or the cluster. */
public final class StoredResults {
  @Parameters(
      paramLabel = "PATH",
      description =
          "Saved output of `kubectl get shakedown -o yaml`, or - for standard input. Default: the"
              + " cluster.")
  private List<String> paths = List.of();

  @Mixin private Connection connection = new Connection();

  /** Standard input can be read only once. */
  private @Nullable List<Manifest> manifests;

  public <T extends HasMetadata> List<T> all(Class<T> type) {
    return paths.isEmpty() ? fromCluster(type) : fromFiles(type);
  }

  /** Where they were looked for, for a message. */
  public String place() {
    return paths.isEmpty() ? connection.namespace().orElse("the cluster") : listed(paths);
  }

  private <T> List<T> fromFiles(Class<T> type) {
    if (manifests == null) {
      manifests = Manifest.readAllTyped(paths);
    }
    return manifests.stream()
        .filter(manifest -> manifest.isShakedown(type.getSimpleName()))
        .map(manifest -> manifest.as(type))
        .toList();
  }

  private <T extends HasMetadata> List<T> fromCluster(Class<T> type) {
    try (var client = connection.open()) {
      var resources = client.resources(type);
      var namespace = connection.namespace();
      return (namespace.isPresent()
              ? resources.inNamespace(namespace.get())
              : resources.inAnyNamespace())
          .list()
          .getItems();
    }
  }
}
