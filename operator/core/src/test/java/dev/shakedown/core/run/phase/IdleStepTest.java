package dev.shakedown.core.run.phase;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Condition;
import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSchedule;
import dev.shakedown.api.experiment.ExperimentScheduleBuilder;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentSpecBuilder;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.Trigger;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.PodKillSpec;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.RunBuilder;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.kube.model.Namespace;
import dev.shakedown.core.run.Decider;
import dev.shakedown.core.run.guard.Guards;
import dev.shakedown.core.run.guard.Triggers;
import dev.shakedown.core.run.limit.WorkloadClaim;
import dev.shakedown.core.run.state.Cancellation;
import dev.shakedown.core.run.state.ClusterSnapshot;
import dev.shakedown.core.run.state.Observation;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When a run is due. */
class IdleStepTest {
  private static final Instant START = Instant.parse("2027-01-08T12:00:30Z");
  private static final ExperimentSpec KILL =
      ExperimentSpecBuilder.builder()
          .target(Target.of("StatefulSet", "web"))
          .fault(FaultSpecBuilder.builder().podKill(PodKillSpec.DEFAULTS).build())
          .build();
  private static final ExperimentSchedule HOURLY =
      ExperimentScheduleBuilder.builder().cron("@hourly").build();

  private final ResilienceExperiment experiment = new ResilienceExperiment();
  private List<WorkloadClaim> others = List.of();
  private NamespaceContents view = Samples.healthy("web", 3);

  @BeforeEach
  void name() {
    experiment.setMetadata(
        new ObjectMetaBuilder()
            .withName("kill")
            .withNamespace("shop")
            .withUid("uid")
            .withGeneration(0L)
            .build());
  }

  @Test
  void theDigestOfAStoredExperimentNeverChanges() {
    assertThat(Triggers.digest(KILL)).isEqualTo("afd13e323c79");
  }

