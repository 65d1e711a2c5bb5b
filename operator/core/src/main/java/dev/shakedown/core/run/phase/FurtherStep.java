package dev.shakedown.core.run.phase;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.run.state.Action;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.LiveRun;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.run.state.RunParts;
import dev.shakedown.core.run.state.Timeline;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Injects the faults of {@code also}, each at its time and after a fresh look at the limits. */
record FurtherStep(RunRecorder recorder, LiveRun.Watch watch, Run run) {

  /** Empty once every fault has been injected. */
  Optional<Decision> decide() {
    List<Run> parts = RunParts.of(run);
    return IntStream.range(0, parts.size())
        .filter(part -> parts.get(part).injectedAt() == null)
        .boxed()
        .min(Comparator.comparing(this::dueAt))
        .map(next -> decide(next, parts.get(next)));
  }

  /**
   * A driver refuses as if its fault were the only one, but Refused says that none was injected.
   */
  static Ending blame(Ending trouble, LiveRun live, Run run) {
    int part =
        IntStream.range(0, live.parts().size())
            .filter(i -> live.parts().get(i).report().trouble() != null)
            .findFirst()
            .orElse(0);
    boolean othersInjected =
        part == 0 ? RunParts.injected(run).size() > 1 : run.injectedAt() != null;
    String message =
        part == 0
            ? trouble.message()
            : "For %s: %s".formatted(RunParts.field(part), trouble.message());
    return trouble.verdict() == Verdict.Refused && othersInjected
        ? Ending.inconclusive(trouble.reason(), message)
        : new Ending(trouble.verdict(), trouble.reason(), message, trouble.outcome());
  }

  private Decision decide(int index, Run part) {
    Observation seen = recorder.seen();
    if (!seen.reached(dueAt(index))) {
      return recorder.stay(run, dueAt(index));
    }
    Observation alone = seen.parts().get(index);
    Optional<Decision> lookUp = LeaderStep.lookUp(alone);
    if (lookUp.isPresent()) {
      return lookUp.get();
    }
    Optional<Ending> objection =
        seen.reached(requireNonNull(run.injectedAt()).plus(seen.spec().faultLength()))
            ? Optional.of(
                Ending.refused(
                    Reasons.FAULT_UNPROVEN,
                    "The run's duration was over first; leave more time between after and"
                        + " duration."))
            : new JointPlanner(recorder.guards(), seen)
                .lastObjection(watch.target(), run, due -> due == index)
                .or(() -> LeaderStep.moved(alone, part));
    return objection
        .map(
            why ->
                recorder.conclude(
                    run,
                    Ending.inconclusive(
                        why.reason(),
                        "%s (%s) was not injected. %s"
                            .formatted(RunParts.field(index), part.fault(), why.message()))))
        .orElseGet(() -> inject(index, part))
        .after(Decision.Recheck.EVERYTHING);
  }

  private Decision inject(int index, Run part) {
    Instant now = recorder.seen().now();
    String message = "Injecting %s.".formatted(RunParts.describe(List.of(part)));
    Run injected = RunParts.change(run, index, further -> further.withInjectedAt(now));
    return recorder.enter(
        Phase.Injecting,
        Timeline.add(injected, now, "Injected", message),
        message,
        new Action.InjectFurther(index),
        new Action.Renew());
  }

  private Instant dueAt(int part) {
    return requireNonNull(run.injectedAt()).plus(RunParts.offset(recorder.seen().spec(), part));
  }
}
