package dev.shakedown.core.audit.status;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.shakedown.api.Condition;
import dev.shakedown.api.Names;
import dev.shakedown.api.audit.AuditSpec;
import dev.shakedown.api.audit.Exemption;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.LedgerEntry;
import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.audit.MatrixCell.State;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.Trigger;
import dev.shakedown.api.experiment.FiguresBuilder;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.RunBuilder;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.audit.AuditMemory;
import dev.shakedown.core.audit.Case;
import dev.shakedown.core.audit.model.Inventory;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.text.Digests;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AuditDecisionTest {
  private static final Instant NOW = Instant.parse("2027-06-01T23:59:00Z");
  private static final String RECREATES = "{workload: {spec: {strategy: {type: Recreate}}}}";
  private static final String FRAGILE =
      "{nodes: [a1, b1, c1], pods: [a1, b1, c1], workload: {metadata: {uid: x}}, container:"
          + " {lifecycle: null, image: %s}%s}";

  @Test
  void findingsSetPassedAlone() {
    assertThat(decide(audit("{}"), RECREATES, NOW).status().conditions())
        .extracting(Condition::type, Condition::status)
        .containsExactly(
            tuple("Ready", "True"),
            tuple("Reconciling", "False"),
            tuple("Stalled", "False"),
            tuple("Passed", "False"));
    assertThat(
            decide(audit("{failOn: Blocker}"), RECREATES, NOW)
                .status()
                .conditions()
                .getLast()
                .status())
        .isEqualTo("True");
  }

  @Test
  void workloadsThatCannotBeListedAreNoPass() {
    assertThat(
            decide(audit("{}"), "{unseen: [DEPLOYMENT]}", NOW)
                .status()
                .conditions()
                .getLast()
                .status())
        .isEqualTo("Unknown");
  }

  @Test
  void aSelectorThatMatchesNothingIsNoPass() {
    assertThat(
            decide(audit("{selector: {matchLabels: {app: wbe}}}"), "{}", NOW)
                .status()
                .conditions()
                .getLast()
                .reason())
        .isEqualTo("NothingInScope");
  }

  @Test
  void verifyWaitsWhileAStatefulSetKeepsPodsOfAnOlderTemplate() {
    var set =
        "{nodes: [a1, b1, c1], pods: [a1, b1, c1], workload: {kind: StatefulSet, spec:"
            + " {updateStrategy: {type: OnDelete}}, status: {replicas: 3, updatedReplicas: %d}}}";

    assertThat(verify(set.formatted(2), NOW).toWrite()).isEmpty();
    assertThat(verify(set.formatted(3), NOW).toWrite()).isPresent();
  }

  /** An upgrade must start no new fault, and release 0.1.0 did not verify this kind. */
  @Test
  void verifyWritesNoExperimentForAReplicationController() {
    var decision =
        verify(
            "{nodes: [a1, b1, c1], pods: [a1, b1, c1], workload: {apiVersion: v1, kind:"
                + " ReplicationController, spec: {selector: {matchLabels: null, app: web}}}}",
            NOW);

    assertThat(decision.toWrite()).isEmpty();
    assertThat(decision.status().matrix())
        .extracting(MatrixCell::message)
        .containsExactly("A ReplicationController is not verified; write an experiment for it.");
  }

  @Test
  void theSameResultLaterLeavesTheStoredStatusAsItIs() {
    var audit = audit("{}");
    audit.setStatus(decide(audit, RECREATES, NOW).status());

    assertThat(decide(audit, RECREATES, NOW.plusSeconds(9999)).status())
        .isSameAs(audit.getStatus());
  }

  @Test
  void aScheduleWritesEachTimeItIsDue() {
    var audit = audit("{schedule: {cron: '@hourly'}}");
    var first = decide(audit, "{}", NOW);
    audit.setStatus(first.status());
    var due = first.wakeAt().orElseThrow();

    assertThat(due).isEqualTo("2027-06-02T00:00:00Z");
    assertThat(decide(audit, "{}", due).status().lastRunTime()).isEqualTo(due);
  }

  @Test
  void anExceptionHoldsThroughItsLastDayAndWakesTheAuditAfterIt() {
    var audit =
        audit(
            "{exceptions: [{check: rollout/all-down, resource: {kind: Deployment, name: web},"
                + " reason: r, until: '2027-06-01'}, {check: rollout/typo, reason: r}]}");

    var before = decide(audit, RECREATES, NOW);
    var after = decide(audit, RECREATES, before.wakeAt().orElseThrow()).status();

    assertThat(before.status().findings()).isEmpty();
    assertThat(before.status().exceptions())
        .extracting(Exemption.Use::state)
        .containsExactly(Exemption.State.Active, Exemption.State.UnknownCheck);
    assertThat(before.wakeAt()).contains(NOW.plusSeconds(60));
    assertThat(after.findings()).hasSize(1);
    assertThat(after.exceptions().getFirst().state()).isEqualTo(Exemption.State.Expired);
  }

  @Test
  void aSelectorKeepsFindingsOnWhatProtectsItsWorkloads() {
    var two = "{budget: {maxUnavailable: 0}, others: {api: {budget: {maxUnavailable: 0}}}}";

    assertThat(decide(audit("{selector: {matchLabels: {app: api}}}"), two, NOW).status().findings())
        .map(finding -> finding.resource().toString())
        .containsExactly("PodDisruptionBudget shop/api");
  }

  @Test
  void aNamespaceSelectorOutsideTheOperatorsNamespaceStalls() {
    assertThat(
            AuditDecision.rejection(audit("{namespaceSelector: {}}"), "shakedown", NOW)
                .orElseThrow()
                .conditions())
        .extracting(Condition::type, Condition::status)
        .contains(tuple("Stalled", "True"));
    assertThat(AuditDecision.rejection(audit("{namespaceSelector: {}}"), "shop", NOW)).isEmpty();
  }

  @Test
  void aHugeResultIsCutWorstFirstAndStillCountedInFull() {
    var many =
        IntStream.range(0, 600)
            .mapToObj(i -> "w" + i + ": {container: {lifecycle: null}}")
            .collect(joining(", "));

    var status =
        decide(
                audit("{}"),
                "{workload: {spec: {strategy: {type: Recreate}}}, others: {" + many + "}}",
                NOW)
            .status();

    assertThat(status.summary().total())
        .isEqualTo(601)
        .isEqualTo(status.findings().size() + status.omitted().findings());
    assertThat(status.findings().getFirst().check()).isEqualTo("rollout/all-down");
    assertThat(status.ledger())
        .extracting(LedgerEntry::area)
        .containsExactly(LedgerEntry.Area.values());
  }

  @Test
  void whatIfsThatCannotFitAreCountedAndTheHarmfulOnesStillComeFirst() {
    var many =
        IntStream.range(0, 1200)
            .mapToObj(i -> "w%d: {pods: [%s]}".formatted(i, i % 2 == 0 ? "a1, b1, c1" : "a1"))
            .collect(joining(", "));
    var cluster = "{nodes: [a1, b1, c1], others: {" + many + "}}";
    var all = Case.of(cluster).audit().whatIf();

    var status = decide(audit("{}"), cluster, NOW).status();

    assertThat(all).hasSize(1200);
    assertThat(status.whatIf()).isNotEmpty().isEqualTo(all.subList(0, status.whatIf().size()));
    assertThat(status.whatIf().size() + status.omitted().whatIf()).isEqualTo(1200);
  }

  @Test
  void verifyWritesOneExperimentAtATime() {
    var two = FRAGILE.formatted("v1", ", others: {api: {pods: [a1, b1, c1]}}");
    var first = verify(two, NOW).toWrite().orElseThrow();

    var whileItRuns = verify(two, NOW, first);
    var afterIt = verify(two, NOW, finished(first, Verdict.Passed, "Held", 0));

    assertThat(first.getSpec().target()).isEqualTo(Target.of("Deployment", "web"));
    assertThat(whileItRuns.toWrite()).isEmpty();
    assertThat(whileItRuns.status().matrix())
        .extracting(MatrixCell::state)
        .containsExactly(State.Running, State.Untried);
    assertThat(afterIt.toWrite().orElseThrow().getSpec().target())
        .isEqualTo(Target.of("Deployment", "api"));
  }

  @Test
  void evidenceGoesStaleWithTheTemplateAndIsGatheredAgain() {
    var failed =
        finished(
            verify(FRAGILE.formatted("v1", ""), NOW).toWrite().orElseThrow(),
            Verdict.Failed,
            "Lost",
            9);

    var same = verify(FRAGILE.formatted("v1", ""), NOW, failed);
    var changed = verify(FRAGILE.formatted("v2", ""), NOW, failed);

    assertThat(same.status().findings())
        .extracting(Finding::basis)
        .containsExactly(Finding.Basis.Forced);
    assertThat(same.toWrite()).isEmpty();
    assertThat(changed.status().findings())
        .extracting(Finding::nature)
        .containsExactly(Finding.Nature.Question);
    assertThat(changed.status().matrix())
        .extracting(MatrixCell::state)
        .containsExactly(State.Stale);
    assertThat(changed.toWrite().orElseThrow().getMetadata().getAnnotations())
        .isNotEqualTo(failed.getMetadata().getAnnotations());
  }

  @Test
  void theSameTemplateSpeltDifferentlyKeepsItsEvidence() {
    var listed = FRAGILE.formatted("v1, workingDir: /, stdin: true, args: []", "");
    var watched = FRAGILE.formatted("v1, stdin: true, workingDir: /", "");
    var passed = finished(verify(listed, NOW).toWrite().orElseThrow(), Verdict.Passed, "Held", 0);

    assertThat(verify(watched, NOW, passed).toWrite()).isEmpty();
  }

  @Test
  void aRunThatProvedNothingIsNoEvidenceAndIsTriedFiveTimesAtMost() {
    var cluster = FRAGILE.formatted("v1", "");
    int runs = 0;
    for (var next = verify(cluster, NOW).toWrite(); next.isPresent() && runs < 10; runs++) {
      var unproven = finished(next.get(), Verdict.Inconclusive, "Interrupted", 9);
      var atOnce = verify(cluster, NOW, unproven);
      assertThat(atOnce.toWrite()).isEmpty();
      assertThat(atOnce.status().findings())
          .extracting(Finding::basis)
          .containsExactly(Finding.Basis.Inferred);
      next = verify(cluster, atOnce.wakeAt().orElse(Instant.MAX), unproven).toWrite();
    }

    assertThat(runs).isEqualTo(5);
  }

  @Test
  void aHaltedRunIsNeitherEvidenceNorTriedAgain() {
    var cluster = FRAGILE.formatted("v1", "");
    var halted =
        finished(verify(cluster, NOW).toWrite().orElseThrow(), Verdict.Aborted, Reasons.HALTED, 9);

    var later = verify(cluster, NOW.plusSeconds(99999), halted);

    assertThat(later.status().findings())
        .extracting(Finding::basis)
        .containsExactly(Finding.Basis.Inferred);
    assertThat(later.toWrite()).isEmpty();
  }

  @Test
  void nothingIsWrittenInANamespaceThatHasNotOptedIn() {
    var decision =
        verify(
            FRAGILE.formatted(
                "v1", ", add: [{apiVersion: v1, kind: Namespace, metadata: {name: shop}}]"),
            NOW);

    assertThat(decision.toWrite()).isEmpty();
    assertThat(decision.status().matrix().getFirst().message()).contains("has not opted in");
  }

  @ParameterizedTest
  @CsvSource({"{}, has not opted in", "{shakedown.dev/experiments: \"true\"}, the value \"true\""})
  void verifyThatMayNotRunIsNoPassAndSaysWhy(String labels, String hint) {
    var namespace = "{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: %s}}";
    var cluster = FRAGILE.formatted("v1", ", add: [" + namespace.formatted(labels) + "]");

    var passed = verify(cluster, NOW).status().conditions().getLast();

    assertThat(passed.status()).isEqualTo("Unknown");
    assertThat(passed.message()).contains(hint, "shakedown.dev/experiments=allowed");
  }

  @Test
  void verifyWhoseRunsAreAllRefusedIsNoPass() {
    var refused = finished(firstExperiment(), Verdict.Refused, "FaultNotAllowed", 0);

    var passed = verify(FRAGILE.formatted("v1", ""), NOW, refused).status().conditions().getLast();

    assertThat(passed.status()).isEqualTo("Unknown");
    assertThat(passed.message()).contains("It ended.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DEPLOYMENT", "REPLICA_SET", "POD", "DEPLOYMENT, REPLICA_SET, POD"})
  void whileListsFailNoExperimentIsDeletedOrRunAgain(String kinds) {
    var passed = finished(firstExperiment(), Verdict.Passed, "Held", 0);
    var example = Case.of(FRAGILE.formatted("v1", ""));
    var unseen = Stream.of(kinds.split(", ")).map(Kind::valueOf).collect(toSet());
    var left =
        example.inventory(example.objects()).objects().values().stream()
            .flatMap(List::stream)
            .filter(it -> unseen.stream().noneMatch(kind -> kind.kind().equals(it.ref().kind())))
            .toList();

    var decision =
        AuditDecision.of(
            audit("{verify: {faults: [podKill]}}"),
            Inventory.ofCluster(left, unseen, null),
            List.of(passed),
            List.of(),
            NOW,
            new AuditMemory());

    assertThat(decision.obsolete()).isEmpty();
    assertThat(decision.toWrite()).isEmpty();
  }

  @Test
  void theExperimentOfAWorkloadThatIsOutOfScopeIsDeleted() {
    var passed = finished(firstExperiment(), Verdict.Passed, "Held", 0);
    var audit = audit("{selector: {matchLabels: {app: other}}, verify: {faults: [podKill]}}");

    assertThat(decide(audit, FRAGILE.formatted("v1", ""), NOW, passed).obsolete())
        .containsExactly(passed);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 9})
  void anAbortForAnotherWorkloadsPodIsNoDefectOfTheTarget(long lost) {
    var aborted = finished(firstExperiment(), Verdict.Aborted, "CollateralDamage", lost);

    var later = verify(FRAGILE.formatted("v1", ""), NOW.plusSeconds(99999), aborted);

    assertThat(later.status().findings())
        .extracting(Finding::basis)
        .containsExactly(Finding.Basis.Inferred);
    assertThat(later.status().matrix().getFirst().message()).contains("no evidence");
    assertThat(later.toWrite()).isEmpty();
  }

  private static ResilienceExperiment firstExperiment() {
    return verify(FRAGILE.formatted("v1", ""), NOW).toWrite().orElseThrow();
  }

  private static ResilienceExperiment finished(
      ResilienceExperiment experiment, Verdict verdict, String reason, long lost) {
    var figures = FiguresBuilder.builder().requests(100).failed(lost).build();
    var run =
        RunBuilder.builder()
            .verdict(verdict)
            .reason(reason)
            .message("It ended.")
            .finishedAt(NOW)
            .proof(new Proof(true, "", Map.of(), null))
            .probes(
                List.of(
                    new ProbeResult("derived", "web", true, null, figures, null, null, List.of())))
            .build();
    var answered =
        new Trigger(
            null,
            Digests.of(experiment.getMetadata().getAnnotations().get(Names.RUN_ANNOTATION)),
            null,
            null);
    experiment.setStatus(
        ExperimentStatus.NONE.withPhase(Phase.Finished).withRun(run).withTrigger(answered));
    return experiment;
  }

  private static AuditDecision verify(String cluster, Instant now, ResilienceExperiment... owned) {
    return decide(audit("{verify: {faults: [podKill]}}"), cluster, now, owned);
  }

  private static AuditDecision decide(
      ReliabilityAudit audit, String cluster, Instant now, ResilienceExperiment... owned) {
    var example = Case.of(cluster);
    return AuditDecision.of(
        audit,
        example.inventory(example.objects()),
        List.of(owned),
        List.of(),
        now,
        new AuditMemory());
  }

  private static ReliabilityAudit audit(String spec) {
    var audit = new ReliabilityAudit();
    audit.setMetadata(
        new ObjectMetaBuilder()
            .withName("shop")
            .withNamespace(Case.NAMESPACE)
            .withUid("1")
            .withGeneration(1L)
            .build());
    audit.setSpec(Case.JSON.convertValue(Case.yaml(spec), AuditSpec.class));
    return audit;
  }
}
