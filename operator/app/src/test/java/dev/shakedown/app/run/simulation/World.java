package dev.shakedown.app.run.simulation;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.app.run.Measurement;
import dev.shakedown.app.run.RunLoop;
import dev.shakedown.app.run.Stepper;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.fault.FaultDriver;
import dev.shakedown.core.fault.FaultDrivers;
import dev.shakedown.core.fault.FaultHandle;
import dev.shakedown.core.fault.FaultReport;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.Stage;
import dev.shakedown.core.run.Decider;
import dev.shakedown.core.run.guard.Guards;
import dev.shakedown.core.run.limit.Ceilings;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * One seeded history: the real run loop, in a cluster where anything may go wrong for a while. The
 * operator can crash before or after each of its effects.
 */
final class World implements FaultDrivers, Measurement.Factory {
  private static final Instant EPOCH = Instant.parse("2027-06-01T12:00:00Z");
  private static final int STORM_SECONDS = 25;
  private static final int LAST_SECOND = 400;

  final Random random;
  final Set<Mechanism> mechanisms;
  final Shop shop;
  final ApiServer api;
  final Ceilings ceilings;
  final Referee referee = new Referee(this);
  final List<Injection> injections = new ArrayList<>();
  final Map<String, Traffic> traffic = new HashMap<>();
  final List<Traffic> everyTraffic = new ArrayList<>();
  long second;
  long thawedAt = -100;

  private final Guards guards;
  private final Set<String> stepping = new HashSet<>();
  private RunLoop loop;
  private Informer informer;
  private long skew;
  private long deadUntil = -1;
  private boolean inLock;

  private static final class Crash extends Error {
    private static final long serialVersionUID = 1L;

    Crash() {
      super(null, null, false, false);
    }
  }

  World(long seed, Guards guards, Set<Mechanism> mechanisms) {
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.guards = guards;
    this.mechanisms = mechanisms;
    this.shop = new Shop(random);
    this.ceilings = Specs.ceilings(random);
    this.api = new ApiServer(this);
  }

  /** Throws a {@link Violation}, or returns the referee, who has kept count. */
  Referee play() {
    for (int i = 0; i < 3; i++) {
      api.put(
          new ObjectMetaBuilder().withName("e" + i).withGeneration(1L).build(),
          Specs.any(random, i),
          null);
    }
    // A deletion that arrives in the middle of a second is swept in the next.
    for (int calm = 0;
        second < LAST_SECOND && calm < 2;
        calm = second > STORM_SECONDS && quiet() ? calm + 1 : 0) {
      advance();
      if (second > deadUntil && (loop != null || api.up())) {
        operate();
      }
    }
    referee.finalWhistle();
    return referee;
  }

  boolean rarely(int oneIn) {
    return second <= STORM_SECONDS && random.nextInt(oneIn) == 0;
  }

  void maybeCrash() {
    if (rarely(250)) {
      throw new Crash();
    }
  }

  /** The process stands still, between a write and its action, while the world goes on. */
  void freeze() {
    IntStream.range(0, 6 + random.nextInt(8)).forEach(_ -> advance());
    thawedAt = second;
    api.deliver(true);
  }

  /** Lets another experiment take a whole step in the middle of this one's first look. */
  void letAnotherThreadRun() {
    if (stepping.size() == 1 && !inLock && loop != null && rarely(6)) {
      inLock = true;
      api.cached.values().stream()
          .filter(other -> !stepping.contains(other.getMetadata().getName()))
          .findFirst()
          .ifPresent(this::step);
    }
    inLock = true;
  }

  void cacheChanged() {
    if (loop != null) {
      informer.deliver(api.cached);
    }
  }

  private void operate() {
    try {
      if (loop == null) {
        var stepper =
            new Stepper(
                new Decider(guards),
                ceilings,
                api,
                this,
                this,
                this::wall,
                World::onlyExpectedProblems);
        loop = new RunLoop(stepper, List.of());
        informer = new Informer(loop);
        api.listedAt = second + (rarely(3) ? 1 : 0);
        api.deliver(true);
      }
      informer.handleDeletions();
      var experiments = new ArrayList<>(api.cached.values());
      Collections.shuffle(experiments, random);
      for (ResilienceExperiment experiment : experiments) {
        do {
          inLock = false;
          step(experiment);
        } while (rarely(5));
      }
    } catch (Crash crash) {
      loop = null;
      stepping.clear();
      deadUntil = second + (random.nextInt(4) == 0 ? 30 : random.nextInt(3));
      if (injections.stream().anyMatch(Injection::inPlace)) {
        // The election always takes this long. Quicker restarts are tried where they can do no
        // harm.
        deadUntil = Math.max(deadUntil, second + Injection.LEASE);
      }
      everyTraffic.forEach(Traffic::close);
    }
  }

