package dev.shakedown.core.probe.traffic;

import dev.shakedown.api.Durations;
import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Expect;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.TrafficProbe;
import dev.shakedown.core.fault.RequestImpact;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.text.Wording;
import java.util.Optional;

/** Says whether a probe's requests met the fault, and whether they could have missed its harm. */
record FaultCoverage(TrafficPlan plan, ProbeReading reading) {
  private static final String MESH = "MeshHidesPods";
  private static final String TOO_FEW = "TooFewRequests";

  boolean metFault() {
    return onItsPath() || feltIt();
  }

  /** Why nothing going wrong proves nothing, if that is so. */
  Optional<Ending> gap() {
    Endpoint endpoint = plan.endpoint();
    int needed = endpoint.connectionsNeeded();
    if (endpoint.steering() != null) {
      return gap(
          "TrafficSteered",
          "may never have met a victim, because Service %s sets %s; probe a Service that spreads its connections"
              .formatted(endpoint.service(), endpoint.steering()));
    }
    if (reading.connectionsDuring() < needed) {
      return gap(
          TOO_FEW,
          "used %s during the fault, and needs %d to be sure of meeting a victim; raise its rate or the duration"
              .formatted(Wording.count(reading.connectionsDuring(), "connection"), needed));
    }
    TrafficProbe traffic = plan.traffic();
    int rate = traffic.steps().isEmpty() ? traffic.steadyRate() : traffic.steps().getFirst();
    if (!plan.site().fault().leased()
        && endpoint.reachesVictims()
        && plan.reconnects()
        && rate < needed) {
      return gap(
          TOO_FEW,
          "sends %d requests a second, too few to have one open on a stopping pod; raise its rate to %d"
              .formatted(rate, needed));
    }
    return StopBurst.tooThin(plan, reading)
        .flatMap(why -> gap(TOO_FEW, why))
        .or(this::outwaited)
        .or(this::hiddenByMesh);
  }

  /** A mesh proxy answers 503 for an application that has exited, or retries on another pod. */
  private Optional<Ending> hiddenByMesh() {
    Endpoint endpoint = plan.endpoint();
    if (!endpoint.meshed()
        || !endpoint.reachesVictims()
        || !plan.site().fault().removesVictims()
        || plan.judgedOnRecovery()
        || plan.seesOnlyProxy()) {
      return Optional.empty();
    }
    long refused = reading.duringLatest().rejected();
    if (refused > 0) {
      return gap(
          MESH,
          "was turned away %s, and cannot tell a draining pod's answer from a mesh proxy's own; %s"
              .formatted(
                  Wording.count(refused, "time"),
                  plan.derived()
                      ? "name a real request in the annotation %s of Service %s"
                          .formatted(Names.PROBE_PATH_ANNOTATION, endpoint.service())
                      : "leave out expect.rejectWithin"));
    }
    return plan.site().victims().stream().allMatch(victim -> victim.preStop() != null)
        ? Optional.empty()
        : gap(
            MESH,
            "lost nothing, but a mesh retries what a stopping pod drops, and only for some"
                + " requests; give the application's container a preStop sleep, so that it outlasts"
                + " its traffic");
  }

  /** A request that hung until the fault ended would have been lost in a longer one. */
  private Optional<Ending> outwaited() {
    Expect expect = plan.probe().expectation();
    Figures own = reading.window().own();
    long hung = reading.window().outwaited();
    boolean allowed =
        plan.judgedOnRecovery()
            || expect.p99() != null
            || expect.maxOutage() != null
            || (expect.successPercent() != null
                && !Losses.exceed(own.failed() + hung, own.requests(), expect.successPercent()));
    if (hung == 0
        || allowed
        || plan.site().fault().removesVictims()
        || plan.site().fault().restartsVictims()) {
      return Optional.empty();
    }
    return gap(
        "FaultOutwaited",
        "had %s hang until the fault was over, because its timeout of %s outlasts what was left of the fault's %s; lengthen duration, shorten the timeout, or set expect.p99 or expect.maxOutage"
            .formatted(
                Wording.count(hung, "request"),
                Durations.format(plan.traffic().requestLimit()),
                Durations.format(plan.site().faultLength())));
  }

  /**
   * Whether the fault acts on the very connections that the Service gave to a victim. A fault that
   * blocks them must also be felt: if nothing was lost, they went around it. So may a connection
   * that was open before.
   */
  private boolean onItsPath() {
    Endpoint endpoint = plan.endpoint();
    RequestImpact impact = plan.impact();
    return endpoint.reachesVictims()
        && endpoint.steering() == null
        && reading.connectionsDuring() >= endpoint.connectionsNeeded()
        && (plan.site().fault().removesVictims()
            || (impact.direct()
                && !impact.blocks()
                && (plan.reconnects() || impact.delay().isPositive())));
  }

  private boolean feltIt() {
    // A health check also slows down when its server is merely clogged with requests that hang.
    boolean slownessTells =
        plan.origin() != TrafficPlan.Origin.READINESS_PATH || !plan.impact().delay().isZero();
    boolean slowed =
        slownessTells && reading.window().slowedShare() >= plan.endpoint().victimShare() / 2;
    return slowed
        || reading.window().outwaited() > 0
        || reading.duringLatest().rejected() > 0
        || new TrafficExpectation(plan, reading).lostToFault();
  }

  private Optional<Ending> gap(String reason, String why) {
    return Optional.of(Ending.inconclusive(reason, "Probe %s %s.".formatted(plan.name(), why)));
  }
}
