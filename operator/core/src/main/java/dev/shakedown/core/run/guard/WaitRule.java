package dev.shakedown.core.run.guard;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.ExperimentSchedule;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.core.kube.ControllerState;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.kube.model.Node;
import dev.shakedown.core.run.limit.Ceilings;
import dev.shakedown.core.run.limit.WorkloadClaim;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.schedule.RunCalendar;
import dev.shakedown.core.text.Wording;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reasons for a due run to wait. */
public enum WaitRule {
  WINDOW {
    @Override
    public Optional<Delay> delay(Request request) {
      Observation seen = request.seen;
      if (missedItsStart(seen.metadata(), seen.now())) {
        return Optional.of(new Delay(OUTSIDE_WINDOW, "the next window of its audit", null));
      }
      ExperimentSchedule schedule = seen.spec().schedule();
      if (schedule == null
          || new RunCalendar(schedule).allows(seen.now(), Triggers.plannedLength(seen.spec()))) {
        return Optional.empty();
      }
      return Optional.of(
          new Delay(
              OUTSIDE_WINDOW, "a time that schedule.windows and schedule.blackouts allow", null));
    }
  },

  RECOVERY {
    @Override
    public Optional<Delay> delay(Request request) {
      return RecoveryHold.on(request.seen)
          .map(
              hold ->
                  new Delay(
                      RecoveryHold.WAITING_FOR_RECOVERY,
                      "%s to be healthy again after experiment %s (a run that is asked for with the annotation %s does not wait for that)"
                          .formatted(hold.workloads(), hold.experiment(), Names.RUN_ANNOTATION),
                      null));
    }
  },

  /**
   * Two faults on one workload would share its limits, and neither verdict would say which did the
   * harm.
   */
  SHARED_WORKLOAD {
    @Override
    public Optional<Delay> delay(Request request) {
      String namespace = request.seen.namespace().name();
      List<String> names = request.target.names();
      boolean exclusive = WorkloadClaim.isExclusive(request.seen.experiment());
      List<WorkloadClaim> sharing =
          request.seen.others().stream()
              .filter(other -> other.overlaps(namespace, names, exclusive))
              .toList();
      Optional<WorkloadClaim> running =
          sharing.stream().filter(other -> other.run() != null).findFirst();
      Optional<Run> run = running.map(WorkloadClaim::run);
      // Only the first in the queue names the run, so that a move changes nobody else's message.
      if (sharing.stream().anyMatch(request::isBehind)) {
        return Optional.of(
            new Delay(
                "WaitingForTurn",
                "the experiments that are ahead in the queue for " + Wording.firstFew(names),
                run.map(Run::id).orElse(null)));
      }
      return run.map(
          it ->
              new Delay(
                  "WaitingForTurn",
                  "experiment %s to finish with %s"
                      .formatted(
                          running.orElseThrow().experiment(), Wording.firstFew(it.workloads())),
                  it.id()));
    }
  },

  STEADY_TARGET {
    @Override
    public Optional<Delay> delay(Request request) {
      TargetPods target = request.target;
      for (ControllerState workload : target.workloads()) {
        if (workload.rollingOut()) {
          return Optional.of(
              new Delay(
                  "WaitingForRollout",
                  "the rollout of %s to finish".formatted(workload.ref()),
                  null));
        }
      }
      Map<String, Node> nodes = request.seen.view().nodes();
      for (PodState pod :
          target
              .allMembers()
              .filter(PodState::alive)
              .sorted(Comparator.comparing(PodState::name))
              .toList()) {
        Node node = nodes.get(pod.node());
        // A drain leaves a DaemonSet's pods where they are, so there is nothing to wait for.
        if (node != null && node.cordoned() && !pod.ownedBy("DaemonSet")) {
          return Optional.of(
              new Delay(
                  "WaitingForDrain",
                  "node %s, which is cordoned and runs %s, to be drained or uncordoned"
                      .formatted(pod.node(), pod.name()),
                  null));
        }
        if (!pod.ready() && !request.seen.reached(pod.createdAt().plus(STARTING))) {
          return Optional.of(
              new Delay(
                  "WaitingForPods",
                  "new pods of %s to become ready".formatted(Wording.firstFew(target.names())),
                  null));
        }
      }
      return Optional.empty();
    }
  },

  BUDGET {
    @Override
    public Optional<Delay> delay(Request request) {
      Ceilings ceilings = request.seen.ceilings();
      List<Run> running =
          request.seen.others().stream().map(WorkloadClaim::run).filter(Objects::nonNull).toList();
      int victims = running.stream().mapToInt(FaultCatalogue::victimsAtOnce).sum();
      boolean full =
          running.size() >= ceilings.maxConcurrentRuns()
              || victims + request.victims > ceilings.maxPods();
      boolean queue =
          request.seen.others().stream()
              .anyMatch(
                  other ->
                      request.isBehind(other)
                          && requireNonNull(other.place()).reason().equals(WAITING_FOR_BUDGET));
      if (!full && !queue) {
        return Optional.empty();
      }
      return Optional.of(
          new Delay(
              WAITING_FOR_BUDGET,
              "room under the admin's ceilings of %s and %s at a time"
                  .formatted(
                      Wording.count(ceilings.maxConcurrentRuns(), "run"),
                      Wording.count(ceilings.maxPods(), "victim")),
              running.stream()
                  .max(Comparator.comparing(Run::startedAt))
                  .map(Run::id)
                  .orElse(null)));
    }
  };

  public static final String OUTSIDE_WINDOW = "OutsideWindow";
  private static final String WAITING_FOR_BUDGET = "WaitingForBudget";

  /** An unready pod younger than this is starting. An older one is down. */
  private static final Duration STARTING = Duration.ofSeconds(30);

  /** A run that asks to start, with its place in the queue. */
  public record Request(Observation seen, TargetPods target, int victims, Instant since) {
    boolean isBehind(WorkloadClaim other) {
      return other.queuedBefore(since, seen.metadata().getNamespace(), seen.metadata().getName());
    }
  }

  /** {@code what} continues "Waiting for", and {@code behind} is the id of the run in the way. */
  public record Delay(String reason, String what, @Nullable String behind) {
    /** A run that waits for a window or a recovery must not keep one waiting that need not. */
    public boolean queues() {
      return !reason.equals(OUTSIDE_WINDOW) && !reason.equals(RecoveryHold.WAITING_FOR_RECOVERY);
    }
  }

  public abstract Optional<Delay> delay(Request request);

  /** A time that cannot be read allows no start. */
  public static boolean missedItsStart(ObjectMeta experiment, Instant now) {
    String startBy = experiment.getAnnotations().get(Names.START_BY_ANNOTATION);
    try {
      return startBy != null && now.isAfter(Instant.parse(startBy));
    } catch (DateTimeParseException e) {
      return true;
    }
  }
}