  private void step(ResilienceExperiment experiment) {
    String name = experiment.getMetadata().getName();
    stepping.add(name);
    loop.step(experiment);
    stepping.remove(name);
  }

  private void advance() {
    second++;
    shop.tick(second, wall());
    injections.forEach(Injection::tick);
    mishaps();
    referee.tick();
    api.deliver(false);
  }

  private void mishaps() {
    String app = Shop.APPS.get(random.nextInt(2));
    List<String> pods = shop.podsOf(app).map(PodState::uid).toList();
    if (rarely(30) && !pods.isEmpty()) {
      shop.sicken(pods.get(random.nextInt(pods.size())), second);
    } else if (rarely(50) && !pods.isEmpty()) {
      shop.delete(pods.get(random.nextInt(pods.size())), second);
    } else if (rarely(100)) {
      shop.stuckUntil = second + 25;
    } else if (rarely(120)) {
      shop.workloads.computeIfPresent(
          app, (_, workload) -> workload.withRevision("at " + second).withRollingOut(true));
    } else if (rarely(150)) {
      shop.halted = true;
    } else if (rarely(150)) {
      shop.optedIn = false;
    } else if (rarely(100) && api.up()) {
      api.downUntil = second + 3 + random.nextInt(20);
    } else if (rarely(100) && second - api.downUntil > Injection.LEASE) {
      skew += (random.nextBoolean() ? 1 : -1) * (60L + random.nextInt(3600));
    }
    for (Traffic probes : traffic.values()) {
      boolean exposed = !probes.closed && probes.stage == Stage.DURING;
      probes.lost |= exposed && rarely(40);
      probes.breached |= exposed && rarely(60);
      probes.blind |= exposed && rarely(60);
      if (exposed && rarely(50)) {
        probes.lost = true;
        shop.wedgedUntil.put(probes.app, second + 15 + random.nextInt(15));
      }
    }
    List.copyOf(api.stored.values()).forEach(this::meddle);
  }

  /** What users do to their experiments. */
  private void meddle(ResilienceExperiment experiment) {
    ExperimentSpec spec = experiment.getSpec();
    if (rarely(spec.schedule() == null ? 60 : 4)) {
      api.put(
          experiment
              .getMetadata()
              .edit()
              .addToAnnotations(Names.RUN_ANNOTATION, "at " + second)
              .build(),
          spec,
          experiment.getStatus());
    } else if (rarely(100)) {
      api.put(
          experiment
              .getMetadata()
              .edit()
              .withGeneration(experiment.getMetadata().getGeneration() + 1)
              .build(),
          spec.withStartWithin("21s"),
          experiment.getStatus());
    } else if (rarely(200)) {
      api.stored.remove(experiment.getMetadata().getName());
    }
  }

  private boolean quiet() {
    return loop != null
        && api.cached.equals(api.stored)
        && informer.hasHandled(api.stored)
        && injections.stream().noneMatch(Injection::inPlace)
        && everyTraffic.stream().allMatch(probes -> probes.closed)
        && api.stored.values().stream()
            .map(ResilienceExperiment::getStatus)
            .allMatch(
                status ->
                    status != null
                        && status.activeRun() == null
                        && (status.waiting() == null || shop.halted));
  }

  Instant wall() {
    return EPOCH.plusSeconds(second + skew);
  }

  private static void onlyExpectedProblems(RuntimeException problem) {
    if (!(problem instanceof ApiServer.Unanswered)) {
      throw new AssertionError("The run loop hid a bug", problem);
    }
  }

  @Override
  public FaultDriver create(RunContext context, Fault fault, List<PodState> victims) {
    var injection = new Injection(this, context, fault, victims);
    injections.add(injection);
    return injection;
  }

  @Override
  public FaultHandle adopt(RunContext context) {
    List<Injection> found =
        injections.stream()
            .filter(injection -> injection.run.id().equals(context.run().id()))
            .toList();
    return new FaultHandle() {
      @Override
      public void withdraw() {
        found.forEach(Injection::withdraw);
      }

      @Override
      public FaultReport report() {
        return new FaultReport(false, null, found.stream().noneMatch(Injection::inPlace), null);
      }
    };
  }

  @Override
  public Measurement start(RunContext context, List<ProbePlan> plans) {
    referee.probing();
    var probes =
        new Traffic(this, context.experiment().getSpec().target().workload().name(), plans);
    everyTraffic.add(probes);
    if (context.run().verdict() == null) {
      traffic.put(context.run().id(), probes);
    }
    return probes;
  }
}
