package dev.shakedown.e2e.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.LedgerEntry;
import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.DemoShop;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.TestNamespace;
import org.junit.jupiter.api.Test;

@EndToEnd
class VerifyIT {
  private static final String AUDIT =
      Audits.manifest(
          "shop",
          "{selector: {matchLabels: {app: fragile}}, verify: {faults: [podKill], baseline: 2s,"
              + " duration: 4s}}");

  @Test
  void aQuestionIsForcedIntoADefectAndItsPatchClearsIt(TestNamespace namespace) {
    namespace.optOut();
    DemoShop.deploy(namespace, "sturdy", "fragile");
    namespace.apply(AUDIT + "\n" + Audits.manifest("everything", "{}"));

    var inferred = Audits.await(namespace, "everything", status -> status.whatIf().size() == 3);
    assertThat(Audits.labels(inferred.findings()))
        .containsExactly("shutdown/no-drain-delay fragile");
    assertThat(inferred.findings().getFirst().nature()).isEqualTo(Finding.Nature.Question);
    assertThat(await(namespace, MatrixCell.State.Untried).matrix().getFirst().message())
        .contains("has not opted in");

    namespace
        .kubectl("label", "namespace", namespace.name(), "shakedown.dev/experiments=allowed")
        .orThrow();
    var failed = await(namespace, MatrixCell.State.Failed);
    var experiment = failed.matrix().getFirst().experiment();
    var run = namespace.get(ResilienceExperiment.class, experiment).getStatus().run();
    var defect = failed.findings().getFirst();
    assertThat(defect)
        .extracting(Finding::check, Finding::nature, Finding::basis)
        .containsExactly("shutdown/no-drain-delay", Finding.Nature.Defect, Finding.Basis.Forced);
    assertThat(defect.evidence())
        .contains("lost %d of".formatted(run.probes().getFirst().during().failed()));
    assertThat(Audits.condition(failed, "Passed")).isEqualTo("False");
    assertThat(Audits.cli(namespace, "report").run().orThrow())
        .contains("Forced by experiment", "<rect class=\"lost\"", experiment);

    namespace.kubectl("patch", "deployment/fragile", "-p", defect.fix().patch()).orThrow();
    var passed = await(namespace, MatrixCell.State.Passed);
    assertThat(passed.findings()).isEmpty();
    assertThat(passed.ledger())
        .filteredOn(entry -> entry.state() == LedgerEntry.State.Reviewed)
        .extracting(LedgerEntry::area)
        .contains(LedgerEntry.Area.Recovery, LedgerEntry.Area.Verification)
        .doesNotContain(LedgerEntry.Area.PartialFailure);

    namespace.apply(Audits.manifest("shop", "{}"));
    Await.until(
        "the experiment to go",
        () -> namespace.get(ResilienceExperiment.class, experiment) == null);
  }

  private static AuditStatus await(TestNamespace namespace, MatrixCell.State state) {
    return Audits.await(namespace, "shop", status -> status.matrix().getFirst().state() == state);
  }
}
