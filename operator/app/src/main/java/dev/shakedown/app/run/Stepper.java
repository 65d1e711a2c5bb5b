package dev.shakedown.app.run;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.app.run.KnownExperiments.Entry;
import dev.shakedown.core.Choice;
import dev.shakedown.core.fault.FaultDrivers;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.run.Decider;
import dev.shakedown.core.run.limit.Ceilings;
import dev.shakedown.core.run.limit.WorkloadClaim;
import dev.shakedown.core.run.state.Action;
import dev.shakedown.core.run.state.ClusterSnapshot;
import dev.shakedown.core.run.state.Decision;
import dev.shakedown.core.run.state.Observation;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes one step of one experiment: observe, decide, persist, act.
 *
 * <p>Nothing is injected or renewed until the API server has accepted the intent, written over the
 * resource version that the decision was based on. A withdrawal is the one thing that comes first.
 * Runs start under one lock, so that each sees the claims of all the others.
 */
public final class Stepper {
  /** An intent that took longer to record may have been overtaken, even by another leader. */
  private static final Duration STALE_INTENT = Duration.ofSeconds(5);

  /** Asking again keeps the watches going while their lists are slow. */
  private static final Duration WHILE_LISTING = Duration.ofSeconds(5);

  private static final List<Action> ONLY_RENEW = List.of(new Action.Renew());

  final KnownExperiments known = new KnownExperiments();
  final Cluster cluster;
  final Consumer<RuntimeException> problems;
  volatile boolean closing;

  private final Decider decider;
  private final Ceilings ceilings;
  private final FaultDrivers drivers;
  private final Measurement.Factory probes;
  private final InstantSource clock;
  private final Object admission = new Object();

  /** {@code problems} hears of errors that the loop gets over by itself. */
  public Stepper(
      Decider decider,
      Ceilings ceilings,
      Cluster cluster,
      FaultDrivers drivers,
      Measurement.Factory probes,
      InstantSource clock,
      Consumer<RuntimeException> problems) {
    this.decider = decider;
    this.ceilings = ceilings;
    this.cluster = cluster;
    this.drivers = drivers;
    this.probes = probes;
    this.clock = clock;
    this.problems = problems;
  }

  /** Returns when the next step is due. The caller holds the entry's monitor. */
  @Nullable Instant advance(Entry entry) {
    matchSessionToStatus(entry);
    Observation seen = observe(entry);
    Decision decision = decider.decide(seen);
    entry.awaitsContents = decision.recheck() == Decision.Recheck.CONTENTS;
    if (entry.awaitsContents) {
      Optional<NamespaceContents> contents = cluster.contents(entry.namespace());
      if (contents.isEmpty()) {
        return now().plus(WHILE_LISTING);
      }
      entry.awaitsContents = false;
      seen = seen.withSnapshot(seen.snapshot().with(contents.get()));
      decision = decider.decide(seen);
    }
    if (decision.recheck() == Decision.Recheck.LEADER) {
      seen = withLeaders(seen);
      decision = decider.decide(seen);
    }
    decision = rechecked(decision, seen, entry);
    if (decision.does(Action.Begin.class)) {
      synchronized (admission) {
        // Another run may have started meanwhile, and waiting for the lock takes time.
        Instant now = now();
        decision =
            decider.decide(
                seen.withOthers(known.claimsOfOthers(entry, now))
                    .withNeighbours(known.neighbours.of(entry))
                    .withNow(now));
        persist(entry, decision);
      }
    } else {
      persist(entry, decision);
    }
    if (decision.actions().equals(ONLY_RENEW) && stopsNow(entry)) {
      return now();
    }
    for (Action action : decision.actions()) {
      act(entry, action, seen);
    }
    matchSessionToStatus(entry);
    return decision.wakeAt();
  }

  /** A cause to stop that came up during the write must not wait for a renewal as well. */
  private boolean stopsNow(Entry entry) {
    Decision next = decider.decide(observe(entry));
    return next.withdraw() && next.recheck() == Decision.Recheck.NOTHING;
  }

  /** An idle experiment starts no watches until a decision asks for them. */
  private Observation observe(Entry entry) {
    Session session = entry.session;
    ClusterSnapshot snapshot = cluster.snapshot(entry.namespace());
    if (session != null) {
      snapshot = snapshot.with(contentsOf(entry.namespace()));
    }
    Measurement retry = entry.retry;
    List<WorkloadClaim> others = known.claimsOfOthers(entry, now());
    return new Observation(
        entry.place.applyTo(entry.basis),
        now(),
        ceilings,
        snapshot,
        others,
        session == null ? null : session.observe(others),
        Map.of(),
        known.neighbours.of(entry),
        retry == null ? List.of() : retry.read());
  }

