package dev.shakedown.e2e.experiment;

import static dev.shakedown.e2e.harness.Experiment.BRIEF;
import static dev.shakedown.e2e.harness.Experiment.podKillOf;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.DemoShop;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.KeepsCoresBusy;
import dev.shakedown.e2e.harness.Metrics;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import io.fabric8.kubernetes.api.model.Event;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EndToEnd
class PodKillIT {
  @Test
  void sturdyPassesAndFragileFailsUntilItIsFixed(TestNamespace shop) {
    DemoShop.deploy(shop, "sturdy", "fragile");
    var sturdy =
        Experiment.apply(shop, "sturdy", podKillOf("sturdy"), "baseline: 2s\nduration: 3s");
    var fragile =
        Experiment.apply(shop, "fragile", podKillOf("fragile"), "baseline: 2s\nduration: 3s");

    Run passed = sturdy.expect(Verdict.Passed, "ExpectationsHeld");
    Run failed = fragile.expect(Verdict.Failed, "ExpectationBroken");

    assertThat(passed.outcome()).isEqualTo(Outcome.PreservedInvariant);
    assertThat(passed.proof().proven()).isTrue();
    Figures during = failed.probes().getFirst().during();
    assertThat(during.failed()).isPositive();
    assertThat(during.firstFailure())
        .isBetween(failed.injectedAt().minusSeconds(2), during.lastFailure());
    assertThat(failed.message())
        .contains("lost %d of %d requests".formatted(during.failed(), during.requests()));
    assertThat(Fixtures.condition(fragile.status(), "Passed")).isEqualTo("False");
    assertThat(Fixtures.condition(fragile.status(), "Ready")).isEqualTo("True");

    DemoShop.fixFragile(shop);
    fragile.runAgain();

    fragile.expect(2, Verdict.Passed, "ExpectationsHeld");
    assertThat(fragile.status().history())
        .extracting(ExperimentStatus.PastRun::verdict)
        .containsExactly(Verdict.Passed, Verdict.Failed);
  }

  @Test
  @Tag("soak")
  @KeepsCoresBusy
  void theVerdictsAreTheSameTenTimesOutOfTen(TestNamespace shop) {
    DemoShop.deploy(shop, "sturdy", "fragile");
    var sturdy =
        Experiment.apply(shop, "sturdy", podKillOf("sturdy"), "baseline: 2s\nduration: 3s");
    var fragile =
        Experiment.apply(shop, "fragile", podKillOf("fragile"), "baseline: 2s\nduration: 3s");
    for (int run = 1; run <= 10; run++) {
      sturdy.expect(run, Verdict.Passed, "ExpectationsHeld");
      fragile.expect(run, Verdict.Failed, "ExpectationBroken");
      sturdy.runAgain();
      fragile.runAgain();
    }
  }

