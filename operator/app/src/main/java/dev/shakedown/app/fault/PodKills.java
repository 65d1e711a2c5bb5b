package dev.shakedown.app.fault;

import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.fault.FaultDriver;
import dev.shakedown.core.fault.FaultHandle;
import dev.shakedown.core.fault.FaultReport;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.fault.pod.PodKill;
import dev.shakedown.core.fault.pod.RollingRestart;
import dev.shakedown.core.kube.PodState;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/** The drivers of {@code podKill} and {@code rollingRestart}. */
@Singleton
public final class PodKills implements FaultKind {
  private final Evictor evictor;

  PodKills(Evictor evictor) {
    this.evictor = evictor;
  }

  @Override
  public boolean carriesOut(FaultType type) {
    return type.equals(PodKill.TYPE) || type.equals(RollingRestart.TYPE);
  }

  @Override
  public FaultDriver create(RunContext context, Fault fault, List<PodState> victims) {
    return fault instanceof PodKill kill
        ? new PodKillDriver(evictor, context, kill)
        : new RollingDriver(evictor, context, victims, InstantSource.system());
  }

  @Override
  public FaultHandle adopt(RunContext context) {
    return new FaultHandle() {
      @Override
      public void withdraw() {}

      @Override
      public FaultReport report() {
        Run run = context.run();
        // A rolling restart can have sent an eviction after any write of status.
        Instant sentAt =
            run.injectedAt() != null && run.fault().equals(RollingRestart.TYPE.name())
                ? run.observedAt()
                : run.injectedAt();
        return new FaultReport(
            false, null, sentAt == null || Evictor.nothingOnItsWay(context, sentAt), null);
      }
    };
  }
}
