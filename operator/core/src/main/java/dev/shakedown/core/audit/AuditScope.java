package dev.shakedown.core.audit;

import dev.shakedown.api.Selector;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.model.ClusterView;
import dev.shakedown.core.audit.model.Workload;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What an audit reports on. It still reads whatever those objects refer to. */
public record AuditScope(List<String> namespaces, Selector selector) {
  public static AuditScope everything(ClusterView view) {
    return ofNamespaces(view, Selector.EVERYTHING, Selector.EVERYTHING);
  }

  /** An audit of every namespace also covers what belongs to none, under the empty name. */
  public static AuditScope ofNamespaces(
      ClusterView view, Selector namespaceSelector, Selector selector) {
    var clusterScope =
        namespaceSelector.equals(Selector.EVERYTHING) ? Stream.of("") : Stream.<String>empty();
    return new AuditScope(
        Stream.concat(clusterScope, view.namespaceNames().stream())
            .filter(
                name ->
                    namespaceSelector.matches(
                        view.namespaceLabels(name)
                            .orElse(Map.of("kubernetes.io/metadata.name", name))))
            .toList(),
        selector);
  }

  /** A workload is selected by its own labels or by those of its pods. */
  boolean includes(Workload workload) {
    return selector.matches(workload.meta().labels()) || selector.matches(workload.podLabels());
  }

  boolean includes(DraftFinding draft) {
    if (selector.equals(Selector.EVERYTHING)) {
      return true;
    }
    return draft.workloads().isEmpty()
        ? selector.matches(draft.subject().labels())
        : draft.workloads().stream().anyMatch(this::includes);
  }

  public List<Workload> workloads(ClusterView view) {
    return namespaces.stream()
        .flatMap(name -> view.namespace(name).workloads().stream())
        .filter(this::includes)
        .toList();
  }
}
