package dev.shakedown.core.audit.status;

import static dev.shakedown.core.audit.status.SimulatedAudit.cutShort;
import static dev.shakedown.core.audit.status.SimulatedAudit.fault;
import static dev.shakedown.core.audit.status.SimulatedAudit.losing;
import static dev.shakedown.core.audit.status.SimulatedAudit.target;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shakedown.api.Names;
import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.VerifyProgress;
import dev.shakedown.api.audit.VerifyProgress.State;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.audit.Case;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.text.Digests;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VerifyPlanTest {
  /** The settings of web name api, but not db. */
  private static final String SHOP =
      """
      {nodes: [a1, b1, c1], pods: [%s], workload: {metadata: {uid: x}},
       container: {image: 'web:%d', env: [{name: API_URL, value: 'http://api'}]},
       others: {api: {pods: [a1, b1, c1], workload: {metadata: {uid: y}}, container: {image: 'api:%d'}},
                db: {pods: [a1], workload: {spec: {replicas: 1}}}}}
      """;

  private static final String PODS = "a1, b1, c1";
  static final String RESETS_AND_KILLS = "faults: [podKill, connectionReset]";

  @Test
  void observesAllThenKillsAndResetsThePooledCallLast() {
    var audit = audit(RESETS_AND_KILLS + ", dependencies: [{from: web, to: db, need: Soft}]");
    audit.runner = (experiment, run) -> resets(experiment, "db") ? losing(run, 6, "Lost") : run;

    AuditStatus status = audit.finish();

    assertThat(audit.written)
        .map(it -> fault(it))
        .containsSubsequence(
            "observe", "observe", "observe", "podKill", "podKill", "connectionReset");
    assertThat(audit.written.getLast()).matches(it -> resets(it, "db"));
    assertThat(audit.now)
        .isEqualTo(
            SimulatedAudit.START.plus(SimulatedAudit.RUN_TIME.multipliedBy(audit.written.size())));
    assertThat(status.dependencies())
        .extracting(
            it -> it.to().name(),
            Dependency::basis,
            it -> it.need() == Dependency.Need.Hard,
            it -> it.servedBy().getFirst().name())
        .containsExactly(
            tuple("api", Dependency.Basis.Forced, false, "api"),
            tuple("db", Dependency.Basis.Forced, true, "db"));
    assertThat(status.findings())
        .extracting(Finding::check)
        .contains("dependency/believed-soft", "dependency/single-pod");
    assertThat(status.plan())
        .extracting(
            VerifyProgress::state,
            VerifyProgress::runs,
            VerifyProgress::finished,
            VerifyProgress::timeLeft)
        .containsExactly(State.Done, audit.written.size(), audit.written.size(), "0s");
    assertThat(status.plan().lostRequests())
        .isPositive()
        .isEqualTo(
            status.plan().steps().stream().mapToLong(VerifyProgress.Step::lostRequests).sum());
  }

  @Test
  void aDryRunShowsThePlanWithTheCallsThatManifestsNameAndWritesNothing() {
    var audit = audit(RESETS_AND_KILLS + ", dryRun: true");

    AuditStatus status = audit.finish();

    assertThat(audit.written).isEmpty();
    assertThat(status.plan().state()).isEqualTo(State.Proposed);
    assertThat(status.plan().runs()).isGreaterThanOrEqualTo(6);
    assertThat(status.plan().steps())
        .map(step -> step.workload() + " " + step.fault() + " " + step.peer())
        .hasSize(6)
        .endsWith("Deployment/web connectionReset api:80");
    assertThat(status.plan().warnings())
        .singleElement()
        .asString()
        .contains("Deployment/db", "two or more replicas");
    assertThat(status.dependencies())
        .extracting(Dependency::basis)
        .containsExactly(Dependency.Basis.Inferred);
  }

  @Test
  void aPlanThatOnlyKillsPodsWritesWhatTheFirstReleaseDid() {
    var audit =
        new SimulatedAudit(
            "{verify: {faults: [podKill], baseline: 10s, duration: 30s}}",
            SHOP.formatted(PODS, 1, 1));

    audit.finish();

    assertThat(audit.log()).containsExactlyInAnyOrder("web podKill", "api podKill");
    ResilienceExperiment web =
        audit.owned.get(
            "web-podkill-" + Digests.of("shop", "Deployment", "web", "podKill").substring(0, 6));
    assertThat(web.getMetadata().getAnnotations())
        .isEqualTo(Map.of(Names.RUN_ANNOTATION, Digests.of(audit.revisionOf("web"), "") + "-1"));
    assertThat(Case.JSON.<JsonNode>valueToTree(web.getSpec()))
        .isEqualTo(
            Case.yaml(
                "{target: {workload: {kind: Deployment, name: web}}, fault: {podKill: {}},"
                    + " baseline: 10s, duration: 30s}"));
  }

  @Test
  void anInterruptionAtAnyPointCostsAtMostOneMoreRun() {
    var whole = audit("faults: [podKill, freeze, latency, partition, connectionReset]");
    List<Dependency> map = whole.finish().dependencies();

    for (int point = 1; point <= whole.written.size(); point++) {
      int interrupted = point;
      var audit = audit("faults: [podKill, freeze, latency, partition, connectionReset]");
      audit.runner =
          (_, run) ->
              audit.written.size() == interrupted
                  ? cutShort(run, Verdict.Inconclusive, Reasons.INTERRUPTED)
                  : run;

      assertThat(audit.finish().dependencies()).isEqualTo(map);
      assertThat(audit.written.size() - whole.written.size()).as("%s", audit.log()).isBetween(0, 1);
    }
  }

  @Test
  void aRolloutRepeatsOnlyTheRunsOfItsWorkloadAndLeavesNoOldExperiment() {
    var audit = audit(RESETS_AND_KILLS);
    audit.finish();
    List<String> ofWeb = audit.log().stream().filter(run -> run.startsWith("web ")).toList();
    int experiments = audit.owned.size();

    audit.written.clear();
    audit.cluster(SHOP.formatted(PODS, 1, 2));
    assertThat(audit.decide().status().dependencies())
        .extracting(Dependency::basis)
        .containsOnly(Dependency.Basis.Forced);
    audit.finish();
    assertThat(audit.log()).containsExactly("api observe", "api podKill");

    audit.written.clear();
    audit.cluster(SHOP.formatted(PODS, 2, 2));
    assertThat(audit.decide().status().dependencies())
        .extracting(Dependency::basis)
        .containsExactly(Dependency.Basis.Inferred);
    audit.finish();
    assertThat(audit.log()).isEqualTo(ofWeb);
    assertThat(audit.owned).hasSize(experiments);
  }

  @Test
  void aNewBeliefOrFaultRepeatsNothing() {
    var audit = audit("faults: [connectionReset]");
    audit.finish();
    audit.written.clear();

    audit.spec(
        spec(
            RESETS_AND_KILLS
                + ", dependencies: [{from: web, to: bd, need: Soft}, {from: wbe, to: db, need:"
                + " Soft}]"));

    assertThat(audit.finish().plan().warnings())
        .contains(
            "verify.dependencies has web call bd, but no such call was seen.",
            "verify.dependencies names wbe, which is no workload in scope.");
    assertThat(audit.log()).containsExactlyInAnyOrder("web podKill", "api podKill");
  }

  @Test
  void aKillIsJudgedByTheProbesThatLeadToItsWorkloadOrElseByADerivedOne() {
    var audit = audit("faults: [podKill]");

    audit.finish();

    assertThat(audit.written)
        .extracting(
            it -> target(it), it -> it.getSpec().probes().stream().map(Probe::name).toList())
        .containsExactlyInAnyOrder(tuple("web", List.of("cart")), tuple("api", List.of()));
  }

  @Test
  void aFaultThatIsRefusedOrMeetsNothingDoesNotKeepThePlanWaitingForLong() {
    var audit = audit("faults: [freeze, dnsFailure]");
    audit.runner =
        (experiment, run) ->
            fault(experiment).equals("freeze")
                ? cutShort(run, Verdict.Refused, "ProcessFaultsOff").withMessage("It is off.")
                : cutShort(run, Verdict.Inconclusive, Reasons.FAULT_UNPROVEN);

    VerifyProgress plan = audit.finish().plan();

    assertThat(audit.log())
        .filteredOn(run -> run.startsWith("web"))
        .containsExactly("web freeze", "web dnsFailure", "web freeze", "web freeze");
    assertThat(plan.state()).isEqualTo(State.Done);
    assertThat(plan.warnings())
        .contains("Deployment/api and Deployment/web: freeze was refused. It is off.");
  }

  @Test
  void aStudysRunThatSomeoneEditedIsNoEvidenceAndIsRunAgain() {
    var audit = audit("faults: [observe]");
    audit.runner = (_, run) -> audit.written.size() == 1 ? run.withGeneration(2) : run;

    assertThat(audit.finish().plan().finished()).isEqualTo(3);
    assertThat(audit.written).hasSize(4);
  }

  @Test
  void aPodThatNeverReconnectsIsEvictedAtOnceWherePodsMayBeKilled() {
    var audit = audit(RESETS_AND_KILLS);
    audit.runner = (experiment, run) -> breaksAPool(experiment, run);

    AuditStatus status = audit.finish();

    var eviction =
        audit.written.stream()
            .filter(it -> it.getMetadata().getAnnotations().containsKey(Names.REPLACES_ANNOTATION))
            .toList();
    assertThat(eviction)
        .singleElement()
        .extracting(it -> it.getSpec().target().pod())
        .isEqualTo("web-3");
    assertThat(audit.written.get(audit.written.indexOf(eviction.getFirst()) - 1))
        .matches(it -> resets(it, "api"));
    assertThat(status.findings())
        .extracting(Finding::check)
        .contains("dependency/never-reconnects");
  }

  @Test
  void otherwiseRunsAvoidThatPodAndThoseThatItUpsetsWaitUntilItIsGone() {
    var audit = audit("faults: [connectionReset]");
    audit.runner =
        (experiment, run) ->
            resets(experiment, "db")
                ? cutShort(run, Verdict.Refused, Reasons.NO_STEADY_STATE)
                : breaksAPool(experiment, run);

    VerifyProgress stuck = audit.finish().plan();

    assertThat(audit.log()).doesNotContain("web podKill");
    assertThat(audit.written)
        .filteredOn(it -> resets(it, "db"))
        .singleElement()
        .extracting(it -> it.getSpec().target().avoid())
        .isEqualTo(List.of("web-3"));
    assertThat(stuck.state()).isEqualTo(State.Waiting);
    assertThat(stuck.message()).endsWith("kubectl -n shop delete pod web-3");

    audit.runner = (_, run) -> run;
    audit.cluster(
        SHOP.formatted(PODS + ", a1", 1, 1).replace("others:", "remove: [Pod/web-3], others:"));
    assertThat(audit.finish().plan().state()).isEqualTo(State.Done);
  }

  private static Run breaksAPool(ResilienceExperiment experiment, Run run) {
    return resets(experiment, "api")
        ? losing(run, 6, Reasons.NO_RECOVERY).withOutcome(Outcome.NoRecovery)
        : run;
  }

  private static boolean resets(ResilienceExperiment experiment, String service) {
    var reset = experiment.getSpec().fault().connectionReset();
    return reset != null && reset.traffic().peers().getFirst().service().name().equals(service);
  }

  static SimulatedAudit audit(String verify) {
    return new SimulatedAudit(spec(verify), SHOP.formatted(PODS, 1, 1));
  }

  private static String spec(String verify) {
    return "{verify: {probes: [{name: cart, http: {service: web, path: /cart}}], %s}}"
        .formatted(verify);
  }
}
