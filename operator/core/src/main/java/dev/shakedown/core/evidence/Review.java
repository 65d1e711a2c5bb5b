package dev.shakedown.core.evidence;

import static dev.shakedown.api.audit.Verify.Fault.bandwidth;
import static dev.shakedown.api.audit.Verify.Fault.connectionExhaustion;
import static dev.shakedown.api.audit.Verify.Fault.connectionReset;
import static dev.shakedown.api.audit.Verify.Fault.cpuThrottle;
import static dev.shakedown.api.audit.Verify.Fault.dnsFailure;
import static dev.shakedown.api.audit.Verify.Fault.freeze;
import static dev.shakedown.api.audit.Verify.Fault.latency;
import static dev.shakedown.api.audit.Verify.Fault.mtuBlackHole;
import static dev.shakedown.api.audit.Verify.Fault.networkPolicy;
import static dev.shakedown.api.audit.Verify.Fault.observe;
import static dev.shakedown.api.audit.Verify.Fault.packetLoss;
import static dev.shakedown.api.audit.Verify.Fault.partition;
import static dev.shakedown.api.audit.Verify.Fault.requests;

import dev.shakedown.api.audit.LedgerEntry.Area;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.CallTiming;
import dev.shakedown.api.experiment.Direction;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.RequestsSpec;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Traffic;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.run.state.Reasons;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run that bears on an area of the ledger. It need not have passed: a failure is a finding about
 * the area too.
 *
 * @param fault as a spec spells it
 */
public record Review(Area area, Ref workload, String fault, String experiment, boolean passed) {

  /**
   * These leave a pod running and in its Service while it fails. A pod that is killed is just gone.
   */
  private static final Set<Verify.Fault> PARTIAL =
      Set.of(
          freeze,
          cpuThrottle,
          partition,
          latency,
          packetLoss,
          connectionReset,
          dnsFailure,
          networkPolicy,
          requests,
          bandwidth,
          mtuBlackHole);

  /** These take a dependency away. */
  private static final Set<Verify.Fault> CUTS =
      Set.of(partition, connectionReset, dnsFailure, networkPolicy);

  /** One for each area that a finished run bears on. */
  public static List<Review> of(Ref workload, String experiment, ExperimentSpec spec, Run run) {
    Verify.Fault fault = faultOf(run).orElse(observe);
    boolean judged =
        run.verdict() == Verdict.Passed
            || run.verdict() == Verdict.Failed
            || Reasons.PROBE_ABORT.equals(run.reason())
            || Trial.of(experiment, run).isPresent();
    if (fault == observe || !judged || run.proof() == null || !run.proof().proven()) {
      return List.of();
    }
    var seen = new Seen(spec, run, fault, Trial.of(experiment, run).isPresent());
    return Stream.of(Area.values())
        .filter(seen::bearsOn)
        .map(
            area ->
                new Review(
                    area, workload, run.fault(), experiment, run.verdict() == Verdict.Passed))
        .toList();
  }

  /** Nothing for a fault of a later release. */
  public static Optional<Verify.Fault> faultOf(Run run) {
    return Stream.of(Verify.Fault.values()).filter(it -> it.name().equals(run.fault())).findFirst();
  }

  private record Seen(ExperimentSpec spec, Run run, Verify.Fault fault, boolean aboutTarget) {

    boolean bearsOn(Area area) {
      return switch (area) {
        case Architecture, Redundancy, Lifecycle -> false;
        case TimeBudgets -> felt() && (fault == latency || delaysRequests());
        case Retries -> countedAttempts() || watched(probe -> probe.guards() == Probe.Guard.Load);
        case Idempotency ->
            repeatsRequests() && watched(probe -> probe.guards() == Probe.Guard.Integrity);
        case PartialFailure -> felt() && PARTIAL.contains(fault);
        case DependencyIsolation -> onOneDependency() && watched(probe -> probe.traffic() != null);
        case Overload ->
            (felt() && (fault == connectionExhaustion || fault == cpuThrottle))
                || watched(Seen::raisesItsLoad);
        case Degradation -> felt() && CUTS.contains(fault);
        case Recovery ->
            aboutTarget
                && (run.recoveryTime() != null
                    || run.verdict() != Verdict.Aborted
                    || run.outcome() == Outcome.NoRecovery);
        case Observability ->
            watched(
                probe ->
                    probe.prometheus() != null
                        && (probe.guards() == null || probe.guards() == Probe.Guard.Availability));
        case Verification -> aboutTarget || watched(probe -> probe.traffic() == null);
        case Domain ->
            watched(probe -> probe.job() != null || probe.guards() == Probe.Guard.Integrity);
      };
    }

    private static boolean raisesItsLoad(Probe probe) {
      List<Integer> rates = probe.traffic() == null ? List.of() : probe.traffic().steps();
      return rates.stream().anyMatch(rate -> rate >= 2 * rates.getFirst());
    }

    private boolean felt() {
      return run.probes().stream().anyMatch(probe -> Boolean.TRUE.equals(probe.metFault()));
    }

    /** Whether such a probe measured anything once the fault had begun. */
    private boolean watched(Predicate<Probe> kind) {
      Set<String> measured =
          run.probes().stream()
              .filter(
                  probe ->
                      Stream.of(probe.during(), probe.after())
                          .anyMatch(figures -> figures != null && figures.requests() > 0))
              .map(ProbeResult::name)
              .collect(Collectors.toSet());
      return spec.probes().stream().filter(kind).map(Probe::name).anyMatch(measured::contains);
    }

    private boolean countedAttempts() {
      CallTiming timing = run.proof() == null ? null : run.proof().timing();
      return timing != null && timing.attempts() != null;
    }

    private boolean delaysRequests() {
      RequestsSpec altered = spec.fault().requests();
      return altered != null && altered.delay() != null;
    }

    /** A lost response has the client send its request again. */
    private boolean repeatsRequests() {
      RequestsSpec altered = spec.fault().requests();
      return altered != null && altered.duplicate() + altered.dropResponse() > 0;
    }

    private boolean onOneDependency() {
      FaultSpec given = spec.fault();
      if (given.requests() != null) {
        return given.requests().peer() != null;
      }
      return Stream.<@Nullable Traffic>of(
              given.partition() == null ? null : given.partition().traffic(),
              given.connectionReset() == null ? null : given.connectionReset().traffic(),
              given.latency() == null ? null : given.latency().traffic(),
              given.bandwidth() == null ? null : given.bandwidth().traffic(),
              given.mtuBlackHole() == null ? null : given.mtuBlackHole().traffic(),
              given.packetLoss() == null ? null : given.packetLoss().traffic())
          .anyMatch(
              traffic ->
                  traffic != null
                      && traffic.direction() != Direction.Ingress
                      && !(traffic.peers().isEmpty() && traffic.ports().isEmpty()));
    }
  }
}
