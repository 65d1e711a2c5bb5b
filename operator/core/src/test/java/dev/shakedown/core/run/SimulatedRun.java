package dev.shakedown.core.run;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.fault.FaultReport;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.kube.model.Namespace;
import dev.shakedown.core.probe.ProbeLog;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.Sample;
import dev.shakedown.core.probe.Stage;
import dev.shakedown.core.probe.traffic.StopBurst;
import dev.shakedown.core.probe.traffic.TrafficPlan;
import dev.shakedown.core.run.guard.Guards;
import dev.shakedown.core.run.limit.Ceilings;
import dev.shakedown.core.run.state.Action;
import dev.shakedown.core.run.state.ClusterSnapshot;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.LiveRun;
import dev.shakedown.core.run.state.LiveRunWatchBuilder;
import dev.shakedown.core.run.state.Observation;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * One whole run on a simulated clock: the real decisions and probe logs, against a scripted
 * service. The target is StatefulSet web, behind Service web.
 */
public final class SimulatedRun {
  private static final Instant EPOCH = Instant.parse("2027-01-08T12:00:00Z");
  private static final double STEP = 1;

  /**
   * One request or query. {@code time} is in seconds since the injection, and negative before it.
   *
   * @param bare whether it is only a connection
   */
  public record Request(
      double time, boolean onVictim, boolean inFault, boolean bare, SplittableRandom random) {
    public boolean hit() {
      return onVictim && inFault;
    }

    public boolean chance(double share) {
      return random.nextDouble() < share;
    }
  }

  /** A sample that comes after so many seconds, about data that was {@code age} seconds old. */
  public record Answer(Sample sample, double took, double age) {
    public static final Answer OK = after(0.004);

    public static Answer after(double seconds) {
      return new Answer(Sample.SUCCESS, seconds, 0);
    }

    public static Answer lost(String cause) {
      return lost(cause, 0.004);
    }

    public static Answer lost(String cause, double seconds) {
      return new Answer(new Sample.Failure(cause), seconds, 0);
    }
  }

  private record Pending(double at, Runnable deliver) {}

  public NamespaceContents view =
      Samples.healthy("web", 3).withServices(List.of(Samples.service("web", "http", 80)));
  public Function<Request, Answer> server = _ -> Answer.OK;

  /** Changes the namespace, given the time since the injection. */
  public BiFunction<NamespaceContents, Double, NamespaceContents> script = (same, _) -> same;

  public double replacementReadyAfter = 2;
  public Duration burstPause = Duration.ZERO;
  public long bareConnections;
  public Ceilings ceilings = Samples.CEILINGS;

  /** The fault of the latest injection. */
  public Fault fault;

  /** Whether that fault shows that it acts. */
  public Predicate<Fault> proves = _ -> true;

  private final ResilienceExperiment experiment = new ResilienceExperiment();
  private final SplittableRandom random;
  private final PriorityQueue<Pending> pending =
      new PriorityQueue<>(Comparator.comparing(Pending::at));
  private final Map<ProbePlan, ProbeLog> logs = new LinkedHashMap<>();

  private List<PodState> victims = List.of();
  private LiveRun.Watch watch;
  private boolean removes;
  private double now;
  private double injectedAt = 1e6;
  private double withdrawnAt = 2e6;

  /** The spec is YAML, without its target unless it needs another. */
  public SimulatedRun(long seed, String spec) {
    random = new SplittableRandom(seed);
    experiment.setMetadata(
        new ObjectMetaBuilder()
            .withName("try")
            .withNamespace("shop")
            .withUid("uid-" + seed)
            .withGeneration(1L)
            .build());
    experiment.setSpec(Samples.spec(spec));
  }

  public SimulatedRun serving(Function<Request, Answer> answers) {
    server = answers;
    return this;
  }

  public SimulatedRun withPods(UnaryOperator<PodState> change) {
    view = Samples.with(view, view.pods().values().stream().map(change).toArray(PodState[]::new));
    return this;
  }

  public SimulatedRun annotated(String key, String value) {
    experiment.getMetadata().getAnnotations().put(key, value);
    return this;
  }

  public ExperimentStatus status() {
    return ExperimentStatus.of(experiment);
  }

  /** The first victim, once it is chosen. */
  public PodState victim() {
    return victims.getFirst();
  }

  public Run finish() {
    while (status().phase() != Phase.Finished) {
      assertThat(now).as(status().message()).isLessThan(1000);
      step();
      logs.forEach(this::send);
      logs.forEach(
          (plan, log) ->
              burst(
                  plan,
                  log,
                  Stage.BEFORE,
                  watch.stage() == Stage.AFTER && StopBurst.needsControl(log.read()) ? STEP : 0));
      now += STEP;
      while (!pending.isEmpty() && pending.peek().at <= now) {
        pending.poll().deliver.run();
      }
    }
    return status().run();
  }

