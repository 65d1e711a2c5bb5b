package dev.shakedown.core.run.state;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.FurtherFaultResult;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.RunBuilder;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Splits a run with {@code also} into one part for each fault, the first fault first. A part looks
 * like a run with that fault alone, so drivers and rules need not know of the others.
 */
public final class RunParts {
  private RunParts() {}

  /** From status alone, since the spec may have changed. Each part has a fault id of its own. */
  public static List<Run> of(Run run) {
    if (run.also().isEmpty()) {
      return List.of(run);
    }
    Run alone = run.withAlso(List.of());
    var own = new ArrayList<>(run.victims());
    var parts = new ArrayList<Run>();
    for (FurtherFaultResult further : run.also()) {
      further.victims().forEach(taken -> own.removeIf(victim -> victim.uid().equals(taken.uid())));
      parts.add(
          RunBuilder.builder(alone)
              .id(run.id() + "-a" + parts.size())
              .fault(further.fault())
              .workloads(further.workloads())
              .victims(further.victims())
              .proof(further.proof())
              .injectedAt(further.injectedAt())
              .build());
    }
    parts.addFirst(alone.withVictims(own));
    return parts;
  }

  public static List<ResilienceExperiment> of(ResilienceExperiment experiment) {
    ExperimentSpec spec = experiment.getSpec();
    if (spec.also().isEmpty()) {
      return List.of(experiment);
    }
    ExperimentSpec alone = spec.withAlso(List.of());
    return Stream.concat(
            Stream.of(alone),
            spec.also().stream()
                .map(
                    further ->
                        alone
                            .withFault(further.fault())
                            .withTarget(requireNonNullElse(further.target(), spec.target()))))
        .map(
            part -> {
              var copy = new ResilienceExperiment();
              copy.setMetadata(experiment.getMetadata());
              copy.setSpec(part);
              copy.setStatus(experiment.getStatus());
              return copy;
            })
        .toList();
  }

  public static List<Run> injected(Run run) {
    return of(run).stream().filter(part -> part.injectedAt() != null).toList();
  }

  /** How long after the first fault a part is due. */
  public static Duration offset(ExperimentSpec spec, int part) {
    return part == 0 ? Duration.ZERO : spec.also().get(part - 1).offset();
  }

  /** Where a part is written, for messages. */
  public static String field(int part) {
    return part == 0 ? "spec.fault" : "spec.also[%d]".formatted(part - 1);
  }

  /** Such as "latency on web-1 and podKill on cache-0". */
  public static String describe(List<Run> parts) {
    return parts.stream()
        .map(
            part ->
                part.fault()
                    + " on "
                    + Wording.firstFew(part.victims().stream().map(Run.Victim::name).toList()))
        .collect(joining(" and "));
  }

  /** Changes the result of a part other than the first. */
  public static Run change(Run run, int part, UnaryOperator<FurtherFaultResult> change) {
    var also = new ArrayList<>(run.also());
    also.set(part - 1, change.apply(also.get(part - 1)));
    return run.withAlso(also);
  }
}
