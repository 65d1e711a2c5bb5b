package dev.shakedown.app.telemetry;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.map.MapRuns;
import dev.shakedown.core.probe.ProbeLog;
import dev.shakedown.core.probe.Sample;
import dev.shakedown.core.probe.Stage;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The series of one experiment. Gauges read its status, so a restart loses none of them. */
public final class ExperimentMeters {
  private static final Duration[] BUCKETS =
      IntStream.of(1, 5, 10, 25, 50, 100, 250, 500, 1_000, 2_500, 5_000, 10_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private final MeterRegistry registry;
  private final Tags tags;
  private final Map<String, String> labels;
  private final Set<Meter> meters = new HashSet<>();
  private volatile ExperimentStatus status = ExperimentStatus.NONE;
  private boolean removed;

  ExperimentMeters(MeterRegistry registry, ResilienceExperiment experiment) {
    this.registry = registry;
    this.labels = experiment.getMetadata().getLabels();
    this.tags =
        Tags.of(
            "namespace",
            experiment.getMetadata().getNamespace(),
            "experiment",
            experiment.getMetadata().getName());
  }

  /** Series that nobody can scrape. */
  public static ExperimentMeters unpublished() {
    var nobody = new ResilienceExperiment();
    nobody.setMetadata(new ObjectMetaBuilder().withNamespace("none").withName("none").build());
    return new ExperimentMeters(new SimpleMeterRegistry(), nobody);
  }

  synchronized void show(ExperimentStatus next) {
    status = next;
    String fault = next.fault();
    if (fault != null) {
      remove(
          id -> id.getName().equals("shakedown.fault.active") && !fault.equals(id.getTag("fault")));
      gauge(
          "shakedown.fault.active",
          "1 while the fault acts.",
          Tags.of("fault", fault),
          () -> status.phase() == Phase.Injecting ? 1 : 0);
      // A counter that appears at 1 shows no increase, so each starts at 0.
      Stream.of(Verdict.values()).forEach(verdict -> runs(fault, verdict));
    }
    if (next.history().isEmpty()) {
      return;
    }
    for (Verdict verdict : Verdict.values()) {
      gauge(
          "shakedown.experiment.last.verdict",
          "1 for the verdict of the last run, 0 for the others.",
          Tags.of("verdict", verdict.name()),
          () -> last().verdict() == verdict && !onlyMeasured() ? 1 : 0);
    }
    gauge(
        "shakedown.experiment.last.run.timestamp.seconds",
        "When the last run ended.",
        Tags.empty(),
        () -> last().finishedAt().getEpochSecond());
    String recovery = "shakedown.experiment.recovery.seconds";
    if (last().recoveryTime() == null) {
      remove(id -> id.getName().equals(recovery));
    } else {
      gauge(
          recovery,
          "How long the last run's target took to recover.",
          Tags.empty(),
          () -> Durations.parse(last().recoveryTime(), "0s").toMillis() / 1000.0);
    }
  }

  synchronized void count(Run finished) {
    runs(finished.fault(), requireNonNull(finished.verdict())).increment();
    if (finished.verdict() == Verdict.Aborted) {
      keep(Counter.builder("shakedown.experiment.aborts")
              .description("Aborted runs.")
              .tags(tags)
              .tag("reason", requireNonNull(finished.reason()))
              .register(registry))
          .increment();
    }
  }

  /** Drops the series of probes that the spec no longer has. */
  public synchronized void keepOnlyProbes(Set<String> names) {
    remove(id -> id.getTag("probe") != null && !names.contains(id.getTag("probe")));
  }

  /** Registers a probe's series now, so that a late answer cannot bring a removed one back. */
  public synchronized BiConsumer<ProbeLog.Counted, Duration> probe(String name) {
    record StageMeters(Counter success, Counter rejected, Counter failure, Timer duration) {}
    var byStage = new EnumMap<Stage, StageMeters>(Stage.class);
    for (Stage stage : Stage.values()) {
      Tags stageTags = tags.and("probe", name, "stage", stage.label());
      Timer duration =
          Timer.builder("shakedown.probe.duration")
              .description("The time of probe requests, from when each was due.")
              .tags(stageTags)
              .serviceLevelObjectives(BUCKETS)
              .register(registry);
      byStage.put(
          stage,
          new StageMeters(
              requests(stageTags, "success"),
              requests(stageTags, "rejected"),
              requests(stageTags, "failure"),
              keep(duration)));
    }
    return (counted, took) -> {
      StageMeters stage = requireNonNull(byStage.get(counted.stage()));
      Counter counter =
          switch (counted.sample()) {
            case Sample.Success _, Sample.Value _ -> stage.success;
            case Sample.Rejection _ -> stage.rejected;
            case Sample.Failure _ -> stage.failure;
          };
      counter.increment();
      stage.duration.record(took);
    };
  }

  synchronized void removeAll() {
    removed = true;
    remove(_ -> true);
  }

  /** Every Hard call would otherwise raise an alert for good. To stay down is still a failure. */
  private boolean onlyMeasured() {
    return MapRuns.include(labels, status.fault()) && last().outcome() != Outcome.NoRecovery;
  }

  private ExperimentStatus.PastRun last() {
    return status.history().getFirst();
  }

  private Counter runs(String fault, Verdict verdict) {
    return keep(
        Counter.builder("shakedown.experiment.runs")
            .description("Finished runs.")
            .tags(tags)
            .tags("fault", fault, "verdict", verdict.name())
            .register(registry));
  }

  private Counter requests(Tags stageTags, String result) {
    return keep(
        Counter.builder("shakedown.probe.requests")
            .description("Probe requests, queries and checks.")
            .tags(stageTags)
            .tag("result", result)
            .register(registry));
  }

  private void gauge(String name, String help, Tags more, Supplier<Number> value) {
    Tags all = tags.and(more);
    if (meters.stream()
        .noneMatch(
            meter ->
                meter.getId().getName().equals(name)
                    && Tags.of(meter.getId().getTags()).equals(all))) {
      keep(Gauge.builder(name, value).description(help).tags(all).register(registry));
    }
  }

  private <M extends Meter> M keep(M meter) {
    if (removed) {
      registry.remove(meter);
    } else {
      meters.add(meter);
    }
    return meter;
  }

  private void remove(Predicate<Meter.Id> unwanted) {
    List<Meter> leaving = meters.stream().filter(meter -> unwanted.test(meter.getId())).toList();
    leaving.forEach(registry::remove);
    leaving.forEach(meters::remove);
  }
}
