package dev.shakedown.core.probe.traffic;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.fault.RequestImpact;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.probe.Sample;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Names why requests were lost, from when and how they were lost and what the workload already has.
 * Where the evidence points to no cause, it gives none.
 */
record LossCause(TrafficPlan plan, ProbeReading reading, Run run) {
  /** Losses within this time of a pod's exit are those of a proxy that had not caught up. */
  private static final Duration PROXY_LAG = Duration.ofSeconds(3);

  /** An error that takes this much longer than a success has waited for something. */
  private static final Duration WAITED = Duration.ofMillis(20);

  /** So many requests in a row do not all go to a minority of the pods. */
  private static final int TELLING_OUTAGE = 20;

  Optional<String> advice() {
    if (!run.also().isEmpty()) {
      return Optional.empty(); // Any of the faults, or only all of them, may be the cause.
    }
    if (nobodyTookOver()) {
      return Optional.of(
          "the pods that were left served nothing either, so if they wait for a leader, shorten"
              + " their election timeout or lease");
    }
    Figures lost =
        StopBurst.caught(reading) && reading.duringLatest().failed() == 0
            ? reading.burst().stopping()
            : reading.duringLatest();
    // Background errors must not speak for the fault.
    return lost.failures().keySet().stream()
        .filter(_ -> new TrafficExpectation(plan, reading).lostToFault())
        .max(
            Comparator.comparing(
                cause ->
                    (double) Losses.of(lost, cause) / (double) lost.requests()
                        - (double) Losses.of(reading.before(), cause)
                            / Math.max(1, reading.before().requests())))
        .flatMap(
            cause ->
                plan.site().fault().removesVictims()
                    ? ofRemoval(cause, lost)
                    : ofDegradation(cause));
  }

  /** A majority was left, and failed too many requests in a row for all to have met a victim. */
  private boolean nobodyTookOver() {
    String allowed = plan.probe().expectation().maxOutage();
    Duration outage = reading.window().longestOutage();
    Fault fault = plan.site().fault();
    TargetPods target = plan.site().target();
    boolean victimsAreOut =
        fault.removesVictims()
            || fault.restartsVictims()
            || (plan.impact().direct() && plan.impact().blocks());
    return allowed != null
        && outage.compareTo(Durations.parse(allowed)) > 0
        && outage.toSeconds() * plan.traffic().steadyRate() >= TELLING_OUTAGE
        && victimsAreOut
        && plan.endpoint().reachesVictims()
        && plan.endpoint().steering() == null
        && 2 * (target.serving() - plan.site().victims().size()) > target.desired();
  }

  private Optional<String> ofRemoval(String cause, Figures lost) {
    TargetPods target = plan.site().target();
    List<PodState> victims = plan.site().victims();
    int left = target.serving() - victims.size();
    String workloads = Wording.firstFew(target.names());
    if (left == 0) {
      return Optional.of(
          "%s had no other pod to serve until a new one was ready, so add a replica or take fewer at once"
              .formatted(workloads));
    }
    if (victims.getFirst().ownedBy("StatefulSet")
        && target.desired() >= 3
        && left * 2 <= target.desired()) {
      return Optional.of(
          "%s was left with %d of %d members, which is no majority if it needs a quorum"
              .formatted(workloads, left, target.desired()));
    }

    Duration preStop = victims.getFirst().preStop();
    boolean caught = StopBurst.caught(reading);
    boolean unanswered =
        Sample.Failure.UNANSWERED.contains(cause) || !plan.endpoint().reachesVictims();
    if (preStop == null) {
      return caught || (unanswered && lostOnlyAround(Duration.ZERO, lost))
          ? Optional.of(
              "the pod stopped serving before traffic had left it and has no preStop hook, so add a"
                  + " preStop sleep")
          : Optional.empty();
    }
    return preStop.isPositive() && unanswered && lostOnlyAround(preStop, lost)
        ? Optional.of(
            "the losses came just as the pod's preStop sleep of %s ended, so lengthen it, or finish open requests on SIGTERM"
                .formatted(Durations.format(preStop)))
        : Optional.empty();
  }

  private boolean lostOnlyAround(Duration afterInjection, Figures lost) {
    Instant exit = requireNonNull(run.injectedAt()).plus(afterInjection);
    return requireNonNull(lost.firstFailure()).isAfter(exit.minusMillis(500))
        && requireNonNull(lost.lastFailure()).isBefore(exit.plus(PROXY_LAG));
  }

  /** No preStop hook runs in a crash, and the Service learns of it only afterwards. */
  private Optional<String> ofCrash(String cause) {
    TargetPods target = plan.site().target();
    if (target.serving() == plan.site().victims().size()) {
      return Optional.of(
          "%s had no other pod to serve until the container was back, so add a replica or kill fewer at once"
              .formatted(Wording.firstFew(target.names())));
    }
    return plan.endpoint().reachesVictims() && Sample.Failure.UNANSWERED.contains(cause)
        ? Optional.of(
            "Service %s learns of a crash only afterwards, so its callers need to retry on another pod; probe such a caller, or allow the loss with expect.successPercent"
                .formatted(plan.endpoint().service()))
        : Optional.empty();
  }

  private Optional<String> ofDegradation(String cause) {
    RequestImpact impact = plan.impact();
    boolean timedOut =
        cause.equals(Sample.Failure.TIMEOUT) || cause.equals(Sample.Failure.NO_CONNECTION);
    String timeout = Durations.format(plan.traffic().requestLimit());
    Duration lossTime = reading.window().lossTime();
    boolean waited =
        lossTime.compareTo(
                Durations.parse(reading.before().p50(), "0s").multipliedBy(2).plus(WAITED))
            > 0;
    if (impact.delay().isPositive()) {
      String delay = Durations.format(impact.delay());
      if (timedOut && impact.direct()) {
        return Optional.of(
            "the delay of at least %s also holds up the probe's own connection and reply, past its timeout of %s; give it your callers' timeout, or narrow the fault with traffic.peers"
                .formatted(delay, timeout));
      }
      if (timedOut) {
        return Optional.of(
            "with a delay of at least %s on each round trip, no answer came within the probe's timeout of %s, so give the delayed call a shorter timeout and a fallback, or fewer round trips"
                .formatted(delay, timeout));
      }
      return waited
          ? Optional.of(
              "the errors came after about %s, so a timeout on the way gives up on a delay of %s; raise that timeout, or add a fallback"
                  .formatted(Durations.format(lossTime), delay))
          : Optional.empty();
    }
    if (plan.site().fault().restartsVictims()) {
      return ofCrash(cause);
    }
    if (!impact.blocks()) {
      return Optional.empty();
    }
    if (impact.direct()) {
      if (plan.site().target().serving() == plan.site().victims().size()) {
        return Optional.of(
            "%s had no other pod to serve, so add a replica or cut fewer off"
                .formatted(Wording.firstFew(plan.site().target().names())));
      }
      return plan.endpoint().reachesVictims()
          ? Optional.of(
              "Service %s kept sending to a pod that was cut off, so its callers need to retry on another"
                  .formatted(plan.endpoint().service()))
          : Optional.empty();
    }
    return Optional.of(
        timedOut
            ? "the request waited for the traffic that was cut for longer than the probe's timeout of %s, so give that call a shorter timeout"
                .formatted(timeout)
            : "the request needs the traffic that was cut and failed after about %s without it, so add a fallback or a retry elsewhere"
                .formatted(Durations.format(lossTime)));
  }
}
