package dev.shakedown.core.run.state;

import dev.shakedown.api.experiment.ExperimentStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The next status, and what to do about it.
 *
 * @param withdraw ending a fault is always safe, so it happens first, whether or not the status can
 *     be written
 * @param wakeAt when to decide again if nothing else happens
 */
public record Decision(
    ExperimentStatus status,
    boolean withdraw,
    List<Action> actions,
    @Nullable Instant wakeAt,
    Recheck recheck) {

  /** What to read, and decide again with, before this is trusted. */
  public enum Recheck {
    NOTHING,
    /** From watches, which run only for a namespace where some decision needs them. */
    CONTENTS,
    /** Who leads now. No watch shows that, so each look asks the Lease or the pods. */
    LEADER,
    /** A pod's deletion can be seen before the scaling or rollout that explains it. */
    WORKLOADS,
    /** A watch can be stale without anyone knowing. */
    EVERYTHING
  }

  public static Decision of(ExperimentStatus status, @Nullable Instant wakeAt, Action... actions) {
    return new Decision(status, false, List.of(actions), wakeAt, Recheck.NOTHING);
  }

  public Decision withdrawing() {
    return new Decision(status, true, actions, wakeAt, recheck);
  }

  public Decision after(Recheck reading) {
    return new Decision(status, withdraw, actions, wakeAt, reading);
  }

  public Decision with(ExperimentStatus other) {
    return new Decision(other, withdraw, actions, wakeAt, recheck);
  }

  public boolean does(Class<? extends Action> kind) {
    return actions.stream().anyMatch(kind::isInstance);
  }

  public boolean injects() {
    return does(Action.Inject.class) || does(Action.InjectFurther.class);
  }
}
