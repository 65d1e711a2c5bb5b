package dev.shakedown.app.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.ExperimentSpecBuilder;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.PodKillSpec;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.ControllerState;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.kube.model.Namespace;
import dev.shakedown.core.run.Decider;
import dev.shakedown.core.run.guard.Guards;
import dev.shakedown.core.run.state.ClusterSnapshot;
import dev.shakedown.core.run.state.Decision;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Who is stepped, woken and told. The target is absent, so nothing gets as far as a fault. */
class RunLoopTest implements Cluster, RunListener {
  private final List<String> calls = new ArrayList<>();
  private final RunLoop loop =
      new RunLoop(
          new Stepper(
              new Decider(Guards.all()),
              Samples.CEILINGS,
              this,
              null,
              null,
              InstantSource.fixed(Samples.LONG_AGO),
              problem -> calls.add(problem.toString())),
          List.of(this));
  private boolean listed;

  @Test
  void aDueRunWritesNothingUntilItsNamespaceIsListedAndIsWokenThen() {
    var due = seen("shop", "first", false);

    loop.step(due);
    listed = true;
    loop.contentsChanged("shop");
    loop.step(due);

    assertThat(calls)
        .containsExactly(
            "watch shop",
            "stepped first",
            "wake DUE first",
            "watch shop",
            "write first",
            "stepped first");
  }

  @Test
  void anExperimentThatCannotStartHasNothingWatched() {
    loop.step(seen("shop", "suspended", true));
    loop.step(seen("closed", "refused", false));

    assertThat(calls)
        .containsExactly(
            "write suspended", "stepped suspended", "write refused", "stepped refused");
  }

  @Test
  void aChangeWakesOnlyItsOwnNamespace() {
    loop.step(seen("shop", "here", false));
    seen("shop", "idle", false);
    seen("other", "there", false);
    calls.clear();

    loop.contentsChanged("shop");
    loop.switchChanged(Optional.of("other"));

    assertThat(calls).containsExactly("wake DUE here", "wake IDLE there");
  }

  @Test
  void listenersHearOfADeletionBeforeItsSuccessorAndNeverAgain() {
    var old = seen("shop", "old", true);
    loop.deleted(old);

    loop.step(seen("shop", "new", true));
    loop.step(old);
    loop.sweep();

    assertThat(calls).containsExactly("deleted old", "write new", "stepped new");
  }

  /** All have the same name, and are told apart by their UID. */
  private ResilienceExperiment seen(String namespace, String uid, boolean suspended) {
    var experiment = new ResilienceExperiment();
    experiment.setMetadata(
        new ObjectMetaBuilder()
            .withNamespace(namespace)
            .withName("kill")
            .withUid(uid)
            .withGeneration(1L)
            .withResourceVersion("1")
            .build());
    experiment.setSpec(
        ExperimentSpecBuilder.builder()
            .target(Target.of("Deployment", "absent"))
            .fault(FaultSpecBuilder.builder().podKill(PodKillSpec.DEFAULTS).build())
            .suspend(suspended)
            .build());
    loop.seen(experiment);
    return experiment;
  }

  private void note(String call, ResilienceExperiment experiment) {
    calls.add(call + " " + experiment.getMetadata().getUid());
  }

  @Override
  public ClusterSnapshot snapshot(String namespace) {
    var labels = Map.of(Names.OPT_IN_LABEL, namespace.equals("closed") ? "" : Names.OPTED_IN);
    return new ClusterSnapshot(Namespace.of(namespace, labels), false, null);
  }

  @Override
  public Optional<NamespaceContents> contents(String namespace) {
    calls.add("watch " + namespace);
    return listed ? Optional.of(NamespaceContents.empty(namespace)) : Optional.empty();
  }

  @Override
  public ClusterSnapshot reread(
      NamespaceContents watched, List<ControllerState> targets, Decision.Recheck depth) {
    throw new AssertionError("Only a run in progress reads afresh.");
  }

  @Override
  public Choice<PodState> leader(Target target, NamespaceContents view) {
    throw new UnsupportedOperationException("No experiment here names a leader.");
  }

  @Override
  public ResilienceExperiment write(ResilienceExperiment seen, ExperimentStatus status) {
    note("write", seen);
    seen.setStatus(status);
    return seen;
  }

  @Override
  public void wake(ResilienceExperiment experiment, Urgency urgency) {
    note("wake " + urgency, experiment);
  }

  @Override
  public void stepped(ExperimentStatus before, ResilienceExperiment experiment) {
    note("stepped", experiment);
  }

  @Override
  public void deleted(ResilienceExperiment experiment) {
    note("deleted", experiment);
  }
}
