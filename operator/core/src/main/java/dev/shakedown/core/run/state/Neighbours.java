package dev.shakedown.core.run.state;

import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Unrecovered;
import java.util.List;
import java.util.Map;

/**
 * What a decision needs to know of the other experiments in its namespace.
 *
 * @param earlierSteps what {@code after} leads to, nearest first, until one is missing or repeats
 * @param unrecovered by the name of the experiment
 * @param awaitRecovery whether any run of the namespace is waiting for a recovery
 */
public record Neighbours(
    List<ResilienceExperiment> earlierSteps,
    Map<String, Unrecovered> unrecovered,
    boolean awaitRecovery) {
  public static final Neighbours NONE = new Neighbours(List.of(), Map.of(), false);
}
