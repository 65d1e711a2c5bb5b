package dev.shakedown.core.run.phase;

import dev.shakedown.api.Durations;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.run.guard.StepChain;
import dev.shakedown.core.run.guard.Triggers;
import dev.shakedown.core.run.search.SearchPlan;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.RunParts;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what is wrong with a spec that the CRD's schema could not reject. */
final class SpecFlaws {
  private SpecFlaws() {}

  static Optional<String> of(Observation seen) {
    if (seen.experiment().getSpec() == null) {
      return Optional.of(
          "spec cannot be read by this version of the operator; apply it again, or upgrade the"
              + " operator to match the CRD.");
    }
    Optional<String> brokenChain = new StepChain(seen).flaw();
    if (brokenChain.isPresent()) {
      return brokenChain;
    }
    try {
      Fault _ = seen.fault();
      Optional<SearchPlan> _ = SearchPlan.of(seen.spec());
      // Reading a schedule is most of an idle step, and one that has given a time is sound.
      if (seen.status().nextRunTime() == null
          || seen.status().observedGeneration() != seen.generation()) {
        Instant _ = Triggers.nextStart(seen, seen.now());
      }
      return IntStream.rangeClosed(1, seen.spec().also().size())
          .mapToObj(part -> ofFurtherFault(seen, part))
          .flatMap(Optional::stream)
          .findFirst();
    } catch (IllegalArgumentException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  private static Optional<String> ofFurtherFault(Observation seen, int part) {
    Duration offset = RunParts.offset(seen.spec(), part);
    if (offset.compareTo(seen.spec().faultLength()) >= 0) {
      return Optional.of(
          "%s.after is %s, but every fault ends with duration, which is %s; make after the shorter one."
              .formatted(
                  RunParts.field(part),
                  Durations.format(offset),
                  Durations.format(seen.spec().faultLength())));
    }
    return of(seen.parts().get(part))
        .map(flaw -> "For %s: %s".formatted(RunParts.field(part), flaw));
  }
}
