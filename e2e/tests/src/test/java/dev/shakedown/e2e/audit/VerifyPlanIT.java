package dev.shakedown.e2e.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.LedgerEntry;
import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.audit.VerifyProgress;
import dev.shakedown.api.audit.VerifyProgress.State;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;

@EndToEnd
class VerifyPlanIT {
  private static final String VERIFY = "{verify: {baseline: 1s, duration: 1s, %s}}";

  @Test
  void nothingRunsInADryRunOrOutsideTheWindows(TestNamespace namespace) {
    namespace.deploy(Workload.inert("pair").replicas(2).withoutService());
    LocalDate today = LocalDate.now(ZoneOffset.UTC);

    namespace.apply(Audits.manifest("shop", VERIFY.formatted("dryRun: true")));
    assertThat(await(namespace, State.Proposed).steps())
        .extracting(VerifyProgress.Step::workload, VerifyProgress.Step::fault)
        .containsExactly(tuple("Deployment/pair", Verify.Fault.podKill));

    String blackout = "blackouts: [{from: '%s', to: '%s'}]".formatted(today, today.plusDays(1));
    namespace.apply(Audits.manifest("shop", VERIFY.formatted(blackout)));
    Audits.await(namespace, "shop", status -> status.plan().nextRunTime() != null);
    assertThat(await(namespace, State.Waiting).nextRunTime())
        .isEqualTo(today.plusDays(2).atStartOfDay(ZoneOffset.UTC).toInstant());
    assertThat(namespace.kubectl("get", "rexp", "-o", "name").orThrow()).isBlank();

    LocalTime now = LocalTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MINUTES);
    String window =
        "windows: [{from: '%s', to: '%s'}]".formatted(now.minusHours(1), now.plusHours(1));
    namespace.apply(Audits.manifest("shop", VERIFY.formatted(window)));
    assertThat(await(namespace, State.Done).steps())
        .extracting(VerifyProgress.Step::state)
        .containsExactly(MatrixCell.State.Passed);
  }

  @Test
  void aPersonsExperimentIsEvidenceUntilTheNextRollout(TestNamespace namespace) {
    namespace.deploy(Workload.inert("pair").replicas(2).withoutService());
    namespace.apply(Audits.manifest("shop", "{}"));
    Audits.await(namespace, "shop", status -> status.summary().workloads() == 1);

    namespace.apply(
        """
        apiVersion: shakedown.dev/v1alpha1
        kind: ResilienceExperiment
        metadata: {name: mine}
        spec: {target: {workload: {kind: Deployment, name: pair}}, fault: {podKill: {}}, baseline: 1s, duration: 1s}
        """);
    var tried = Audits.await(namespace, "shop", status -> !status.matrix().isEmpty());
    assertThat(tried.matrix())
        .extracting(MatrixCell::experiment, MatrixCell::state)
        .containsExactly(tuple("mine", MatrixCell.State.Passed));
    assertThat(reviewed(tried))
        .contains(LedgerEntry.Area.Recovery)
        .doesNotContain(LedgerEntry.Area.PartialFailure);

    namespace.kubectl("set", "env", "deployment/pair", "VERSION=2").orThrow();
    var stale =
        Audits.await(
            namespace,
            "shop",
            status -> status.matrix().getFirst().state() == MatrixCell.State.Stale);
    assertThat(reviewed(stale)).doesNotContain(LedgerEntry.Area.Recovery);
  }

  private static List<LedgerEntry.Area> reviewed(AuditStatus status) {
    return status.ledger().stream()
        .filter(entry -> entry.state() == LedgerEntry.State.Reviewed)
        .map(LedgerEntry::area)
        .toList();
  }

  private static VerifyProgress await(TestNamespace namespace, State state) {
    return Audits.await(namespace, "shop", status -> status.plan().state() == state).plan();
  }
}
