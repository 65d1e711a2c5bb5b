package dev.shakedown.cli.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The experiments of one command, and which of them follow which by {@code after}. */
record RunOrder(List<StoredExperiment> given) {

  /** As given, except that each step comes right behind the one before it. */
  List<StoredExperiment> sorted() {
    var sorted = new ArrayList<StoredExperiment>();
    for (StoredExperiment experiment : given) {
      if (before(experiment).isEmpty()) {
        sorted.add(experiment);
        sorted.addAll(following(experiment));
      }
    }
    for (StoredExperiment experiment : given) {
      if (!sorted.contains(experiment)) {
        throw experiment
            .manifest()
            .problem("spec.after", "it leads in a circle, so no step can be first");
      }
    }
    return sorted;
  }

  /** Every step that the operator starts by itself, once this one and those between have passed. */
  List<StoredExperiment> following(StoredExperiment first) {
    return given.stream()
        .filter(step -> before(step).equals(Optional.of(first)))
        .flatMap(step -> Stream.concat(Stream.of(step), following(step).stream()))
        .toList();
  }

  /** The step before, if it is among these. */
  Optional<StoredExperiment> before(StoredExperiment step) {
    return given.stream().filter(step::follows).findFirst();
  }
}
