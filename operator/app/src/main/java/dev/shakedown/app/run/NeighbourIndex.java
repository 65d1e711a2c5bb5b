package dev.shakedown.app.run;

import dev.shakedown.api.experiment.After;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Unrecovered;
import dev.shakedown.app.run.KnownExperiments.Entry;
import dev.shakedown.core.run.guard.RecoveryHold;
import dev.shakedown.core.run.state.Neighbours;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the experiments that bear on one another. A deleted one bears on none. */
final class NeighbourIndex {
  private record Name(String namespace, String name) {}

  private final Map<Name, Entry> byName = new HashMap<>();
  private final Set<Entry> steps = new LinkedHashSet<>();
  private final Set<Entry> unrecovered = new LinkedHashSet<>();
  private final Set<Entry> held = new LinkedHashSet<>();

  synchronized void update(Entry entry) {
    ResilienceExperiment experiment = entry.freshest;
    ExperimentStatus status = ExperimentStatus.of(experiment);
    boolean exists = entry.deletedAt == null;
    var name = new Name(entry.namespace(), experiment.getMetadata().getName());
    if (exists) {
      byName.put(name, entry);
    } else {
      byName.remove(name, entry);
    }
    KnownExperiments.index(steps, entry, exists && after(experiment) != null);
    KnownExperiments.index(unrecovered, entry, exists && status.unrecovered() != null);
    KnownExperiments.index(
        held,
        entry,
        exists
            && status.waiting() != null
            && status.waiting().reason().equals(RecoveryHold.WAITING_FOR_RECOVERY));
  }

  synchronized Neighbours of(Entry self) {
    var others = new HashMap<String, Unrecovered>();
    for (Entry entry : in(unrecovered, self.namespace())) {
      ResilienceExperiment experiment = entry.freshest;
      Unrecovered left = ExperimentStatus.of(experiment).unrecovered();
      if (left != null && !entry.equals(self)) {
        others.put(experiment.getMetadata().getName(), left);
      }
    }
    return new Neighbours(earlierSteps(self), others, !in(held, self.namespace()).isEmpty());
  }

  /** Those that have {@code after}. */
  synchronized List<Entry> steps(String namespace) {
    return in(steps, namespace);
  }

  private List<ResilienceExperiment> earlierSteps(Entry self) {
    var earlier = new ArrayList<ResilienceExperiment>();
    var visited = new HashSet<>(Set.of(self));
    for (After after = after(self.basis); after != null; after = after(earlier.getLast())) {
      Entry entry = byName.get(new Name(self.namespace(), after.experiment()));
      if (entry == null || !visited.add(entry)) {
        break;
      }
      earlier.add(entry.freshest);
    }
    return earlier;
  }

  private static @Nullable After after(ResilienceExperiment experiment) {
    return experiment.getSpec() == null ? null : experiment.getSpec().after();
  }

  private static List<Entry> in(Set<Entry> entries, String namespace) {
    return entries.stream().filter(entry -> entry.namespace().equals(namespace)).toList();
  }
}
