package dev.shakedown.core.fault.calls;

import dev.shakedown.api.experiment.Direction;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.Traffic;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.InjectedFault;
import dev.shakedown.core.fault.RequestImpact;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A packet fault under which the victim's calls are timed, and which ends once that is done. */
public record MeasuredFault(InjectedFault fault) implements InjectedFault {
  /** The losses of one probe that show that it fails. */
  private static final int TELLING_LOSS = 3;

  /** Seeing a caller give up takes longer than seeing its requests fail. */
  private static final int MOST_LOST_WAITING = 14;

  private static final int MOST_LOST = 10;

  public static InjectedFault wrap(InjectedFault fault, @Nullable Boolean measure) {
    if (!Boolean.TRUE.equals(measure)) {
      return fault;
    }
    if (fault.traffic().peers().isEmpty() || !fault.direction().coversEgress()) {
      throw new IllegalArgumentException(
          "fault.%s.measure times the calls that the victim makes, so it needs traffic.peers, and a direction other than Ingress."
              .formatted(fault.name()));
    }
    return new MeasuredFault(fault);
  }

  @Override
  public FaultType type() {
    return fault.type();
  }

  @Override
  public Effect effect() {
    return new Effect.Measured(fault.effect());
  }

  @Override
  public Traffic traffic() {
    return fault.traffic();
  }

  @Override
  public Direction direction() {
    return fault.direction();
  }

  @Override
  public RequestImpact impactOn(int podPort, @Nullable String httpMethod, String path) {
    return fault.impactOn(podPort, httpMethod, path);
  }

  @Override
  public Optional<Ending> objection(
      ExperimentSpec spec, List<PodState> victims, NamespaceContents view) {
    return victims.size() == 1
        ? fault.objection(spec, victims, view)
        : Optional.of(
            Ending.refused(
                "TooManyVictims",
                "fault.%s.measure times one pod's calls, but the target gives %d victims; leave out target.pods and target.domain."
                    .formatted(name(), victims.size())));
  }

  @Override
  public List<String> warnings(
      ExperimentSpec spec, List<PodState> victims, NamespaceContents view) {
    return fault.warnings(spec, victims, view);
  }

  @Override
  public Proof proof(Map<String, InjectorCounts> evidence) {
    return fault
        .proof(evidence)
        .withTiming(
            evidence.values().stream()
                .map(counts -> counts.calls().timing())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null));
  }

  @Override
  public boolean endsEarly() {
    return true;
  }

  @Override
  public boolean answered(Proof proof, List<Figures> probes, long replicas) {
    LongSummaryStatistics lost =
        probes.stream().mapToLong(it -> it.failed() + it.rejected()).summaryStatistics();
    boolean timesWaits =
        fault.effect() instanceof Effect.DelayReplies(Effect.Delay delay)
            && delay.delayMicros() >= TimeUnit.MICROSECONDS.convert(CallWatch.LONGEST_WAIT);
    if (timesWaits
        ? lost.getSum() >= MOST_LOST_WAITING
        : lost.getMax() > TELLING_LOSS || lost.getSum() >= MOST_LOST) {
      return true;
    }
    if (proof.timing() == null || !proof.timing().complete()) {
      return false;
    }
    // Other traffic can complete the timing before a probe has met the victim at all.
    long enough =
        replicas <= 1
            ? TELLING_LOSS
            : (long) Math.ceil(Math.log(0.01) / Math.log(1 - 1.0 / replicas));
    // A loss or two may be chance, unless the victim itself was seen to fail.
    boolean doubtful = lost.getSum() > 0 && proof.timing().requestsFailed() < TELLING_LOSS;
    long needed = doubtful ? 2 * enough : enough;
    return lost.getMax() >= TELLING_LOSS || probes.stream().allMatch(it -> it.requests() >= needed);
  }
}
