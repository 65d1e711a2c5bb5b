package dev.shakedown.app.fault.injector;

import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.FaultDriver;
import dev.shakedown.core.fault.FaultReport;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.fault.process.KillProgress;

/** Has injectors kill the containers, and reads the outcome from their pods' status. */
final class ContainerKillDriver implements FaultDriver {
  private final InjectorDriver injectors;
  private final RunContext context;
  private KillProgress progress;

  ContainerKillDriver(InjectorDriver injectors, RunContext context, KillProgress before) {
    this.injectors = injectors;
    this.context = context;
    this.progress = before;
  }

  @Override
  public void prepare() {
    injectors.prepare();
  }

  @Override
  public void inject() {
    injectors.inject();
  }

  /** Once the signals are out, the injectors have no more to do. */
  @Override
  public void renew() {
    if (injectors.report().proven()) {
      injectors.withdraw();
    } else {
      injectors.renew();
    }
  }

  @Override
  public void withdraw() {
    injectors.withdraw();
  }

  @Override
  public synchronized FaultReport report() {
    FaultReport signals = injectors.report();
    Proof sent = signals.proof();
    if (sent == null) {
      return signals;
    }
    progress = progress.seeing(context.view().get().pods());
    return new FaultReport(
        signals.ready(),
        progress.proof(sent),
        signals.clean(),
        sent.proven() ? progress.disproof().orElse(null) : signals.trouble());
  }

  @Override
  public void close() {
    injectors.close();
  }
}
