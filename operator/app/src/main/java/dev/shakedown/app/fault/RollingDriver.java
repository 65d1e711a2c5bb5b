package dev.shakedown.app.fault;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Selector;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.PodKillSpec;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.fault.FaultDriver;
import dev.shakedown.core.fault.FaultReport;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.fault.pod.PodKill;
import dev.shakedown.core.fault.pod.RollingRestart;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.run.limit.Roll;
import dev.shakedown.core.run.limit.RunLimits;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evicts the first victim at the injection, and each later one at a renewal. Those come only after
 * the API server has accepted the status of a run that nothing has stopped, and there is no thread
 * of its own. So a run that is aborted, or has lost its operator, evicts no further pod.
 */
final class RollingDriver implements FaultDriver {
  private final Evictor evictor;
  private final RunContext context;
  private final List<PodState> victims;
  private final InstantSource clock;
  private @Nullable Roll roll;
  private @Nullable Step last;

  /** The latest request, which may not have been accepted. */
  private @Nullable FaultDriver request;

  private @Nullable Ending trouble;
  private Instant lastSeenAt = Instant.EPOCH;
  private int evicted;
  private boolean withdrawn;

  private record Step(PodState pod, Instant at, FaultDriver kill) {}

  RollingDriver(Evictor evictor, RunContext context, List<PodState> victims, InstantSource clock) {
    this.evictor = evictor;
    this.context = context;
    this.victims = victims;
    this.clock = clock;
  }

  @Override
  public void inject() {
    ExperimentSpec spec = context.experiment().getSpec();
    Run.Headroom room = requireNonNull(context.run().limits());
    roll =
        new Roll(
            TargetPods.resolve(spec.target(), context.view().get()),
            requireNonNullElse(spec.target().selector(), Selector.EVERYTHING),
            victims,
            new RunLimits(
                (int) room.maxPods(),
                (int) room.maxPercent(),
                (int) room.minReady(),
                0,
                Selector.EVERYTHING),
            spec.recoveryLimit());
    trouble = evict(victims.getFirst());
  }

  @Override
  public void renew() {
    if (roll == null || last == null || withdrawn || trouble != null) {
      return;
    }
    NamespaceContents view = context.view().get();
    Instant now = clock.instant();
    lastSeenAt = view.pods().containsKey(last.pod.uid()) ? now : lastSeenAt;
    Duration sinceGone = Duration.between(lastSeenAt, now);
    Roll.Move move = roll.next(view, last.pod, Duration.between(last.at, now), sinceGone);
    if (move instanceof Roll.Move.Evict(PodState pod)) {
      Ending failure = evict(pod);
      if (failure != null) {
        // A refusal is known to have changed nothing, so it can be tried again.
        move =
            failure.verdict() == Verdict.Refused
                ? roll.heldUp(failure, sinceGone)
                : new Roll.Move.Stop(failure);
      }
    }
    if (move instanceof Roll.Move.Stop(Ending ending)) {
      trouble = ending;
      context.wake().run();
    }
  }

  @Override
  public void withdraw() {
    withdrawn = true;
  }

  @Override
  public FaultReport report() {
    boolean clean = request == null || request.report().clean();
    if (roll == null || last == null) {
      return new FaultReport(true, null, clean, trouble);
    }
    return new FaultReport(
        true,
        RollingRestart.proof(victims, context.view().get(), evicted),
        clean,
        trouble != null ? trouble : last.kill.report().trouble(),
        last.at);
  }

  /** Returns why the eviction was not accepted, if it was not. */
  private @Nullable Ending evict(PodState pod) {
    Run one = context.run().withVictims(List.of(new Run.Victim(pod.name(), pod.uid(), pod.node())));
    var kill =
        new PodKillDriver(
            evictor,
            new RunContext(context.experiment(), one, context.view(), context.wake()),
            new PodKill(PodKillSpec.DEFAULTS));
    Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
    request = kill;
    kill.inject();
    Ending failure = kill.report().trouble();
    if (failure == null) {
      last = new Step(pod, now, kill);
      lastSeenAt = now;
      evicted++;
    }
    return failure;
  }
}
