package dev.shakedown.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Phase;
import dev.shakedown.e2e.harness.Cluster;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import java.time.Duration;
import java.util.Collections;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@Bench
class CrowdBench {
  @Test
  void stopsAmongFiveThousandExperiments(Cluster cluster) {
    try (var crowd = new Crowd(cluster, 4_500, 500);
        var aborts = new Aborts(cluster, crowd)) {
      var among = " among 5,000 experiments of which 500 have just come due, against a bare watch";
      report("Abort" + among, aborts.byOperator(), aborts.byBareWatch());
      report("Halt of everything" + among, aborts.haltByOperator(), aborts.haltByBareWatch());
    }
  }

  /** Ten queues of ten, and room for ten runs at a time. */
  @Test
  void statusWritesOfAHundredRunsThatAreDueTogether(Cluster cluster, Operator operator) {
    var namespaces =
        Stream.generate(() -> TestNamespace.create(cluster, "queue")).limit(10).toList();
    namespaces.forEach(ns -> ns.deploy(Workload.inert("web")));
    int before = operator.writes().size();
    namespaces.forEach(ns -> Crowd.create(ns, 10, Experiment.BRIEF));
    namespaces.forEach(ns -> Crowd.awaitAll(ns, status -> status.phase() == Phase.Finished));

    var writes = operator.writes().stream().skip(before).toList();
    long most = 0;
    for (var ns : namespaces) {
      for (var experiment : Crowd.experiments(ns)) {
        var run = experiment.getStatus().run();
        assertThat(run.injectedAt()).as(run.message()).isNotNull();
        var write =
            "update resilienceexperiments %s/%s"
                .formatted(ns.name(), experiment.getMetadata().getName());
        long count = Collections.frequency(writes, write);
        assertThat(count).isPositive();
        most =
            Math.max(
                most, count - Duration.between(run.startedAt(), run.finishedAt()).toSeconds() / 2);
      }
      ns.close();
    }
    Table.limit(
        "Status writes for a run beyond one for each 2 s, the most of 100 due together",
        "writes",
        (double) most,
        15);
  }

  private static void report(String what, Timings operator, Timings bare) {
    for (int percent : new int[] {50, 99}) {
      Table.ratio(
          what + ", p" + percent, "ms", operator.percentile(percent), bare.percentile(percent), 3);
    }
  }
}
