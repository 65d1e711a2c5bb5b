package dev.shakedown.core.run.verdict;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.PlannedFault;
import dev.shakedown.core.run.state.RunParts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts the rules of evidence to each fault of a run, as if the probes had been planned for it. */
record JointEvidence(Set<EvidenceRule> rules, Observation seen, Run run) {

  Optional<Ending> gap(List<ProbeReading> readings) {
    if (run.also().isEmpty()) {
      return firstGap(run, seen.fault(), readings);
    }
    return IntStream.rangeClosed(0, run.also().size())
        .mapToObj(index -> gapOf(index, readings))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private Optional<Ending> gapOf(int index, List<ProbeReading> readings) {
    PlannedFault planned = requireNonNull(seen.live()).parts().get(index).plan();
    var own = new ArrayList<ProbeReading>();
    Optional<Ending> confused = Optional.empty();
    for (ProbeReading reading : readings) {
      for (ProbePlan plan : planned.probes()) {
        if (plan.name().equals(reading.plan().name())) {
          own.add(whileItActed(index, reading, plan));
          confused = confused.or(() -> takenForDraining(reading, planned.fault()));
        }
      }
    }
    Run part = RunParts.of(run).get(index).withWorkloads(planned.target().names());
    return Stream.of(firstGap(part, planned.fault(), own), confused)
        .flatMap(Optional::stream)
        .findFirst()
        .map(
            gap ->
                Ending.inconclusive(
                    gap.reason(),
                    "For %s (%s): %s"
                        .formatted(RunParts.field(index), part.fault(), gap.message())));
  }

  /** Samples from before a fault's offset cannot have met it. */
  private ProbeReading whileItActed(int index, ProbeReading reading, ProbePlan plan) {
    long length = seen.spec().faultLength().toMillis();
    long acted = length - RunParts.offset(seen.spec(), index).toMillis();
    // A derived probe may have fallen back to another protocol.
    boolean sameRequest = plan.describe().equals(reading.plan().describe());
    return reading
        .withPlan(sameRequest ? plan : reading.plan())
        .withConnectionsDuring(reading.connectionsDuring() * acted / length)
        .withWindow(
            reading.window().withFreshValues(reading.window().freshValues() * acted / length));
  }

  /**
   * A health check is excused for failing while a pod stops, which must not excuse another fault.
   */
  private static Optional<Ending> takenForDraining(ProbeReading reading, Fault fault) {
    if (!reading.plan().derived() || fault.removesVictims() || reading.during().rejected() == 0) {
      return Optional.empty();
    }
    return Optional.of(
        Ending.inconclusive(
            "ProbeMissedFault",
            "The derived probe, %s, was turned away, and cannot tell this fault's doing from a stopping pod's; add a real request to spec.probes."
                .formatted(reading.plan().describe())));
  }

  private Optional<Ending> firstGap(Run part, Fault fault, List<ProbeReading> readings) {
    return rules.stream().flatMap(rule -> rule.about(part, fault, readings).stream()).findFirst();
  }
}