  @Test
  void aScheduleStartsNothingWhenItIsAppliedEvenWithTheRunAnnotation() {
    experiment.getMetadata().setAnnotations(Map.of(Names.RUN_ANNOTATION, "1"));
    edit(KILL.withSchedule(HOURLY));

    assertThat(decide(START).phase()).isEqualTo(Phase.Waiting);
    assertThat(decide(START.plusSeconds(1)).nextRunTime()).isEqualTo("2027-01-08T13:00:00Z");
    assertThat(decide(Instant.parse("2027-01-08T13:00:00Z")).phase()).isEqualTo(Phase.Baseline);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aThousandMissedTimesLeadToTheNextOneAndNoBurst(boolean suspended) {
    edit(KILL.withSchedule(HOURLY).withSuspend(suspended));
    decide(START);
    Instant back = START.plus(Duration.ofHours(1000));
    if (suspended) {
      edit(KILL.withSchedule(HOURLY));
    }

    ExperimentStatus status = decide(back);

    assertThat(status.run()).isNull();
    assertThat(status.nextRunTime())
        .isEqualTo(back.truncatedTo(ChronoUnit.HOURS).plusSeconds(3600));
    assertThat(decide(status.nextRunTime()).phase()).isEqualTo(Phase.Baseline);
  }

  @Test
  void aClockThatGoesBackDoesNotRepeatATime() {
    edit(KILL.withSchedule(HOURLY));
    Instant slot = decide(START).nextRunTime();
    decide(slot);
    finish(Verdict.Passed);

    assertThat(decide(slot.minusSeconds(600)).nextRunTime()).isEqualTo(slot.plusSeconds(3600));
  }

  @Test
  void aSchedulePausesAfterBadRunsInARowAndSaysHowToResume() {
    edit(KILL.withSchedule(HOURLY.withPauseAfter(2)));
    Instant now = START;
    for (Verdict verdict :
        List.of(
            Verdict.Failed,
            Verdict.Passed,
            Verdict.Inconclusive,
            Verdict.Refused,
            Verdict.Aborted)) {
      now = decide(now).nextRunTime();
      assertThat(decide(now).phase()).isEqualTo(Phase.Baseline);
      finish(verdict);
    }

    ExperimentStatus paused = decide(now.plusSeconds(3600));
    assertThat(paused.nextRunTime()).isNull();
    assertThat(paused.message()).contains("paused after 2 bad runs", "annotate");

    experiment.getMetadata().setAnnotations(Map.of(Names.RUN_ANNOTATION, "resume"));
    assertThat(decide(now.plusSeconds(3601)).phase()).isEqualTo(Phase.Baseline);
    finish(Verdict.Failed);
    assertThat(decide(now.plusSeconds(3700)).nextRunTime()).isNotNull();
  }

  @Test
  void onlyANewTargetFaultOrAnnotationRunsAgain() {
    experiment.getMetadata().setAnnotations(Map.of(Names.RUN_ANNOTATION, "1"));
    edit(KILL);
    decide(START);
    finish(Verdict.Passed);
    Trigger trigger = experiment.getStatus().trigger();

    experiment.getMetadata().setAnnotations(Map.of());
    for (ExperimentSpec harmless : List.of(KILL.withSuspend(true), KILL, KILL.withDuration("5m"))) {
      edit(harmless);
      assertThat(decide(START).phase()).isEqualTo(Phase.Finished);
      assertThat(decide(START).trigger()).isEqualTo(trigger);
    }
    edit(KILL.withTarget(KILL.target().withPods(new IntOrString("34%"))));
    assertThat(decide(START).phase()).isEqualTo(Phase.Baseline);
  }

  @Test
  void aCancellationThatIsLeftBehindRefusesItsOwnRequestAndNoLaterRun() {
    edit(KILL.withSchedule(HOURLY));
    decide(START);
    String halt = new Cancellation("mine").annotationValue();
    experiment
        .getMetadata()
        .setAnnotations(Map.of(Names.RUN_ANNOTATION, "mine", Names.HALT_ANNOTATION, halt));

    ExperimentStatus refused = decide(START);

    assertThat(refused.run().verdict()).isEqualTo(Verdict.Refused);
    assertThat(decide(refused.nextRunTime()).phase()).isEqualTo(Phase.Baseline);
  }

  @Test
  void aRunWaitsOutADrainAndNamesTheNode() {
    view = view.withNodes(Map.of("node-1", Samples.cordonedNode("node-1")));
    edit(KILL);

    assertThat(decide(START).message()).contains("node node-1");
    assertThat(decide(START.plusSeconds(600)).run().reason()).isEqualTo("StartTimeout");
  }

  @Test
  void aPassDoesNotCarryOverToAnotherTarget() {
    edit(KILL.withSchedule(HOURLY));
    decide(decide(START).nextRunTime());
    finish(Verdict.Passed);
    assertThat(decide(START).conditions()).anyMatch(IdleStepTest::passed);

    edit(KILL.withSchedule(HOURLY).withTarget(Target.of("StatefulSet", "other")));

    assertThat(decide(START).conditions()).noneMatch(IdleStepTest::passed);
  }

  @Test
  void anAuditsExperimentWaitsForARunOnAnotherWorkloadOfItsNamespace() {
    Run other =
        RunBuilder.builder()
            .id("other")
            .workloads(List.of("Deployment/db"))
            .startedAt(START)
            .build();
    others = List.of(new WorkloadClaim("shop", "slow-db", other, null, false));
    experiment.getMetadata().setLabels(Map.of(Names.WRITTEN_BY_AUDIT_LABEL, "true"));
    edit(KILL);
    assertThat(decide(START).message()).contains("slow-db to finish with Deployment/db");

    experiment.getMetadata().setLabels(Map.of());

    assertThat(decide(START).phase()).isEqualTo(Phase.Baseline);
  }

  @Test
  void aSpecThatCannotBeReadStalls() {
    edit(null);

    assertThat(decide(START).conditions())
        .filteredOn(condition -> condition.status().equals("True"))
        .extracting(Condition::type)
        .containsExactly("Stalled");
  }

  private void edit(ExperimentSpec spec) {
    experiment.setSpec(spec);
    experiment.getMetadata().setGeneration(experiment.getMetadata().getGeneration() + 1);
  }

  private ExperimentStatus decide(Instant now) {
    var namespace = Namespace.of("shop", Map.of(Names.OPT_IN_LABEL, Names.OPTED_IN));
    var seen =
        new Observation(
            experiment,
            now,
            Samples.CEILINGS,
            new ClusterSnapshot(namespace, false, view),
            others,
            null);
    experiment.setStatus(new Decider(Guards.all()).decide(seen).status());
    return experiment.getStatus();
  }

  private void finish(Verdict verdict) {
    ExperimentStatus status = experiment.getStatus();
    experiment.setStatus(
        History.finish(
            status,
            status.run(),
            new Ending(verdict, "Reason", "Message.", null),
            experiment.getSpec(),
            START,
            true));
  }

  private static boolean passed(Condition condition) {
    return condition.type().equals("Passed") && condition.status().equals("True");
  }
}
