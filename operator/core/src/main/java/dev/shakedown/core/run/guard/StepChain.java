package dev.shakedown.core.run.guard;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.experiment.After;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.ExperimentStatus.PreviousStep;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.run.state.Observation;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps that come before an experiment with {@code after}, and what they mean for it. */
public record StepChain(Observation seen) {

  /** A step that does not exist, or a cycle. */
  public Optional<String> flaw() {
    List<ResilienceExperiment> steps =
        Stream.concat(Stream.of(seen.experiment()), earlier().stream()).toList();
    ResilienceExperiment first = steps.getLast();
    After loose = first.getSpec() == null ? null : first.getSpec().after();
    if (loose == null) {
      return Optional.empty();
    }
    List<String> names = steps.stream().map(StepChain::name).toList();
    if (names.contains(loose.experiment())) {
      return Optional.of(
          "spec.after leads in a circle (%s after %s), so no step can be first; remove after from one of them."
              .formatted(String.join(" after ", names), loose.experiment()));
    }
    return Optional.of(
        "spec.after.experiment%s names %s, which namespace %s does not have; apply that step, or correct the name."
            .formatted(
                steps.size() == 1 ? "" : " of the earlier step " + name(first),
                loose.experiment(),
                seen.metadata().getNamespace()));
  }

  /** The nearest earlier step whose last run was no pass, as a clause. */
  public Optional<String> notPassed() {
    return earlier().stream()
        .filter(step -> lastRun(step).filter(run -> run.verdict() == Verdict.Passed).isEmpty())
        .findFirst()
        .map(
            step ->
                lastRun(step)
                    .map(
                        run ->
                            "the last run of step %s was %s (%s)"
                                .formatted(name(step), run.verdict(), run.reason()))
                    .orElse("step %s has not passed yet".formatted(name(step))));
  }

  /**
   * Notes a run that was over before this step followed that one, so that applying a step starts
   * nothing.
   */
  @Nullable PreviousStep known(@Nullable PreviousStep stored) {
    if (earlier().isEmpty()) {
      return null;
    }
    if (seen.spec().dryRun()) {
      return answered();
    }
    if (stored != null && stored.uid().equals(previous().getMetadata().getUid())) {
      return stored;
    }
    return position(lastRun(previous()).filter(run -> !endedSinceCreation(run)));
  }

  /** The position once the last run of the step before has been answered. */
  @Nullable PreviousStep answered() {
    return earlier().isEmpty() ? null : position(lastRun(previous()));
  }

  /**
   * The pass of the step before that is still to be answered. One that no operator saw within
   * startWithin is missed, as a scheduled time would be.
   */
  public Optional<PastRun> newPass(ExperimentStatus status) {
    PreviousStep answered = requireNonNull(status.trigger()).after();
    if (answered == null) {
      return Optional.empty();
    }
    return lastRun(previous())
        .filter(run -> run.verdict() == Verdict.Passed && !run.id().equals(answered.run()))
        .filter(
            run -> {
              Instant since =
                  status.waiting() == null ? run.finishedAt() : status.waiting().movedAt();
              return !seen.reached(
                  since.plus(seen.spec().longestWait()).plus(Triggers.LATEST_START));
            });
  }

  /** What a step at rest waits for. */
  public Optional<String> outlook() {
    if (earlier().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        "It runs when %s next passes%s."
            .formatted(name(previous()), notPassed().map(why -> "; " + why).orElse("")));
  }

  /** The first look at a new step can come late. Its creation time is rounded down to a second. */
  private boolean endedSinceCreation(PastRun run) {
    String created = seen.metadata().getCreationTimestamp();
    return created != null
        && seen.generation() == 1
        && run.finishedAt().isAfter(Instant.parse(created).plusSeconds(1));
  }

  private PreviousStep position(Optional<PastRun> run) {
    return new PreviousStep(previous().getMetadata().getUid(), run.map(PastRun::id).orElse(null));
  }

  private List<ResilienceExperiment> earlier() {
    return seen.neighbours().earlierSteps();
  }

  private ResilienceExperiment previous() {
    return earlier().getFirst();
  }

  private static Optional<PastRun> lastRun(ResilienceExperiment step) {
    return ExperimentStatus.of(step).history().stream().findFirst();
  }

  private static String name(ResilienceExperiment step) {
    return step.getMetadata().getName();
  }
}
