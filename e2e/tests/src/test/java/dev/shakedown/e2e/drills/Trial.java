package dev.shakedown.e2e.drills;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.Cluster;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.TestNamespace;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One run of a drill, on a shop of its own. */
record Trial(DrillShop shop, Run run) {
  /** A shop can be three JVMs and a database. More than this overload two cores. */
  private static final Semaphore ROOM = new Semaphore(2, true);

  static void expectItsBug(Drill drill) {
    expectItsBug(drill, "naive", UnaryOperator.identity());
  }

  static void expectItsBug(Drill drill, String variant, UnaryOperator<String> edit) {
    run(
        drill,
        variant,
        edit,
        trial -> {
          Run run = trial.run();
          assertThat(run.verdict()).as(run.message()).isIn(Verdict.Failed, Verdict.Aborted);
          assertThat(run.proof().proven()).as(run.proof().message()).isTrue();
          drill.assertFoundItsBug(trial);
        });
  }

  static void expectAPass(Drill drill) {
    run(
        drill,
        "fixed",
        UnaryOperator.identity(),
        trial -> {
          assertThat(trial.run().verdict()).as(trial.run().message()).isEqualTo(Verdict.Passed);
          drill.assertShowedTheFix(trial);
        });
  }

  ProbeResult probe(String name) {
    return run.probes().stream().filter(it -> it.name().equals(name)).findFirst().orElseThrow();
  }

  void assertOutcome(Outcome outcome) {
    assertThat(run.outcome()).as(run.message()).isEqualTo(outcome);
  }

  /** The verdict blames this probe, and some of its requests failed in this way. */
  void assertLost(String probe, String cause) {
    assertThat(run.message()).startsWith("Probe " + probe + " lost");
    assertThat(probe(probe).during().failures()).as(run.message()).containsKey(cause);
  }

  private static void run(
      Drill drill, String variant, UnaryOperator<String> edit, Consumer<Trial> check) {
    ROOM.acquireUninterruptibly();
    try {
      for (int attempt = 1; ; attempt++) {
        try (var namespace = TestNamespace.create(Cluster.get(), drill.name())) {
          var shop = DrillShop.deploy(namespace, drill.shop(), variant, edit);
          drill.prepare(shop);
          namespace.apply(shortened(drill));
          Run run = new Experiment(namespace, drill.experiment()).awaitRun(1);
          System.out.printf(
              "%s, %s: %s, %s. %s%n",
              drill.path(), variant, run.verdict(), run.outcome(), run.message());
          if (attempt > 1 || !operatorWasStarved(run)) {
            check.accept(new Trial(shop, run));
            return;
          }
        }
      }
    } finally {
      ROOM.release();
    }
  }

  private static String shortened(Drill drill) {
    // The sandbox's Prometheus scrapes every second.
    var manifest = Checkout.read(drill.path()).replace("[1m]", "[8s]");
    for (var time : Stream.concat(Stream.of("baseline: 3s"), drill.times().stream()).toList()) {
      var line = "(?m)^  " + time.substring(0, time.indexOf(':')) + ":.*$";
      assertThat(manifest).containsPattern(line);
      manifest = manifest.replaceFirst(line, "  " + time);
    }
    return manifest;
  }

  /** The operator then rightly gives no verdict on the shop, and asks for another run. */
  private static boolean operatorWasStarved(Run run) {
    return run.reason().equals("ProbeBlind") && run.message().contains("short of CPU");
  }
}
