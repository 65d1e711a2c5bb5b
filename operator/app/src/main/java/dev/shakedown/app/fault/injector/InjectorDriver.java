package dev.shakedown.app.fault.injector;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.FaultDriver;
import dev.shakedown.core.fault.FaultReport;
import dev.shakedown.core.fault.InjectedFault;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Passes the run's heartbeat on to its injectors, and their evidence back. */
final class InjectorDriver implements FaultDriver {
  private final InjectedFault fault;
  private final List<PodState> victims;
  private final Injectors injectors;
  private final PeerTracker peers;
  private final CallNamer calls;
  private final Supplier<NamespaceContents> view;
  private volatile boolean turnedUnready;
  private volatile boolean injected;
  private volatile boolean withdrawn;

  InjectorDriver(
      InjectedFault fault,
      List<PodState> victims,
      Injectors injectors,
      PeerTracker peers,
      CallNamer calls,
      Supplier<NamespaceContents> view) {
    this.calls = calls;
    this.view = view;
    this.fault = fault;
    this.victims = victims;
    this.injectors = injectors;
    this.peers = peers;
  }

  @Override
  public void prepare() {
    if (switchedOff().isEmpty()) {
      peers.start();
      injectors.start(fault.effect(), victims, !fault.traffic().includeKubeletProbes());
    }
  }

  @Override
  public void inject() {
    injected = true;
    renew();
  }

  @Override
  public void renew() {
    if (injected) {
      injectors.apply(peers.filter());
    }
  }

  @Override
  public void withdraw() {
    withdrawn = true;
    injectors.withdraw();
    peers.close();
  }

  @Override
  public FaultReport report() {
    return new FaultReport(
        injectors.ready() && peers.known(),
        injected ? proof() : null,
        withdrawn && injectors.clean() && calls.caughtUp(),
        switchedOff().or(this::trouble).orElse(null),
        null,
        calls.calls());
  }

  private Proof proof() {
    Proof proof = fault.proof(injectors.evidence());
    if (proof.timing() == null) {
      return proof;
    }
    Map<String, PodState> pods = view.get().pods();
    if (victims.stream()
        .map(victim -> pods.get(victim.uid()))
        .anyMatch(pod -> pod != null && pod.alive() && !pod.ready())) {
      turnedUnready = true;
    }
    return proof.withTiming(proof.timing().withTurnedUnready(turnedUnready));
  }

  private Optional<Ending> switchedOff() {
    if (!injectors.enabled()) {
      return Optional.of(
          Ending.refused(
              "InjectorOff",
              "%s needs the injector, which the admin has switched off (Helm value injector.enabled); podKill, nodeDrain and networkPolicy work without it."
                  .formatted(fault.name())));
    }
    if (fault.type().signalsProcesses() && !injectors.processFaultsEnabled()) {
      return Optional.of(
          Ending.refused(
              "ProcessFaultsOff",
              "%s needs an injector that sees the node's processes, which is off until the admin sets the Helm value injector.processFaults; podKill and partition work without it."
                  .formatted(fault.name())));
    }
    return Optional.empty();
  }

  private Optional<Ending> trouble() {
    if (injected) {
      return injectors
          .failure()
          .map(
              what ->
                  Ending.inconclusive(
                      "FaultEndedEarly", what + ", so the fault ended early; run again."));
    }
    return peers
        .problem()
        .map(what -> Ending.refused("PeerNotFound", what + "."))
        .or(() -> injectors.failure().map(what -> Ending.refused("InjectorFailed", what + ".")));
  }

  @Override
  public void close() {
    peers.close();
    calls.close();
    injectors.close();
  }
}
