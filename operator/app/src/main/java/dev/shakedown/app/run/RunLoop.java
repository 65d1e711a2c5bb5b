package dev.shakedown.app.run;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.app.run.KnownExperiments.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows experiments from their creation to their deletion: gives each one {@link Stepper step} at
 * a time, wakes those that a change concerns, and tells the listeners.
 */
public final class RunLoop {
  private static final Duration RETRY = Duration.ofSeconds(1);

  /** Longer than any lease, so that a deleted run's victims are free by then. */
  private static final Duration LAST_CLAIM = Duration.ofSeconds(30);

  /** So many of those that wait for one reason hear of a change. The rest see it when they poll. */
  private static final int FRONT = 16;

  private final Stepper stepper;
  private final KnownExperiments known;
  private final List<RunListener> listeners;

  /** The experiment as it now is, and when it needs its next step. */
  public record Step(ResilienceExperiment experiment, @Nullable Instant wakeAt) {}

  public RunLoop(Stepper stepper, List<RunListener> listeners) {
    this.stepper = stepper;
    this.known = stepper.known;
    this.listeners = listeners;
  }

  /** Notes what the watch shows, without blocking. Only an experiment that was seen gets steps. */
  public void seen(ResilienceExperiment experiment) {
    known.add(experiment, stepper.now());
  }

  /** The freshest known state of an experiment that has not been forgotten. */
  public Optional<ResilienceExperiment> find(String uid) {
    return known.find(uid).map(entry -> entry.freshest);
  }

  /** Asks for a step of an experiment that has changed, or whose time has come. */
  public void wake(String uid) {
    known.find(uid).ifPresent(entry -> wake(List.of(entry), Urgency.DUE));
  }

  /** Ends its steps, without blocking. {@link #release} or {@link #sweep} withdraws its fault. */
  public void deleted(ResilienceExperiment experiment) {
    known.markDeleted(experiment, stepper.now());
  }

  public Step step(ResilienceExperiment cached) {
    Entry entry = known.update(cached).orElse(null);
    if (entry == null) {
      return new Step(cached, null);
    }
    release(cached);
    synchronized (entry) {
      entry.basis = entry.freshest;
      if (entry.deletedAt != null || (stepper.closing && entry.session == null)) {
        return new Step(entry.basis, null);
      }
      Instant wakeAt;
      try {
        wakeAt = stepper.advance(entry);
      } catch (RuntimeException e) {
        stepper.problems.accept(e);
        wakeAt = stepper.now().plus(RETRY);
      }
      announce(entry);
      return new Step(entry.basis, wakeAt);
    }
  }

  /** Withdraws the fault of any deleted experiment of this name. */
  public void release(ResilienceExperiment namesake) {
    for (Entry entry : known.deleted()) {
      if (entry.namespace().equals(namesake.getMetadata().getNamespace())
          && entry.freshest.getMetadata().getName().equals(namesake.getMetadata().getName())) {
        release(entry);
      }
    }
  }

  /** Carries on with the clean-up after deleted experiments. Call it about once a second. */
  public void sweep() {
    known.deleted().forEach(this::release);
  }

  /** A pod, a workload or the like has changed, or the first lists are in. */
  public void contentsChanged(String namespace) {
    List<Entry> entries = known.in(namespace);
    wake(
        entries.stream()
            .filter(
                entry ->
                    entry.isRunning()
                        || entry.awaitsContents
                        || ExperimentStatus.of(entry.freshest).unrecovered() != null)
            .toList(),
        Urgency.DUE);
    wake(frontOf(entries), Urgency.DUE);
  }

  /**
   * The opt-in or the halt switch of this namespace has changed, or else one that holds for all.
   */
  public void switchChanged(Optional<String> namespace) {
    List<Entry> entries = namespace.map(known::in).orElseGet(known::all);
    wake(entries.stream().filter(Entry::isRunning).toList(), Urgency.RUNNING);
    wake(frontOf(entries), Urgency.DUE);
    wake(entries.stream().filter(entry -> !entry.isRunning()).toList(), Urgency.IDLE);
  }

