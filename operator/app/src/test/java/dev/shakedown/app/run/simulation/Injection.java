package dev.shakedown.app.run.simulation;

import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.fault.FaultDriver;
import dev.shakedown.core.fault.FaultReport;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.kube.PodState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One fault as it really is, and its driver. */
final class Injection implements FaultDriver {
  /** A little over the longest gap that a run overlooks. */
  static final int LEASE = 11;

  final ResilienceExperiment experiment;
  final Run run;
  final List<PodState> victims;
  final boolean leased;

  /** Some faults match no packet. */
  final boolean bites;

  long injectedAt = -1;
  boolean withdrawn;
  boolean lapsed;

  /** The first second of each thing that ought to stop it. */
  final Map<String, Long> causes = new HashMap<>();

  Map<String, PodState> bystanders = Map.of();
  String revision;

  private final World world;
  private final RunContext context;
  private long renewedAt;

  Injection(World world, RunContext context, Fault fault, List<PodState> victims) {
    this.world = world;
    this.context = context;
    this.experiment = context.experiment();
    this.run = context.run();
    this.victims = victims;
    this.leased = fault.leased();
    this.bites = !leased || world.random.nextInt(8) != 0;
  }

  String app() {
    return experiment.getSpec().target().workload().name();
  }

  /** The id of the whole run, which a fault of {@code also} has a suffix on. */
  String runId() {
    return run.id().split("-", 2)[0];
  }

  String part() {
    return run.id().substring(runId().length());
  }

  boolean isFirst() {
    return part().isEmpty();
  }

  /** Whether both belong to one repetition of one run. */
  boolean sameInjection(Injection other) {
    return runId().equals(other.runId()) && run.repetition() == other.run.repetition();
  }

  boolean inPlace() {
    return leased && injectedAt >= 0 && !withdrawn && !lapsed;
  }

  void tick() {
    lapsed |=
        inPlace() && world.mechanisms.contains(Mechanism.LEASE) && world.second - renewedAt > LEASE;
  }

  @Override
  public void prepare() {
    world.referee.preparing(this);
  }

  @Override
  public void inject() {
    world.maybeCrash();
    world.referee.injecting(this);
    injectedAt = world.second;
    renewedAt = world.second;
    if (!leased) {
      victims.forEach(victim -> world.shop.delete(victim.uid(), world.second));
    }
    world.maybeCrash();
  }

  @Override
  public void renew() {
    world.referee.renewing(this);
    renewedAt = world.second;
  }

  @Override
  public void withdraw() {
    if (inPlace()) {
      world.api.reachable();
    }
    withdrawn = true;
  }

  @Override
  public FaultReport report() {
    boolean proven =
        injectedAt >= 0
            && (leased
                ? bites
                : victims.stream()
                    .noneMatch(victim -> context.view().get().pods().containsKey(victim.uid())));
    return new FaultReport(
        true, injectedAt < 0 ? null : new Proof(proven, "Seen.", Map.of(), null), !inPlace(), null);
  }
}
