package dev.shakedown.app.fault.lease;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.FaultDriver;
import dev.shakedown.core.fault.FaultReport;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.fault.network.Isolation;
import dev.shakedown.core.fault.network.PolicyFault;
import dev.shakedown.core.kube.PodState;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Isolates the victims for as long as the run's heartbeat renews the lease. */
final class PolicyDriver implements FaultDriver {
  private final RunContext context;
  private final PolicyFault fault;
  private final List<PodState> victims;
  private final PolicyObjects objects;
  private final PolicyProof witnesses;
  private volatile @Nullable NetworkPolicySpec applied;
  private volatile @Nullable Ending trouble;

  /** Connections work again after a withdrawal, so the proof is kept as it was just before. */
  private volatile @Nullable Proof lastProof;

  PolicyDriver(
      RunContext context,
      PolicyFault fault,
      List<PodState> victims,
      PolicyObjects objects,
      PolicyProof witnesses) {
    this.context = context;
    this.fault = fault;
    this.victims = victims;
    this.objects = objects;
    this.witnesses = witnesses;
  }

  @Override
  public void prepare() {
    plan().ifPresent(spec -> objects.prepare(spec, victims));
    witnesses.prepare();
  }

  @Override
  public void inject() {
    plan()
        .ifPresent(
            spec -> {
              applied = spec;
              objects.create(spec, victims);
              witnesses.watch();
            });
  }

  @Override
  public void renew() {
    NetworkPolicySpec spec = applied;
    if (spec != null && !plan().equals(Optional.of(spec))) {
      endEarly("The namespace's own policies changed during the fault");
      return;
    }
    if (spec == null) {
      objects.lease().renew();
      witnesses.advance().ifPresent(refusal -> trouble = refusal);
    } else if (objects.keepUp(spec, victims)) {
      witnesses.watch();
    } else {
      endEarly("The fault's NetworkPolicy, or a victim's label for it, was changed or removed");
    }
  }

  private void endEarly(String why) {
    trouble = Ending.inconclusive("FaultEndedEarly", why + "; run again.");
    context.wake().run();
  }

  private Optional<NetworkPolicySpec> plan() {
    switch (fault.plan(victims, context.view().get(), context.run().faultId())) {
      case Isolation.Planned(NetworkPolicySpec spec) -> {
        return Optional.of(spec);
      }
      case Isolation.Impossible(Ending refusal) -> {
        if (applied == null) {
          trouble = refusal;
        }
        return Optional.empty();
      }
    }
  }

  @Override
  public void withdraw() {
    if (applied != null && lastProof == null) {
      lastProof = witnesses.proof();
    }
    witnesses.stop();
    objects.withdraw();
  }

  @Override
  public FaultReport report() {
    boolean injected = applied != null;
    return new FaultReport(
        objects.lease().isCounting() && witnesses.ready(),
        injected && lastProof == null ? witnesses.proof() : lastProof,
        objects.report().clean(),
        objects.lease().trouble(injected).orElse(trouble));
  }

  @Override
  public void close() {
    witnesses.close();
  }
}
