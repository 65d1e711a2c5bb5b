package dev.shakedown.app.fault.injector;

import dev.shakedown.api.experiment.Run;
import dev.shakedown.app.fault.FaultKind;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.fault.FaultDriver;
import dev.shakedown.core.fault.FaultHandle;
import dev.shakedown.core.fault.FaultReport;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.InjectedFault;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.fault.process.ContainerKill;
import dev.shakedown.core.fault.process.KillProgress;
import dev.shakedown.core.kube.PodState;
import io.fabric8.kubernetes.client.KubernetesClient;
import jakarta.inject.Singleton;
import java.util.List;

/** The faults that need an injector. */
@Singleton
final class InjectedFaults implements FaultKind {
  private final KubernetesClient client;
  private final Injectors.Factory injectors;
  private final InjectorJobs jobs;

  InjectedFaults(KubernetesClient client, Injectors.Factory injectors, InjectorJobs jobs) {
    this.client = client;
    this.injectors = injectors;
    this.jobs = jobs;
  }

  @Override
  public boolean carriesOut(FaultType type) {
    return type.needsInjector();
  }

  @Override
  public FaultDriver create(RunContext context, Fault fault, List<PodState> victims) {
    var injected = (InjectedFault) fault;
    Injectors own = injectors.of(context);
    var calls =
        new CallNamer(
            client,
            context,
            () ->
                own.evidence().values().stream()
                    .flatMap(seen -> seen.calls().dialled().stream())
                    .toList());
    var driver =
        new InjectorDriver(
            injected,
            victims,
            own,
            new PeerTracker(client, context, injected),
            calls,
            context.view());
    return fault instanceof ContainerKill kill
        ? new ContainerKillDriver(driver, context, KillProgress.before(kill, victims))
        : driver;
  }

  @Override
  public FaultHandle adopt(RunContext context) {
    // Without an injection no lease was ever given, and the injectors remove their own rules.
    return new Orphans(
        context.run().injectedAt() == null
            ? List.of()
            : context.run().victims().stream()
                .map(Run.Victim::node)
                .distinct()
                .map(node -> new InjectorExit(jobs, context, node))
                .toList());
  }

  /** Injectors that lost their operator end their faults unasked, so there is only the waiting. */
  private record Orphans(List<InjectorExit> exits) implements FaultHandle {
    @Override
    public void withdraw() {
      exits.forEach(InjectorExit::await);
    }

    @Override
    public FaultReport report() {
      return new FaultReport(false, null, exits.stream().allMatch(InjectorExit::isConfirmed), null);
    }

    @Override
    public void close() {
      exits.forEach(InjectorExit::close);
    }
  }
}
