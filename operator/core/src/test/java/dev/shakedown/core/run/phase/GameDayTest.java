package dev.shakedown.core.run.phase;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Unrecovered;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.kube.model.Namespace;
import dev.shakedown.core.run.Decider;
import dev.shakedown.core.run.guard.Guards;
import dev.shakedown.core.run.state.Action;
import dev.shakedown.core.run.state.Cancellation;
import dev.shakedown.core.run.state.ClusterSnapshot;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.Neighbours;
import dev.shakedown.core.run.state.Observation;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What other experiments' runs mean for one at rest. */
class GameDayTest {
  private static final String KILL = "fault: {podKill: {}}\n";
  private static final String STEP = KILL + "after: {experiment: first}";
  private static final Unrecovered DB =
      new Unrecovered("r1", List.of("StatefulSet/db"), false, null);

  private final ResilienceExperiment first = named("first", KILL);
  private ResilienceExperiment experiment = named("second", STEP);
  private Neighbours neighbours = new Neighbours(List.of(first), Map.of(), false);
  private Instant now = Instant.parse("2027-01-08T12:00:00Z");

  @Test
  void aStepIgnoresAPassFromBeforeItWasAppliedAndAnswersTheNext() {
    ends(first, Verdict.Passed);
    experiment.getMetadata().setCreationTimestamp(now.toString());
    assertThat(decide().status().message()).isEqualTo("It runs when first next passes.");

    ends(first, Verdict.Passed);
    assertThat(decide().status().phase()).isEqualTo(Phase.Baseline);
  }

  @Test
  void aStepThatIsFirstSeenLateStillAnswersAPassSinceItsCreation() {
    experiment.getMetadata().setCreationTimestamp(now.toString());
    ends(first, Verdict.Passed);

    assertThat(decide().status().phase()).isEqualTo(Phase.Baseline);
  }

  @Test
  void aPassThatNoOperatorSawInTimeStartsNothing() {
    decide();
    ends(first, Verdict.Passed);
    now = now.plus(Duration.ofMinutes(12));

    assertThat(decide().status().run()).isNull();
  }

  @Test
  void aStepThatComesDueDuringAHaltDoesNotRunWhenThatIsLifted() {
    annotate(Names.HALT_ANNOTATION, "incident");
    decide();
    ends(first, Verdict.Passed);
    assertThat(decide().status().run().reason()).isEqualTo("Halted");

    experiment.getMetadata().setAnnotations(Map.of());
    assertThat(decide().status().phase()).isEqualTo(Phase.Finished);
  }

  @Test
  void theCommandCanCancelTheRunForOnePassAndNoLaterOne() {
    decide();
    annotate(
        Names.HALT_ANNOTATION, new Cancellation(ends(first, Verdict.Passed)).annotationValue());
    assertThat(decide().status().run().verdict()).isEqualTo(Verdict.Refused);

    ends(first, Verdict.Passed);
    assertThat(decide().status().phase()).isEqualTo(Phase.Baseline);
  }

  @Test
  void aFailureFurtherUpRefusesAStepWhoseOwnPredecessorPassed() {
    ResilienceExperiment root = named("root", KILL);
    first.setSpec(Samples.spec(KILL + "after: {experiment: root}"));
    neighbours = new Neighbours(List.of(first, root), Map.of(), false);
    decide();
    ends(root, Verdict.Failed);
    ends(first, Verdict.Passed);

    decide();
    now = now.plusSeconds(3);

    assertThat(decide().status().run().message()).contains("the last run of step root was Failed");
  }

  @Test
  void aRequestOverridesOnlyTheHarmThatWasThereWhenItWasMade() {
    experiment = named("kill", KILL + "suspend: true");
    neighbours = new Neighbours(List.of(), Map.of(), false);
    annotate(Names.RUN_ANNOTATION, "before");
    decide();
    neighbours = new Neighbours(List.of(), Map.of("other", DB), false);
    experiment.setSpec(Samples.spec(KILL));

    ExperimentStatus held = decide().status();
    assertThat(held.waiting().reason()).isEqualTo("WaitingForRecovery");
    assertThat(held.waiting().workloads()).as("its claim in the queue").isEmpty();

    annotate(Names.RUN_ANNOTATION, "after");
    assertThat(decide().status().phase()).isEqualTo(Phase.Baseline);
  }

