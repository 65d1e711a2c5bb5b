package dev.shakedown.core.run.phase;

import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.run.guard.Triggers;
import dev.shakedown.core.run.search.SearchPlan;
import dev.shakedown.core.run.state.Observation;
import java.time.Instant;
import java.util.Optional;

/** Finds what is wrong with a spec that the CRD's schema could not reject. */
final class SpecFlaws {
  private SpecFlaws() {}

  static Optional<String> of(Observation seen) {
    if (seen.experiment().getSpec() == null) {
      return Optional.of(
          "spec cannot be read by this version of the operator; apply it again, or upgrade the"
              + " operator to match the CRD.");
    }
    if (!seen.spec().also().isEmpty() || seen.spec().after() != null) {
      return Optional.of(
          "This version of the operator carries out neither spec.also nor spec.after.");
    }
    try {
      Fault _ = seen.fault();
      Optional<SearchPlan> _ = SearchPlan.of(seen.spec());
      // Reading a schedule is most of an idle step, and one that has given a time is sound.
      if (seen.status().nextRunTime() == null
          || seen.status().observedGeneration() != seen.generation()) {
        Instant _ = Triggers.nextStart(seen, seen.now());
      }
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }
}