  /** A run that was found in progress is withdrawn at once, and does not wait for lists. */
  private NamespaceContents contentsOf(String namespace) {
    return cluster
        .contents(namespace)
        .orElseGet(
            () -> NamespaceContents.empty(namespace).withUnreadable("it is still being listed"));
  }

  private Observation withLeaders(Observation seen) {
    var leaders = new HashMap<Target, Choice<PodState>>();
    for (Target target : seen.ledTargets()) {
      leaders.put(target, cluster.leader(target, seen.view()));
    }
    return seen.withLeaders(leaders).withNow(now());
  }

  /** An injection needs the fresh read to succeed. A stop goes ahead without it. */
  private Decision rechecked(Decision decision, Observation seen, Entry entry) {
    Session session = entry.session;
    if (decision.recheck() == Decision.Recheck.NOTHING || session == null) {
      return decision;
    }
    Observation fresh;
    try {
      fresh = seen.withSnapshot(cluster.reread(seen.view(), session.targets(), decision.recheck()));
    } catch (RuntimeException e) {
      if (decision.injects()) {
        throw e;
      }
      problems.accept(e);
      return decision;
    }
    Decision next = decider.decide(fresh.withNeighbours(known.neighbours.of(entry)).withNow(now()));
    // A look that only dispelled a suspicion of collateral is too little for a further fault.
    return next.injects() && decision.recheck() != Decision.Recheck.EVERYTHING
        ? rechecked(next, fresh, entry)
        : next;
  }

  private void persist(Entry entry, Decision decision) {
    Session session = entry.session;
    Run run = decision.status().run();
    if (decision.withdraw()) {
      attempt(entry::endRetry);
    }
    if (session != null && decision.withdraw()) {
      attempt(session::withdraw);
      if (run != null && run.stopping() != null) {
        session.stop(run.stopping());
      }
    }
    if (entry.place.needsWriting(decision.status(), entry.basis.getStatus())
        || !decision.actions().isEmpty()) {
      entry.basis = cluster.write(entry.basis, decision.status());
      known.update(entry.basis);
    }
  }

  private void act(Entry entry, Action action, Observation seen) {
    RunContext context = contextOf(entry.basis);
    Run run = context.run();
    boolean timely =
        !closing && Duration.between(run.observedAt(), now()).abs().compareTo(STALE_INTENT) < 0;
    try {
      switch (action) {
        case Action.Begin begin -> {
          FaultGroup driver = FaultGroup.create(drivers, context, begin.faults());
          entry.session =
              entry.session != null ? entry.session : new Session(run.id(), driver, now());
          entry.session.begin(
              run, begin, driver, () -> probes.start(context, begin.probes()), now());
        }
        case Action.Remeasure(List<ProbePlan> plans) ->
            requireNonNull(entry.session).remeasure(() -> probes.start(context, plans), now());
        case Action.RetryProbes(List<ProbePlan> plans) ->
            entry.retry = probes.start(context, plans);
        case Action.StopProbes _ -> requireNonNull(entry.session).stopProbes();
        case Action.MeasureRecovery _ -> requireNonNull(entry.session).measureRecovery(now());
        case Action.Inject _ when timely ->
            requireNonNull(entry.session).inject(seen.view(), now());
        case Action.InjectFurther(int part) when timely ->
            requireNonNull(entry.session).injectFurther(part);
        case Action.Renew _ when timely ->
            attempt(() -> requireNonNull(entry.session).renew(now()));
        case Action.Inject _, Action.InjectFurther _, Action.Renew _ -> {}
      }
    } catch (RuntimeException e) {
      problems.accept(e);
      String message =
          "The operator could not carry out %s: %s".formatted(run.fault(), e.getMessage());
      if (entry.session != null) {
        entry.session.stop(
            run.injectedAt() == null
                ? Ending.refused("FaultError", message)
                : Ending.inconclusive("FaultError", message));
      }
    }
  }

  /** Closes the session of a run that is over, and adopts a run that has none. */
  void matchSessionToStatus(Entry entry) {
    Run run = ExperimentStatus.of(entry.basis).activeRun();
    Session session = entry.session;
    if (session != null && (run == null || !session.conducts(run))) {
      entry.session = null;
      if (!session.clean()) {
        attempt(session::withdraw);
      }
      attempt(session::close);
    }
    if (run != null && entry.session == null) {
      entry.session =
          new Session(run.id(), FaultGroup.adopt(drivers, contextOf(entry.basis)), now());
    }
  }

  private RunContext contextOf(ResilienceExperiment experiment) {
    return new RunContext(
        experiment,
        requireNonNull(experiment.getStatus().run()),
        () -> contentsOf(experiment.getMetadata().getNamespace()),
        () -> cluster.wake(experiment, Urgency.RUNNING));
  }

  void attempt(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      problems.accept(e);
    }
  }

  /** Status keeps milliseconds. */
  Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MILLIS);
  }
}