  /** Withdraws every fault and starts no more. Returns the runs that further steps would finish. */
  public List<ResilienceExperiment> close() {
    stepper.closing = true;
    var unfinished = new ArrayList<ResilienceExperiment>();
    for (Entry entry : known.all()) {
      stepper.attempt(entry::endRetry);
      if (entry.session == null) {
        continue; // Its step may be waiting for a slow write, which must not delay the withdrawals.
      }
      synchronized (entry) {
        if (entry.session != null) {
          entry.session.stop(
              Ending.inconclusive(
                  "OperatorStopped",
                  "The operator was stopped during the run, and withdrew the fault first; run"
                      + " again."));
          stepper.attempt(entry.session::withdraw);
          unfinished.add(entry.basis);
        }
      }
    }
    return unfinished;
  }

  private void announce(Entry entry) {
    ExperimentStatus before = requireNonNull(entry.told);
    ExperimentStatus after = ExperimentStatus.of(entry.basis);
    entry.told = after;
    listeners.forEach(listener -> stepper.attempt(() -> listener.stepped(before, entry.basis)));
    if (after.phase() != before.phase()
        && (after.phase() == Phase.Finished || before.phase() == Phase.Waiting)) {
      queueMoved(entry.namespace());
    } else if (before.unrecovered() != null && after.unrecovered() == null) {
      queueMoved(entry.namespace());
    }
    if (after.observedGeneration() != before.observedGeneration()
        || !after.history().equals(before.history())) {
      wake(known.neighbours.steps(entry.namespace()), Urgency.DUE);
    }
  }

  /** The claim of a deleted experiment lasts until its fault is clean. */
  private void release(Entry entry) {
    synchronized (entry) {
      if (entry.told != null) {
        entry.basis = entry.freshest;
        stepper.attempt(() -> stepper.matchSessionToStatus(entry));
      }
      Session session = entry.session;
      if (session != null) {
        session.stop(Ending.aborted("Deleted", "The experiment was deleted."));
        stepper.attempt(session::withdraw);
      }
      stepper.attempt(entry::endRetry);
      if (entry.told != null) {
        entry.told = null;
        wake(known.neighbours.steps(entry.namespace()), Urgency.DUE);
        listeners.forEach(listener -> stepper.attempt(() -> listener.deleted(entry.basis)));
      }
      if (session != null) {
        Instant lastClaim = requireNonNull(entry.deletedAt).plus(LAST_CLAIM);
        if (!session.clean() && stepper.now().isBefore(lastClaim)) {
          return;
        }
        entry.session = null;
        stepper.attempt(session::close);
      }
    }
    if (known.forget(entry)) {
      queueMoved(entry.namespace());
    }
  }

  private void queueMoved(String namespace) {
    wake(frontOf(known.in(namespace)), Urgency.DUE);
    wake(frontOf(known.waiting()), Urgency.DUE);
  }

  private static List<Entry> frontOf(List<Entry> entries) {
    record Queued(Entry entry, ExperimentStatus.Wait place) {}
    var taken = new HashMap<String, Integer>();
    var queue = new ArrayList<Queued>();
    for (Entry entry : entries) {
      ExperimentStatus.Wait place = ExperimentStatus.of(entry.freshest).waiting();
      if (place != null) {
        queue.add(new Queued(entry, place));
      }
    }
    queue.sort(Comparator.comparing(queued -> queued.place.since()));
    var front = new ArrayList<Entry>();
    for (Queued queued : queue) {
      if (taken.merge(queued.place.reason(), 1, Integer::sum) <= FRONT) {
        front.add(queued.entry);
      }
    }
    return front;
  }

  /** A run in progress is always urgent, since its step may be an abort. */
  private void wake(List<Entry> entries, Urgency unlessRunning) {
    entries.forEach(
        entry ->
            stepper.cluster.wake(
                entry.freshest, entry.isRunning() ? Urgency.RUNNING : unlessRunning));
  }
}
