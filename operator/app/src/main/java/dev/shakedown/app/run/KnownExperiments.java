package dev.shakedown.app.run;

import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.core.run.limit.WorkloadClaim;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The freshest known state of each experiment, from the watch or from our own writes, which the
 * watch lags behind. Its indexes keep a step's cost apart from the number of idle experiments.
 */
final class KnownExperiments {
  /** A place in the queue that nobody has tended for this long past its end is ignored. */
  private static final Duration ABANDONED = Duration.ofSeconds(30);

  /** One experiment. A step holds its monitor. */
  static final class Entry {
    /** It can move on in mid-step, so a step works on {@link #basis}. */
    volatile ResilienceExperiment freshest;

    /** What the present step decides on, and writes over. */
    ResilienceExperiment basis;

    /** What listeners were last told; absent once they have been told of the deletion. */
    @Nullable ExperimentStatus told;

    volatile @Nullable Session session;
    volatile boolean awaitsContents;

    /** The probes of a run that did not recover, while they are tried again. */
    volatile @Nullable Measurement retry;

    /** Set once the experiment is gone, while its run still holds a claim. */
    volatile @Nullable Instant deletedAt;

    final QueuePlace place;

    Entry(ResilienceExperiment experiment, Instant now) {
      place = new QueuePlace(experiment, now);
      freshest = experiment;
      basis = experiment;
      told = ExperimentStatus.of(experiment);
    }

    void endRetry() {
      Measurement running = retry;
      retry = null;
      if (running != null) {
        running.close();
      }
    }

    boolean isRunning() {
      return session != null || ExperimentStatus.of(freshest).activeRun() != null;
    }

    String namespace() {
      return freshest.getMetadata().getNamespace();
    }
  }

  final NeighbourIndex neighbours = new NeighbourIndex();

  private final Map<String, Entry> byUid = new HashMap<>();
  private final Map<String, Set<Entry>> byNamespace = new HashMap<>();
  private final Set<Entry> claiming = new LinkedHashSet<>();
  private final Set<Entry> waiting = new LinkedHashSet<>();
  private final Set<Entry> deleted = new LinkedHashSet<>();

  synchronized void add(ResilienceExperiment experiment, Instant now) {
    Entry entry = byUid.get(experiment.getMetadata().getUid());
    if (entry == null) {
      entry = new Entry(experiment, now);
      byUid.put(experiment.getMetadata().getUid(), entry);
      byNamespace.computeIfAbsent(entry.namespace(), _ -> new LinkedHashSet<>()).add(entry);
    }
    update(experiment);
  }

  /** Notes a version of a known experiment. A late step cannot bring a deleted one back. */
  synchronized Optional<Entry> update(ResilienceExperiment experiment) {
    Entry entry = byUid.get(experiment.getMetadata().getUid());
    if (entry != null) {
      entry.freshest = fresher(entry.freshest, experiment);
      ExperimentStatus status = ExperimentStatus.of(entry.freshest);
      ExperimentStatus.Wait wait = status.waiting();
      boolean queued = wait != null && !wait.workloads().isEmpty();
      index(claiming, entry, status.activeRun() != null || queued);
      index(waiting, entry, wait != null);
      neighbours.update(entry);
    }
    return Optional.ofNullable(entry);
  }

  synchronized void markDeleted(ResilienceExperiment experiment, Instant now) {
    update(experiment)
        .filter(deleted::add)
        .ifPresent(
            entry -> {
              entry.deletedAt = now;
              neighbours.update(entry);
            });
  }

  /** Returns whether it held a claim, for which others may be waiting. */
  synchronized boolean forget(Entry entry) {
    byUid.remove(entry.freshest.getMetadata().getUid());
    byNamespace.computeIfPresent(
        entry.namespace(), (_, all) -> all.remove(entry) && all.isEmpty() ? null : all);
    waiting.remove(entry);
    deleted.remove(entry);
    return claiming.remove(entry);
  }

  synchronized Optional<Entry> find(String uid) {
    return Optional.ofNullable(byUid.get(uid));
  }

  synchronized List<Entry> all() {
    return List.copyOf(byUid.values());
  }

  synchronized List<Entry> in(String namespace) {
    return List.copyOf(byNamespace.getOrDefault(namespace, Set.of()));
  }

  synchronized List<Entry> waiting() {
    return List.copyOf(waiting);
  }

  synchronized List<Entry> claiming() {
    return List.copyOf(claiming);
  }

  synchronized List<Entry> deleted() {
    return List.copyOf(deleted);
  }

  List<WorkloadClaim> claimsOfOthers(Entry self, Instant now) {
    var claims = new ArrayList<WorkloadClaim>();
    for (Entry entry : claiming()) {
      if (!entry.equals(self)) {
        claimOf(entry, now).ifPresent(claims::add);
      }
    }
    return claims;
  }

  static void index(Set<Entry> index, Entry entry, boolean belongs) {
    if (belongs) {
      index.add(entry);
    } else {
      index.remove(entry);
    }
  }

  /** Resource versions of one object rise with each write. */
  private static ResilienceExperiment fresher(
      ResilienceExperiment one, ResilienceExperiment other) {
    String a = one.getMetadata().getResourceVersion();
    String b = other.getMetadata().getResourceVersion();
    return (a.length() != b.length() ? a.length() - b.length() : a.compareTo(b)) >= 0 ? one : other;
  }

  private static Optional<WorkloadClaim> claimOf(Entry entry, Instant now) {
    ResilienceExperiment experiment = entry.freshest;
    ExperimentStatus status = ExperimentStatus.of(experiment);
    ExperimentStatus.Wait wait = entry.place.of(status);
    boolean queued =
        wait != null
            && !wait.workloads().isEmpty()
            && experiment.getSpec() != null
            && now.isBefore(
                wait.movedAt().plus(experiment.getSpec().longestWait()).plus(ABANDONED));
    if (status.activeRun() == null && !queued) {
      return Optional.empty();
    }
    return Optional.of(
        new WorkloadClaim(
            experiment.getMetadata().getNamespace(),
            experiment.getMetadata().getName(),
            status.activeRun(),
            queued ? wait : null,
            WorkloadClaim.isExclusive(experiment)));
  }
}
