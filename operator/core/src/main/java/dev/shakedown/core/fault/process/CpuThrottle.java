package dev.shakedown.core.fault.process;

import dev.shakedown.api.experiment.CpuThrottleSpec;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.FaultType.AuthorRight;
import dev.shakedown.core.fault.FaultType.Disruption;
import dev.shakedown.core.fault.FaultType.Lifetime;
import dev.shakedown.core.fault.RequestImpact;
import dev.shakedown.core.fault.Strength;
import dev.shakedown.core.fault.StrengthUnit;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stops every process of a container for a share of each 100 ms. */
public record CpuThrottle(@Nullable String container, int percent) implements ProcessFault {
  public static final FaultType TYPE =
      new FaultType(
          "cpuThrottle",
          Lifetime.INJECTOR_LEASE,
          Disruption.DEGRADES_PODS,
          AuthorRight.SIGNAL_PROCESSES,
          "threadsStopped",
          FaultSpecBuilder.builder().cpuThrottle(new CpuThrottleSpec(90, null)).build(),
          spec ->
              Optional.ofNullable(spec.cpuThrottle())
                  .map(it -> new CpuThrottle(it.container(), it.percent())));

  /** By how many points the measured share may miss what was asked. */
  private static final int TOLERANCE = 5;

  @Override
  public FaultType type() {
    return TYPE;
  }

  @Override
  public Effect effect() {
    return new Effect.StopContainer(container, percent);
  }

  @Override
  public RequestImpact impactOn(int podPort, @Nullable String httpMethod, String path) {
    return new RequestImpact(true, false, Duration.ZERO);
  }

  @Override
  public Proof proof(Map<String, InjectorCounts> evidence) {
    var seen = new StoppedContainers(evidence);
    long share = Math.round(seen.total().stoppedPercent());
    var counters = seen.counters();
    counters.put("stoppedPercent", share);
    List<String> missed =
        seen.where(
            it -> it.stoppedMillis() == 0 || Math.abs(it.stoppedPercent() - percent) > TOLERANCE);
    if (!missed.isEmpty()) {
      return new Proof(
          false,
          "%s was not stopped within %d points of the %d%% that was asked (%d%% over all victims); run it for longer, or raise the Helm value injector.resources.requests.cpu."
              .formatted(Wording.firstFew(missed), TOLERANCE, percent, share),
          counters,
          null);
    }
    return new Proof(
        true,
        "%s stood still for %d%% of the time.%s".formatted(seen.describe(), share, seen.ended()),
        counters,
        null);
  }

  @Override
  public List<Strength> strengths(FaultSpec options) {
    return List.of(
        Strength.ofNumber("cpuThrottle.percent", StrengthUnit.WHOLE_PERCENT, percent, 99));
  }

  @Override
  public Optional<String> livenessAdvice() {
    return Optional.of(
        "a restart is no cure for a shortage of CPU, so raise its liveness probe's timeoutSeconds"
            + " or make that probe cheaper");
  }
}