  @Test
  void theMinimalExperimentMeasuresNginxBeforeDuringAndAfter(
      TestNamespace namespace, Operator operator) {
    namespace.deploy(Workload.nginx("web").drainSeconds(4));

    Run run =
        Experiment.apply(namespace, "minimal", podKillOf("web"))
            .expect(Verdict.Passed, "ExpectationsHeld");

    ProbeResult probe = run.probes().getFirst();
    assertThat(probe.derived()).isTrue();
    assertThat(probe.target()).isEqualTo("GET http://web:8080/");
    // The default rate, for the default baseline, duration and window.
    assertThat(probe.before().requests()).isGreaterThanOrEqualTo(200);
    assertThat(probe.during().requests()).isGreaterThanOrEqualTo(500);
    assertThat(probe.after().requests()).isGreaterThanOrEqualTo(100);
    assertThat(run.recoveryTime()).isNotNull();
    assertThat(operator.logs()).contains("\"runId\":\"%s\"".formatted(run.id()));
    Await.until(
        "the run's Events",
        () ->
            namespace
                .client()
                .v1()
                .events()
                .inNamespace(namespace.name())
                .withField("involvedObject.name", "minimal")
                .list()
                .getItems()
                .stream()
                .map(Event::getReason)
                .toList(),
        reasons -> reasons.containsAll(List.of("Baseline", "Injected", "Passed")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "workload: {kind: StatefulSet, name: db}",
        "workload: {apiVersion: apps/v1, kind: DaemonSet, name: agent}",
        "selector: {matchLabels: {app: web}}"
      })
  void killsOnePodOfEachKindOfTarget(String target, TestNamespace namespace) {
    namespace.deploy(
        Workload.inert("db").asStatefulSet(),
        Workload.inert("agent").asDaemonSet(),
        Workload.inert("web"));
    Supplier<Set<String>> all =
        () ->
            Stream.of("db", "agent", "web")
                .flatMap(app -> Fixtures.uids(namespace, app).stream())
                .collect(toSet());
    var gone = new HashSet<>(all.get());

    Run run =
        Experiment.apply(
                namespace, "kill", "target: {%s}\nfault: {podKill: {}}".formatted(target), BRIEF)
            .expect(Verdict.Passed, "Recovered");

    gone.removeAll(all.get());
    assertThat(gone).containsExactly(run.victims().getFirst().uid());
    assertThat(run.message()).contains("only recovery was judged");
  }

  @Test
  void halfOfThreePodsIsExactlyOneAndOnlyFromItsOwnNamespace(
      TestNamespace namespace, TestNamespace twin) {
    namespace.deploy(Workload.inert("web"));
    twin.deploy(Workload.inert("web"));
    Set<String> own = Fixtures.uids(namespace, "web");
    Set<String> twins = Fixtures.uids(twin, "web");

    Run run =
        Experiment.apply(
                namespace,
                "half",
                "target: {selector: {matchLabels: {app: web}}, pods: 50%}\nfault: {podKill: {}}",
                BRIEF)
            .expect(Verdict.Passed, "Recovered");

    assertThat(run.victims()).hasSize(1);
    assertThat(run.limits().desired()).isEqualTo(3);
    assertThat(Fixtures.uids(namespace, "web")).filteredOn(own::contains).hasSize(2);
    assertThat(Fixtures.uids(twin, "web")).isEqualTo(twins);
  }

  @Test
  void failsARecoveryThatTakesTooLongEvenThoughThePodGetsReadyLater(TestNamespace namespace) {
    namespace.deploy(Workload.inert("slow").sandbox("ready-after", "6s"));
    var experiment =
        Experiment.apply(namespace, "slow", podKillOf("slow"), BRIEF, "recovery: {within: 3s}");

    Run run = experiment.expect(Verdict.Failed, "NoRecovery");
    namespace.awaitReady("slow", 3);

    assertThat(run.outcome()).isEqualTo(Outcome.NoRecovery);
    assertThat(experiment.status().run()).isEqualTo(run);
  }

  @Test
  void ignorePdbKillsWhereAnEvictionCouldNot(TestNamespace namespace) {
    namespace.deploy(Workload.inert("web").sandbox("stop-after", "10m"));
    Fixtures.budget(namespace, "strict", "web", "maxUnavailable: 0");

    Run run =
        Experiment.apply(
                namespace,
                "delete",
                "target: {workload: {kind: Deployment, name: web}}\n"
                    + "fault: {podKill: {mode: Delete, ignorePdb: true}}",
                BRIEF)
            .expect(Verdict.Passed, "Recovered");

    assertThat(run.proof().counters()).isEqualTo(Map.of("deleted", 1L, "gone", 1L));
    // The pod's own 30 s of grace would have kept it far longer.
    assertThat(Duration.between(run.injectedAt(), run.withdrawnAt()))
        .isLessThan(Duration.ofSeconds(25));
  }

  @Test
  void aDomainTakesEveryPodOfOneZone(TestNamespace namespace) {
    namespace.deploy(Workload.inert("agent").asDaemonSet());

    Run run =
        Experiment.apply(
                namespace,
                "zone",
                "target: {workload: {kind: DaemonSet, name: agent}, domain: {key:"
                    + " topology.kubernetes.io/zone}}\n"
                    + "fault: {podKill: {}}",
                BRIEF)
            .expect(Verdict.Passed, "Recovered");

    assertThat(run.victims()).hasSize(2);
    assertThat(
            run.victims().stream()
                .map(
                    victim ->
                        namespace
                            .client()
                            .nodes()
                            .withName(victim.node())
                            .get()
                            .getMetadata()
                            .getLabels()
                            .get("topology.kubernetes.io/zone"))
                .distinct())
        .hasSize(1);
  }

  @Test
  void repeatKillsOnceForEachRepetition(TestNamespace namespace) {
    namespace.deploy(Workload.nginx("web").drainSeconds(4));

    Run run =
        Experiment.apply(namespace, "twice", podKillOf("web"), BRIEF, "repeat: 2")
            .expect(Verdict.Passed, "ExpectationsHeld");

    assertThat(run.repetitions()).extracting(Run.Repetition::number).containsExactly(1L, 2L);
    assertThat(run.timeline()).filteredOn(moment -> moment.event().equals("Proven")).hasSize(2);
    assertThat(run.probes().getFirst().trend()).isNotNull();
  }

  @Test
  void theLongestLegalNameWorks(TestNamespace namespace) {
    namespace.deploy(Workload.inert("web"));
    String name = "x".repeat(253);

    Experiment.apply(namespace, name, podKillOf("web"), BRIEF).expect(Verdict.Passed, "Recovered");

    Await.until(
        "its Events",
        () ->
            !namespace
                .client()
                .v1()
                .events()
                .inNamespace(namespace.name())
                .withField("involvedObject.name", name)
                .list()
                .getItems()
                .isEmpty());
  }

  @Test
  void keepsOneVerdictSeriesAtOneAndNoneAfterDeletion(TestNamespace namespace, Operator operator) {
    var experiment = Experiment.apply(namespace, "kill", podKillOf("web"), BRIEF);
    experiment.expect(Verdict.Refused, "TargetNotFound");
    namespace.deploy(Workload.inert("web"));
    experiment.runAgain();
    experiment.expect(2, Verdict.Passed, "Recovered");

    Metrics metrics =
        Await.until(
            "the second verdict",
            operator::metrics,
            it -> it.sum("shakedown_experiment_runs_total", "namespace", namespace.name()) == 2);
    assertThat(metrics.samples("shakedown_experiment_last_verdict", "namespace", namespace.name()))
        .filteredOn(sample -> sample.value() == 1)
        .extracting(sample -> sample.labels().get("verdict"))
        .containsExactly("Passed");

    experiment.delete();
    Await.until("no series", () -> !operator.metrics().text().contains(namespace.name()));
  }
}
