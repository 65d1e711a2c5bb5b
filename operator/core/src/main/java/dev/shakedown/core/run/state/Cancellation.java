package dev.shakedown.core.run.state;

import dev.shakedown.api.Names;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.Optional;

/**
 * A value of an experiment's halt annotation that stops one run and no later one. {@code shakedown
 * run} sets it when it gives up. If the command then dies, or the operator is down, what is left
 * behind does not block the experiment's schedule or its next rollout.
 *
 * @param run the id of a run in progress, or what asks for one: the value of the run annotation, or
 *     the id of the run of the step before
 */
public record Cancellation(String run) {
  private static final String PREFIX = "shakedown run cancelled ";

  public static Optional<Cancellation> on(ObjectMeta experiment) {
    return Optional.ofNullable(experiment.getAnnotations().get(Names.HALT_ANNOTATION))
        .filter(value -> value.startsWith(PREFIX))
        .map(value -> new Cancellation(value.substring(PREFIX.length())));
  }

  public String annotationValue() {
    return PREFIX + run;
  }
}
