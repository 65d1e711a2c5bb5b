package dev.shakedown.e2e.experiment;

import static dev.shakedown.e2e.harness.Experiment.BRIEF;

import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.NeedsSandbox;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * It runs alone: on a busy machine a server can take longer to exit than this proxy lags, and lose
 * nothing.
 */
@EndToEnd
@NeedsSandbox
@Isolated
class QuickProxyIT {
  @Test
  void aServerThatExitsAtOnceIsCaughtAtALagOfFiftyMilliseconds(TestNamespace ns) {
    catches(ns, 1);
  }

  @Test
  @Tag("soak")
  void soItIsTenTimesOutOfTen(TestNamespace ns) {
    catches(ns, 10);
  }

  private static void catches(TestNamespace ns, int times) {
    ns.kubectl("annotate", "namespace", ns.name(), "sandbox.shakedown.dev/proxy-lag=50ms")
        .orThrow();
    KillVerdictIT.onlyTheDrainingOnePasses(ns, Workload::nginx, _ -> BRIEF, times);
  }
}
