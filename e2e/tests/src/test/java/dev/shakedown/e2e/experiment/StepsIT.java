package dev.shakedown.e2e.experiment;

import static dev.shakedown.e2e.harness.Experiment.manifest;
import static dev.shakedown.e2e.harness.Experiment.podKillOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.Command;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the end of one run means for the next. */
@EndToEnd
class StepsIT {
  private static final String QUICK = "baseline: 100ms\nduration: 1s";

  @Test
  void aMissingStepOrACycleIsStalledUntilItIsMended(TestNamespace ns) {
    ns.deploy(Workload.inert("web"));
    var second = Experiment.apply(ns, "second", podKillOf("web"), QUICK, after("first"));
    assertThat(second.await(StepsIT::stalled).message())
        .contains("spec.after.experiment names first");

    var first = Experiment.apply(ns, "first", podKillOf("web"), QUICK, after("second"));
    second.await(it -> stalled(it) && it.message().contains("second after first after second"));
    assertThat(first.await(StepsIT::stalled).run()).isNull();

    first.patchSpec("{\"after\": null}");
    var passed = first.expect(Verdict.Passed, "Recovered");
    assertThat(second.expect(Verdict.Passed, "Recovered").startedAt())
        .isAfterOrEqualTo(passed.finishedAt());

    first.delete();
    second.await(StepsIT::stalled);
  }

  @Test
  void theCommandRunsEachStepOnceInItsOrderEveryTime(TestNamespace ns) {
    ns.deploy(Workload.inert("web"));
    String[] steps = {
      manifest("second", podKillOf("web"), QUICK, after("first")),
      manifest("first", podKillOf("web"), QUICK)
    };

    for (int runs = 1; runs <= 2; runs++) {
      assertThat(run(ns, List.of(), steps).orThrow())
          .containsSubsequence("/first", "Passed: ", "/second", "Passed: ");
      var status = new Experiment(ns, "second").status();
      assertThat(status.history()).hasSize(runs);
      assertThat(status.message()).endsWith("It runs when first next passes.");
    }
  }

  @Test
  void failFastRunsNothingAfterARunThatDidNotPass(TestNamespace ns) {
    ns.deploy(Workload.inert("web"));

    var result =
        run(
            ns,
            List.of("--fail-fast"),
            manifest("miss", podKillOf("absent")),
            manifest("step", podKillOf("web"), after("miss")),
            manifest("later", podKillOf("web")));

    assertThat(result.exitCode()).as(result.output()).isEqualTo(3);
    assertThat(result.out())
        .contains("/step: miss did not pass.", "/later: miss did not pass (--fail-fast).");
    assertThat(new Experiment(ns, "later").get()).isNull();
    var step = new Experiment(ns, "step");
    step.runAgain();
    step.expect(Verdict.Refused, "EarlierStepNotPassed");
  }

  @Test
  void afterARunThatDidNotRecoverOnlyAPersonGetsAFaultUntilThePodsAreBack(TestNamespace ns) {
    ns.deploy(Workload.inert("stuck").asStatefulSet(), Workload.inert("web"));
    var unready =
        "spec: {updateStrategy: {type: OnDelete, rollingUpdate: null}, template: {metadata:"
            + " {annotations: {sandbox.shakedown.dev/ready: 'false'}}}}";
    ns.cluster().sandbox();
    ns.kubectl("patch", "statefulset/stuck", "-p", unready).orThrow();

    var result =
        run(
            ns,
            List.of(),
            manifest(
                "harm",
                podKillOf("stuck").replace("Deployment", "StatefulSet"),
                QUICK,
                "recovery: {within: 2s}"),
            manifest("next", podKillOf("web"), QUICK));
    assertThat(result.exitCode()).as(result.output()).isEqualTo(1);
    assertThat(result.out()).contains("/next: the target of harm has not recovered.");

    var held = Experiment.apply(ns, "held", podKillOf("web"), QUICK);
    assertThat(held.await(it -> it.waiting().reason().equals("WaitingForRecovery")).message())
        .contains("StatefulSet/stuck", "experiment harm");
    run(ns, List.of(), manifest("asked", podKillOf("web"), QUICK)).orThrow();
    assertThat(held.status().run()).isNull();

    var harm = new Experiment(ns, "harm").status();
    ns.kubectl(
            "annotate",
            "--overwrite",
            "pod",
            harm.run().victims().getFirst().name(),
            "sandbox.shakedown.dev/ready=true")
        .orThrow();

    held.expect(Verdict.Passed, "Recovered");
  }

  private static String after(String step) {
    return "after: {experiment: %s}".formatted(step);
  }

  private static boolean stalled(ExperimentStatus status) {
    return Fixtures.condition(status, "Stalled").equals("True");
  }

  private static Command.Result run(TestNamespace ns, List<String> flags, String... manifests) {
    var command =
        Stream.concat(Stream.of(Checkout.CLI, "run", "-", "-n", ns.name()), flags.stream());
    return ns.cluster()
        .command(command.toArray(String[]::new))
        .input(String.join("---\n", manifests))
        .run();
  }
}