  private void step() {
    NamespaceContents current = script.apply(afterKill(), now - injectedAt);
    var report =
        new FaultReport(
            true,
            now < injectedAt ? null : new Proof(proves.test(fault), "Seen.", Map.of(), null),
            true,
            null);
    var namespace = Namespace.of("shop", Map.of(Names.OPT_IN_LABEL, Names.OPTED_IN));
    LiveRun live =
        watch == null
            ? null
            : new LiveRun(
                EPOCH,
                report,
                null,
                watch
                    .withRenewedAt(at(now))
                    .withReadings(logs.values().stream().map(ProbeLog::read).toList()));
    Decision decision =
        new Decider(Guards.all())
            .decide(
                new Observation(
                    experiment,
                    at(now),
                    ceilings,
                    new ClusterSnapshot(namespace, false, current),
                    List.of(),
                    live));
    experiment.setStatus(decision.status());
    if (decision.withdraw()) {
      withdrawnAt = Math.min(withdrawnAt, now);
      logs.values().forEach(log -> log.faultEnds(at(now)));
    }
    for (Action action : decision.actions()) {
      switch (action) {
        case Action.Begin begin -> {
          victims = begin.faults().getFirst().victims();
          fault = begin.faults().getFirst().fault();
          removes = fault.removesVictims();
          watch =
              LiveRunWatchBuilder.builder()
                  .faultId(status().run().faultId())
                  .stage(Stage.BEFORE)
                  .stageSince(at(now))
                  .attempt(1)
                  .atStart(current)
                  .snapshot(current)
                  .target(begin.target())
                  .anyVictim(victims.stream().map(PodState::uid).collect(toSet()))
                  .lowestAfter(Map.of())
                  .build();
          measure(begin.probes());
        }
        case Action.Remeasure(List<ProbePlan> plans) -> {
          watch = watch.withStageSince(at(now)).withAttempt(watch.attempt() + 1);
          measure(plans);
        }
        case Action.Inject _ -> {
          injectedAt = now;
          watch = watch.withInjected(true).withSnapshot(current);
          enter(Stage.DURING);
          logs.values().forEach(log -> log.burstPaused(burstPause));
          logs.forEach((plan, log) -> burst(plan, log, Stage.DURING, 1.1));
        }
        case Action.MeasureRecovery _ -> enter(Stage.AFTER);
        case Action.StopProbes _ -> {
          injectedAt = 1e6;
          withdrawnAt = 2e6;
        }
        case Action.Renew _, Action.InjectFurther _, Action.RetryProbes _ -> {}
      }
    }
  }

  private NamespaceContents afterKill() {
    if (!removes || now <= injectedAt) {
      return view;
    }
    var pods = new HashMap<>(view.pods());
    for (PodState victim : victims) {
      pods.remove(victim.uid());
      pods.put(
          victim.uid() + "-next",
          victim
              .withUid(victim.uid() + "-next")
              .withReady(now >= injectedAt + replacementReadyAfter));
    }
    return view.withPods(pods);
  }

  private void measure(List<ProbePlan> plans) {
    logs.clear();
    plans.forEach(plan -> logs.put(plan, new ProbeLog(plan, at(now), () -> {})));
    logs.forEach((plan, log) -> burst(plan, log, Stage.BEFORE, 0.4));
  }

  private void enter(Stage stage) {
    watch =
        watch
            .withAttempt(watch.stage() == stage ? watch.attempt() + 1 : 1)
            .withStage(stage)
            .withStageSince(at(now));
    logs.values().forEach(log -> log.enter(stage, at(now)));
  }

  private void send(ProbePlan plan, ProbeLog log) {
    int rate = plan instanceof TrafficPlan traffic ? traffic.traffic().steadyRate() : 1;
    for (long number = (long) Math.ceil(now * rate); number < (now + STEP) * rate; number++) {
      double due = (double) number / rate;
      Answer answer = ask(plan, due, false);
      Instant dated = at(due - answer.age);
      log.expect(dated);
      log.usedConnection();
      log.seenUntil(dated);
      pending.add(
          new Pending(
              due + answer.took, () -> log.record(dated, at(due + answer.took), answer.sample)));
    }
  }

  private void burst(ProbePlan plan, ProbeLog log, Stage stage, double seconds) {
    int rate = plan instanceof TrafficPlan traffic ? traffic.burstRate() : 0;
    for (int number = 0; number < seconds * rate; number++) {
      double due = now + (double) number / rate;
      bareConnections++;
      log.recordBurst(stage, at(due), ask(plan, due, true).sample);
    }
  }

  /** Like kube-proxy, it picks a pod at random. */
  private Answer ask(ProbePlan plan, double due, boolean bare) {
    boolean onVictim = random.nextInt(plan.site().target().serving()) < victims.size();
    return server.apply(
        new Request(
            due - injectedAt, onVictim, due >= injectedAt && due < withdrawnAt, bare, random));
  }

  private static Instant at(double seconds) {
    return EPOCH.plusNanos(Math.round(seconds * 1e9));
  }
}
