package dev.shakedown.e2e.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.VerifyProgress;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.DisturbsOperator;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.TCPSocketAction;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@EndToEnd
@DisturbsOperator
class AuditOperatorIT {
  @Test
  void aRestartRebuildsTheMetricsRewritesNoStatusAndRepeatsNoRun(
      TestNamespace namespace, Operator operator) {
    namespace.deploy(Workload.inert("pair").replicas(2).withoutService());
    namespace.apply(Audits.manifest("all", "{verify: {baseline: 1s, duration: 1s}}"));
    var before =
        Audits.await(
            namespace,
            "all",
            status ->
                status.matrix().getFirst().state() == MatrixCell.State.Passed
                    && status.summary().total() > 0);

    operator.killAndRestart();
    namespace.apply(Audits.manifest("witness", "{}"));
    Audits.await(namespace, "witness", status -> status.summary().equals(before.summary()));

    Await.until(
        "the metrics",
        () ->
            operator
                    .metrics()
                    .sum("shakedown_audit_findings", "namespace", namespace.name(), "audit", "all")
                == before.summary().total());
    assertThat(namespace.get(ReliabilityAudit.class, "all").getStatus()).isEqualTo(before);
    assertThat(
            namespace
                .get(ResilienceExperiment.class, before.matrix().getFirst().experiment())
                .getStatus()
                .history())
        .hasSize(1);
  }

  @Test
  @NeedsRoot
  void aRestartInMidPlanRepeatsOnlyTheRunThatItInterrupted(
      TestNamespace namespace, Operator operator) {
    // With two addresses, nginx would take both for down for ten seconds after a reset.
    namespace.deploy(
        Workload.nginx("api")
            .replicas(1)
            .networked()
            .service(it -> it.setIpFamilyPolicy("SingleStack")));
    namespace.deploy(
        Workload.nginx("web")
            .replicas(2)
            .networked()
            .container(it -> it.getReadinessProbe().setHttpGet(null))
            .container(
                it ->
                    it.getReadinessProbe()
                        .setTcpSocket(new TCPSocketAction(null, new IntOrString(8080))))
            .env(
                "SERVER",
                "location = / { return 200; } location /cart { proxy_pass http://api:8080; }"));
    namespace.apply(
        Audits.manifest(
            "all",
            """
            {selector: {matchLabels: {app: web}}, verify: {faults: [connectionReset], duration: 1s,
             probes: [{name: cart, http: {service: web, path: /cart}}], dependencies: [{from: web, to: api, need: Soft}]}}\
            """));
    var experiments =
        namespace.client().resources(ResilienceExperiment.class).inNamespace(namespace.name());
    var before =
        Await.until(
            "a reset to be under way",
            () -> experiments.list().getItems(),
            all ->
                all.stream()
                    .anyMatch(
                        it ->
                            it.getSpec().fault().connectionReset() != null
                                && it.getStatus().run() != null));

    operator.killAndRestart();

    var done =
        Audits.await(
            namespace, "all", status -> status.plan().state() == VerifyProgress.State.Done);
    assertThat(experiments.list().getItems())
        .map(it -> it.getStatus().run().id())
        .containsAll(before.stream().map(it -> it.getStatus().run().id()).toList())
        .hasSizeLessThanOrEqualTo(before.size() + 1);
    assertThat(Audits.labels(done.findings())).contains("dependency/believed-soft web");
  }

  @Test
  @Tag("soak")
  void listsThatFailAtStartUpCostNoWorkloadAnotherPod(TestNamespace namespace, Operator operator) {
    namespace.deploy(Workload.inert("pair").replicas(2).withoutService());
    namespace.apply(Audits.manifest("all", "{verify: {baseline: 1s, duration: 1s}}"));
    var cell = awaitPassed(namespace);
    var before = namespace.get(ResilienceExperiment.class, cell.experiment());
    var api = namespace.client().rbac().clusterRoles();
    var roles =
        api.list().getItems().stream()
            .filter(role -> role.getMetadata().getName().startsWith("shakedown"))
            .toList();

    try {
      for (var role : roles) {
        var narrower =
            role.getRules().stream()
                .filter(
                    rule ->
                        Collections.disjoint(rule.getResources(), List.of("pods", "deployments")))
                .toList();
        api.withName(role.getMetadata().getName())
            .edit(it -> it.edit().withRules(narrower).build());
      }
      operator.killAndRestart();
      Audits.await(namespace, "all", status -> status.notSeen().contains("deployments.apps"));
    } finally {
      roles.forEach(
          role ->
              api.withName(role.getMetadata().getName())
                  .edit(it -> it.edit().withRules(role.getRules()).build()));
    }

    assertThat(awaitPassed(namespace)).isEqualTo(cell);
    assertThat(namespace.get(ResilienceExperiment.class, cell.experiment()).getMetadata().getUid())
        .isEqualTo(before.getMetadata().getUid());
    assertThat(namespace.get(ResilienceExperiment.class, cell.experiment()).getStatus().history())
        .hasSize(1);
  }

  private static MatrixCell awaitPassed(TestNamespace namespace) {
    return Audits.await(
            namespace,
            "all",
            status -> status.matrix().getFirst().state() == MatrixCell.State.Passed)
        .matrix()
        .getFirst();
  }
}
