package dev.shakedown.app.run.simulation;

import dev.shakedown.api.experiment.After;
import dev.shakedown.api.experiment.BlastRadius;
import dev.shakedown.api.experiment.ExperimentSchedule;
import dev.shakedown.api.experiment.ExperimentScheduleBuilder;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentSpecBuilder;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.FurtherFault;
import dev.shakedown.api.experiment.LatencySpec;
import dev.shakedown.api.experiment.NoOptions;
import dev.shakedown.api.experiment.PodKillSpec;
import dev.shakedown.api.experiment.ProbeBuilder;
import dev.shakedown.api.experiment.Search;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.api.experiment.TcpProbe;
import dev.shakedown.core.run.limit.Ceilings;
import io.fabric8.kubernetes.api.model.IntOrString;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Makes random experiments, most of which can run. */
final class Specs {
  static final String LEASED = "dnsFailure";

  private Specs() {}

  static Ceilings ceilings(Random random) {
    return new Ceilings(
        1 + random.nextInt(4),
        100,
        Duration.ofSeconds(20),
        1 + random.nextInt(2),
        100,
        random.nextInt(20) == 0 ? Set.of(LEASED) : Set.of());
  }

  /** For experiment {@code e<index>}. Some short faults become searches of several steps. */
  static ExperimentSpec any(Random random, int index) {
    ExperimentSpec spec = plain(random, index);
    if (spec.fault().dnsFailure() == null
        || !spec.also().isEmpty()
        || spec.probes().isEmpty()
        || spec.faultLength().toSeconds() > 4) {
      return spec;
    }
    return spec.withFault(
            FaultSpecBuilder.builder().latency(new LatencySpec("1ms", null, null)).build())
        .withSearch(new Search(new IntOrString("3ms")));
  }

  private static ExperimentSpec plain(Random random, int index) {
    String app = Shop.APPS.get(random.nextInt(2));
    After after = after(random, index);
    var limits =
        new BlastRadius(
            random.nextInt(4) == 0 ? 1 : null,
            random.nextBoolean() ? 50 : 100,
            1 + random.nextInt(2),
            random.nextInt(3) == 0 ? 5 : 0,
            null);
    var frozen =
        ExperimentScheduleBuilder.builder()
            .cron("0 0 1 1 *")
            .blackouts(List.of(new ExperimentSchedule.Blackout("2027-01-01", "2027-12-31")))
            .build();
    int seconds = random.nextInt(25) == 0 ? 21 : 2 + random.nextInt(9);
    return ExperimentSpecBuilder.builder()
        .target(
            Target.of("StatefulSet", app).withPods(new IntOrString(random.nextInt(4) == 0 ? 2 : 1)))
        .fault(fault(random))
        .also(also(random, seconds))
        .after(after)
        .baseline(random.nextInt(5) == 0 ? "6s" : "1s")
        .duration(seconds + "s")
        .startWithin("20s")
        .recovery(new ExperimentSpec.Recovery(random.nextInt(3) == 0 ? "6s" : "15s"))
        .repeat(random.nextInt(8) == 0 ? 2 : 1)
        .blastRadius(limits)
        .probes(
            random.nextInt(20) == 0
                ? List.of()
                : List.of(
                    ProbeBuilder.builder()
                        .name("port")
                        .tcp(new TcpProbe(app, null, random.nextInt(25) == 0 ? 101 : 20, null))
                        .build()))
        .schedule(after == null && random.nextInt(25) == 0 ? frozen : null)
        .build();
  }

  private static FaultSpec fault(Random random) {
    return random.nextBoolean()
        ? FaultSpecBuilder.builder().podKill(PodKillSpec.DEFAULTS).build()
        : FaultSpecBuilder.builder().dnsFailure(new NoOptions()).build();
  }

  private static List<FurtherFault> also(Random random, int seconds) {
    int count = random.nextInt(3) != 0 ? 0 : random.nextInt(4) != 0 ? 1 : 2;
    return Stream.generate(
            () ->
                new FurtherFault(
                    random.nextInt(seconds) + "s",
                    random.nextInt(3) == 0
                        ? null
                        : Target.of("StatefulSet", Shop.APPS.get(random.nextInt(2))),
                    fault(random)))
        .limit(count)
        .toList();
  }

  /** Mostly the one before, and now and then a later one, itself, or one that does not exist. */
  private static After after(Random random, int index) {
    if (random.nextInt(30) == 0) {
      return new After("e" + random.nextInt(4));
    }
    return index > 0 && random.nextInt(4) == 0 ? new After("e" + (index - 1)) : null;
  }
}
