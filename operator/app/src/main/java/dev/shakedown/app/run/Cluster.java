package dev.shakedown.app.run;

import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.ControllerState;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.run.state.ClusterSnapshot;
import dev.shakedown.core.run.state.Decision;
import java.util.List;
import java.util.Optional;

/**
 * The API server, as the run loop uses it. Only {@link #reread}, {@link #leader} and {@link #write}
 * wait.
 */
public interface Cluster {
  /** The opt-in and the halt switches, from watches, without the namespace's contents. */
  ClusterSnapshot snapshot(String namespace);

  /**
   * From watches, which this starts and keeps going. Nothing until their first lists are in; then
   * {@link RunLoop#contentsChanged} is called.
   */
  Optional<NamespaceContents> contents(String namespace);

  /** The same, with the workloads, or the namespace and their pods too, read afresh. */
  ClusterSnapshot reread(
      NamespaceContents watched, List<ControllerState> targets, Decision.Recheck depth);

  /**
   * Writes status once, and only over the given resource version. If it throws, it may have
   * written.
   */
  ResilienceExperiment write(ResilienceExperiment seen, ExperimentStatus status);

  /** Asks the Lease or the pods that {@code target.leader} names. */
  Choice<PodState> leader(Target target, NamespaceContents view);

  /** Asks for a step of this experiment soon. */
  void wake(ResilienceExperiment experiment, Urgency urgency);
}
