package dev.shakedown.core.audit.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.LedgerEntry;
import dev.shakedown.api.audit.LedgerEntry.Area;
import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.audit.Case;
import dev.shakedown.core.run.state.Reasons;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class OwnResultsTest {
  private static final String WEB =
      "{nodes: [a1, b1, c1], pods: [a1, b1, c1], workload: {metadata: {uid: x}}, container:"
          + " {lifecycle: null, image: 'web:%d'}}";
  private static final String HTTP = "{name: cart, http: {service: web}}";
  private static final String KILL = "fault: {podKill: {}}";
  private static final String DB = "{traffic: {peers: [{service: {name: db}}]}}";
  private static final Set<Area> BY_CHECKS =
      Set.of(Area.Architecture, Area.Redundancy, Area.Lifecycle);

  private final SimulatedAudit audit = new SimulatedAudit("{}", WEB.formatted(1));

  /** Recovery and Verification are left out, since each of them closes those. */
  static Stream<Arguments> experiments() {
    return Stream.of(
        Arguments.of(KILL, List.of()),
        Arguments.of(
            KILL + ", probes: [{name: ramp, http: {service: web, steps: [10, 80]}}]",
            List.of(Area.Overload)),
        Arguments.of(
            KILL + ", probes: [{name: lull, http: {service: web, steps: [10, 2]}}]", List.of()),
        Arguments.of("fault: {freeze: {}}", List.of(Area.PartialFailure)),
        Arguments.of(
            "fault: {latency: {delay: 1s}}", List.of(Area.TimeBudgets, Area.PartialFailure)),
        Arguments.of(
            "fault: {partition: %s}, probes: [%s]".formatted(DB, HTTP),
            List.of(Area.PartialFailure, Area.DependencyIsolation, Area.Degradation)),
        Arguments.of(
            "fault: {packetLoss: {percent: 9}}, probes: [%s, {name: q, guards: Load, prometheus: {query: q}}]"
                .formatted(HTTP),
            List.of(Area.Retries, Area.PartialFailure)),
        Arguments.of(
            "fault: {requests: {port: 80, duplicate: 9}}, probes: [{name: q, guards: Integrity,"
                + " prometheus: {query: q}}]",
            List.of(Area.Idempotency, Area.PartialFailure, Area.Domain)),
        Arguments.of(
            "fault: {connectionExhaustion: {port: 80, connections: 9}}", List.of(Area.Overload)),
        Arguments.of(
            KILL + ", probes: [{name: alert, prometheus: {query: q}}]",
            List.of(Area.Observability)));
  }

  @ParameterizedTest
  @MethodSource("experiments")
  void anExperimentClosesOnlyTheAreasThatItBearsOn(String spec, List<Area> areas) {
    add(spec, run -> run);

    assertThat(closed())
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(areas.stream(), Stream.of(Area.Recovery, Area.Verification)).toList());
  }

  @Test
  void everyAreaCanClose() {
    experiments().forEach(example -> add((String) example.get()[0], run -> run));

    assertThat(audit.decide().status().ledger())
        .hasSize(14)
        .extracting(LedgerEntry::state)
        .containsOnly(LedgerEntry.State.Reviewed);
  }

  @Test
  void aRunThatProvedNothingOrWasOfAnotherTemplateClosesNothing() {
    add(
        "fault: {freeze: {}}",
        run -> SimulatedAudit.cutShort(run, Verdict.Inconclusive, Reasons.FAULT_UNPROVEN));
    add("fault: {latency: {delay: 1s}}", run -> run.withRevision("older"));

    assertThat(closed()).isEmpty();
    assertThat(audit.decide().status().matrix())
        .extracting(MatrixCell::fault, MatrixCell::state)
        .containsExactly(
            tuple(Verify.Fault.freeze, MatrixCell.State.Inconclusive),
            tuple(Verify.Fault.latency, MatrixCell.State.Stale));
  }

  @Test
  void aKillThatLostRequestsOutweighsOneThatPassedUntilTheNextRollout() {
    add(KILL, run -> run);
    add(KILL, run -> SimulatedAudit.losing(run, 4, "Lost"));

    AuditStatus status = audit.decide().status();
    audit.cluster(WEB.formatted(2));

    assertThat(status.matrix())
        .extracting(MatrixCell::state, MatrixCell::experiment)
        .containsExactly(tuple(MatrixCell.State.Failed, "own-1"));
    assertThat(status.findings())
        .singleElement()
        .extracting(Finding::evidence)
        .asString()
        .contains("lost 4 of 20 requests (experiment own-1)");
    assertThat(audit.decide().status().findings())
        .extracting(Finding::basis)
        .containsExactly(Finding.Basis.Inferred);
  }

  @Test
  void aLossUnderAnUngracefulKillIsNoDefectOfTheShutdown() {
    add(
        "fault: {podKill: {mode: Delete, gracePeriod: 0s}}",
        run -> SimulatedAudit.losing(run, 4, "Lost"));

    assertThat(audit.decide().status().findings())
        .extracting(Finding::basis)
        .containsExactly(Finding.Basis.Inferred);
  }

  @Test
  void anObservationAddsItsCallsToTheMapAndClosesNothing() {
    add("fault: {observe: {}}", run -> run);

    assertThat(closed()).isEmpty();
    assertThat(audit.decide().status().dependencies())
        .extracting(call -> call.to().name(), Dependency::basis)
        .containsExactly(
            tuple("api", Dependency.Basis.Observed), tuple("db", Dependency.Basis.Observed));
  }

  private List<Area> closed() {
    return audit.decide().status().ledger().stream()
        .filter(
            entry ->
                entry.state() == LedgerEntry.State.Reviewed && !BY_CHECKS.contains(entry.area()))
        .map(LedgerEntry::area)
        .toList();
  }

  private void add(String spec, UnaryOperator<Run> outcome) {
    var experiment = new ResilienceExperiment();
    experiment.setMetadata(
        new ObjectMetaBuilder()
            .withName("own-" + audit.others.size())
            .withNamespace(Case.NAMESPACE)
            .build());
    experiment.setSpec(
        Case.JSON.convertValue(
            Case.yaml("{target: {workload: {kind: Deployment, name: web}}, %s}".formatted(spec)),
            ExperimentSpec.class));
    SimulatedAudit.end(experiment, outcome.apply(audit.passed(experiment)));
    audit.others.add(experiment);
    audit.now = audit.now.plus(SimulatedAudit.RUN_TIME);
  }
}
