package dev.shakedown.app.controller;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The experiments that people wrote, each as it was when its last run had ended. Audits read them
 * as evidence. They share the run loop's watch, and a run in progress does not hide the one before
 * it.
 */
@Singleton
public final class LastResults {
  private final Map<String, Map<String, ResilienceExperiment>> byNamespace = new HashMap<>();
  private volatile Consumer<String> listener = _ -> {};
  private boolean filled;

  /**
   * The listener gets the namespace of each change, or an empty name for all. It must not block.
   */
  public void tell(Consumer<String> changed) {
    listener = changed;
  }

  /** Those of one namespace, or of all. Nothing until the watch has listed them. */
  public synchronized Optional<List<ResilienceExperiment>> in(Optional<String> namespace) {
    Collection<Map<String, ResilienceExperiment>> chosen =
        namespace.isEmpty()
            ? byNamespace.values()
            : List.of(byNamespace.getOrDefault(namespace.get(), Map.of()));
    return filled
        ? Optional.of(chosen.stream().flatMap(byUid -> byUid.values().stream()).toList())
        : Optional.empty();
  }

  void fill(Stream<ResilienceExperiment> all) {
    synchronized (this) {
      all.filter(experiment -> !experiment.isMarkedForDeletion()).forEach(this::keep);
      filled = true;
    }
    listener.accept("");
  }

  void seen(ResilienceExperiment experiment) {
    if (keep(experiment)) {
      listener.accept(experiment.getMetadata().getNamespace());
    }
  }

  void deleted(ResilienceExperiment experiment) {
    String namespace = experiment.getMetadata().getNamespace();
    synchronized (this) {
      var byUid = byNamespace.get(namespace);
      if (byUid == null || byUid.remove(experiment.getMetadata().getUid()) == null) {
        return;
      }
      byNamespace.remove(namespace, Map.of());
    }
    listener.accept(namespace);
  }

  /** Returns whether an audit may now read it differently. */
  private synchronized boolean keep(ResilienceExperiment experiment) {
    var meta = experiment.getMetadata();
    Run run = ExperimentStatus.of(experiment).run();
    if (run == null
        || run.verdict() == null
        || meta.getLabels().containsKey(Names.WRITTEN_BY_AUDIT_LABEL)) {
      return false;
    }
    var before =
        byNamespace
            .computeIfAbsent(meta.getNamespace(), _ -> new HashMap<>())
            .put(meta.getUid(), experiment);
    return before == null
        || !run.equals(ExperimentStatus.of(before).run())
        || !Objects.equals(meta.getGeneration(), before.getMetadata().getGeneration());
  }
}
