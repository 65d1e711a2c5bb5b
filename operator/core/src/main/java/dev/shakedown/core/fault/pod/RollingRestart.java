package dev.shakedown.core.fault.pod;

import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.NoOptions;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.fault.FaultType;
import java.util.Optional;

/** Evicts every pod in turn, each once the last has been replaced. The workload is not written. */
public record RollingRestart() implements Fault {
  public static final FaultType TYPE =
      new FaultType(
          "rollingRestart",
          FaultType.Lifetime.ONE_SHOT,
          FaultType.Disruption.REMOVES_PODS,
          FaultType.AuthorRight.DELETE_PODS,
          "gone",
          FaultSpecBuilder.builder().rollingRestart(new NoOptions()).build(),
          spec -> Optional.ofNullable(spec.rollingRestart()).map(_ -> new RollingRestart()));

  @Override
  public FaultType type() {
    return TYPE;
  }

  @Override
  public boolean evicts() {
    return true;
  }

  @Override
  public boolean oneAtATime() {
    return true;
  }
}