  @Test
  void anAuditGetsPastOnlyToReplaceAPodOfTheHarmedWorkload() {
    experiment = named("written", KILL);
    ExperimentSpec anyPod = experiment.getSpec();
    ExperimentSpec eviction = anyPod.withTarget(anyPod.target().withPod("web-0"));
    experiment.setSpec(eviction);
    experiment.getMetadata().setLabels(Map.of(Names.WRITTEN_BY_AUDIT_LABEL, "audit"));
    var web =
        new Neighbours(
            List.of(), Map.of("other", DB.withWorkloads(List.of("StatefulSet/web"))), false);
    neighbours = web;
    annotate(Names.RUN_ANNOTATION, "1");
    assertThat(decide().status().phase()).isEqualTo(Phase.Waiting);

    annotate(Names.REPLACES_ANNOTATION, "web-0");
    neighbours = new Neighbours(List.of(), Map.of("other", DB), false);
    assertThat(decide().status().phase()).isEqualTo(Phase.Waiting);

    neighbours = web;
    for (ExperimentSpec other :
        List.of(anyPod, eviction.withFault(Samples.spec("fault: {networkPolicy: {}}").fault()))) {
      experiment.setSpec(other);
      assertThat(decide().status().phase()).isEqualTo(Phase.Waiting);
    }

    experiment.setSpec(eviction);
    assertThat(decide().status().phase()).isEqualTo(Phase.Baseline);
  }

  @Test
  void probesAreTriedAgainOnlyWhileARunWaitsAndNothingIsHalted() {
    experiment =
        named(
            "harm",
            KILL + "schedule: {cron: '@yearly'}\nprobes: [{name: port, tcp: {service: web}}]");
    neighbours = Neighbours.NONE;
    experiment.setStatus(
        decide()
            .status()
            .withUnrecovered(new Unrecovered("r1", List.of("StatefulSet/web"), true, null)));
    assertThat(decide().actions()).isEmpty();

    neighbours = new Neighbours(List.of(), Map.of(), true);
    annotate(Names.HALT_ANNOTATION, "incident");
    assertThat(decide().actions()).isEmpty();

    experiment.getMetadata().setAnnotations(Map.of());
    assertThat(decide().does(Action.RetryProbes.class)).isTrue();
    assertThat(decide().actions()).as("right after a try").isEmpty();
  }

  @Test
  void aFurtherFaultThatWouldComeAfterTheEndIsNamed() {
    experiment = named("late", KILL + "duration: 10s\nalso: [{after: 10s, fault: {podKill: {}}}]");
    neighbours = Neighbours.NONE;

    assertThat(decide().status().message()).startsWith("spec.also[0].after is 10s");
  }

  private Decision decide() {
    var namespace = Namespace.of("shop", Map.of(Names.OPT_IN_LABEL, Names.OPTED_IN));
    var view = Samples.healthy("web", 3).withServices(List.of(Samples.service("web", "http", 80)));
    var seen =
        new Observation(
            experiment,
            now,
            Samples.CEILINGS,
            new ClusterSnapshot(namespace, false, view),
            List.of(),
            null);
    Decision decision = new Decider(Guards.all()).decide(seen.withNeighbours(neighbours));
    experiment.setStatus(decision.status());
    return decision;
  }

  /** Returns the run's id. */
  private String ends(ResilienceExperiment step, Verdict verdict) {
    now = now.plusSeconds(10);
    var run = new PastRun("run at " + now, verdict, "Reason", "Message.", null, now, now, null);
    step.setStatus(ExperimentStatus.NONE.withHistory(List.of(run)));
    return run.id();
  }

  private void annotate(String key, String value) {
    experiment.setMetadata(experiment.getMetadata().edit().addToAnnotations(key, value).build());
  }

  private static ResilienceExperiment named(String name, String spec) {
    var made = new ResilienceExperiment();
    made.setMetadata(
        new ObjectMetaBuilder()
            .withName(name)
            .withNamespace("shop")
            .withUid(name)
            .withGeneration(1L)
            .build());
    made.setSpec(Samples.spec(spec));
    return made;
  }
}
