package dev.shakedown.core.run.guard;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.ExperimentSchedule;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.Trigger;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.run.limit.WorkloadClaim;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.schedule.RunCalendar;
import dev.shakedown.core.text.Digests;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says whether a run is due. */
public final class Triggers {
  /** A scheduled time that is noticed later than this was missed, and is not made up for. */
  static final Duration LATEST_START = Duration.ofMinutes(1);

  private Triggers() {}

  /** Changing this would run every stored experiment again after an upgrade. */
  public static String digest(ExperimentSpec spec) {
    if (!spec.also().isEmpty()) {
      return Digests.of(spec.target(), spec.fault(), spec.also());
    }
    return spec.search() == null
        ? Digests.of(spec.target(), spec.fault())
        : Digests.of(spec.target(), spec.fault(), spec.search());
  }

  /** Notes the inputs that were there before anyone could have asked for a run with them. */
  public static Trigger known(Observation seen) {
    Trigger stored = seen.status().trigger();
    // An empty digest keeps the trigger in status, which tells a later look from the first.
    Trigger trigger =
        stored != null
            ? stored
            : new Trigger(
                null,
                seen.spec().schedule() == null ? "" : requireNonNullElse(annotation(seen), ""),
                null,
                null);
    trigger = withRequest(trigger, seen).withAfter(new StepChain(seen).known(trigger.after()));
    if (!seen.spec().afterRollout()) {
      return trigger.withRollout(null);
    }
    return trigger.rollout() == null ? trigger.withRollout(rollout(seen)) : trigger;
  }

  /**
   * Notes a person's request when it is first seen, with the runs that had not recovered by then.
   * An audit sets the annotation too, and overrides nothing.
   */
  public static Trigger withRequest(Trigger trigger, Observation seen) {
    if (!annotated(trigger, seen) || WorkloadClaim.isExclusive(seen.experiment())) {
      return trigger.withRequest(null);
    }
    String annotation = requireNonNull(annotation(seen));
    if (trigger.request() != null && trigger.request().annotation().equals(annotation)) {
      return trigger;
    }
    List<String> despite =
        RecoveryHold.all(seen).stream().map(hold -> hold.unrecovered().run()).toList();
    return trigger.withRequest(new ExperimentStatus.Request(annotation, despite));
  }

  /** Whether someone, or a rollout, has asked for a run. Removing the annotation asks for none. */
  public static boolean requested(Trigger trigger, Observation seen) {
    String rollout = rollout(seen);
    return annotated(trigger, seen)
        || (seen.spec().schedule() == null
            && seen.spec().after() == null
            && !digest(seen.spec()).equals(trigger.spec()))
        || (rollout != null && !rollout.equals(trigger.rollout()));
  }

  public static boolean annotated(Trigger trigger, Observation seen) {
    String annotation = annotation(seen);
    return annotation != null && !annotation.equals(trigger.annotation());
  }

  public static boolean scheduled(ExperimentStatus status, Observation seen) {
    Instant due = status.nextRunTime();
    if (due == null || !seen.reached(due)) {
      return false;
    }
    Instant lastChance =
        status.waiting() == null ? due : status.waiting().movedAt().plus(seen.spec().longestWait());
    return !seen.reached(lastChance.plus(LATEST_START));
  }

  /** The trigger once a run has answered everything that is due. A dry run answers only itself. */
  public static Trigger consumed(ExperimentStatus status, Observation seen) {
    Trigger trigger = requireNonNull(status.trigger());
    trigger = annotation(seen) == null ? trigger : trigger.withAnnotation(annotation(seen));
    if (seen.spec().dryRun()) {
      return trigger;
    }
    return trigger
        .withSpec(digest(seen.spec()))
        .withRollout(rollout(seen))
        .withAfter(new StepChain(seen).answered())
        .withScheduledAt(scheduled(status, seen) ? status.nextRunTime() : trigger.scheduledAt());
  }

  /** The next scheduled start, which is never one that was taken, even if the clock went back. */
  public static @Nullable Instant nextStart(Observation seen, @Nullable Instant lastTaken) {
    ExperimentSchedule schedule = seen.spec().schedule();
    if (schedule == null) {
      return null;
    }
    Instant after = lastTaken != null && lastTaken.isAfter(seen.now()) ? lastTaken : seen.now();
    return new RunCalendar(schedule)
        .nextStart(after, plannedLength(seen.spec()), seen.metadata().getUid());
  }

  static Duration plannedLength(ExperimentSpec spec) {
    return spec.baselineLength().plus(spec.faultLength().multipliedBy(spec.repetitions()));
  }

  public static boolean paused(ExperimentStatus status, ExperimentSpec spec) {
    int limit =
        spec.schedule() == null
            ? 0
            : requireNonNullElse(
                spec.schedule().pauseAfter(), ExperimentSchedule.DEFAULT_PAUSE_AFTER);
    return limit > 0 && status.badRuns() >= limit;
  }

  private static @Nullable String annotation(Observation seen) {
    String value = seen.metadata().getAnnotations().get(Names.RUN_ANNOTATION);
    return value == null ? null : Digests.of(value);
  }

  private static @Nullable String rollout(Observation seen) {
    if (!seen.spec().afterRollout() || !seen.namespace().optedIn()) {
      return null;
    }
    TargetPods target = TargetPods.resolve(seen.spec().target(), seen.view());
    return target.workloads().isEmpty() ? null : target.revision();
  }
}
