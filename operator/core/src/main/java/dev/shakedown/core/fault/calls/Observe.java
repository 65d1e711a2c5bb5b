package dev.shakedown.core.fault.calls;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.NoOptions;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.FaultType.AuthorRight;
import dev.shakedown.core.fault.FaultType.Disruption;
import dev.shakedown.core.fault.FaultType.Lifetime;
import dev.shakedown.core.fault.InjectedFault;
import dev.shakedown.core.fault.RequestImpact;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.injection.SeenCalls;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Breaks nothing, and records whom the victims call. */
public record Observe() implements InjectedFault {
  private static final String OBSERVED = "podsObserved";

  public static final FaultType TYPE =
      new FaultType(
          "observe",
          Lifetime.INJECTOR_LEASE,
          Disruption.DEGRADES_PODS,
          AuthorRight.INJECT_PACKETS,
          OBSERVED,
          FaultSpecBuilder.builder().observe(new NoOptions()).build(),
          spec -> Optional.ofNullable(spec.observe()).map(_ -> new Observe()));

  @Override
  public FaultType type() {
    return TYPE;
  }

  @Override
  public Effect effect() {
    return new Effect.RecordCalls();
  }

  @Override
  public boolean breaksNothing() {
    return true;
  }

  @Override
  public RequestImpact impactOn(int podPort, @Nullable String httpMethod, String path) {
    return new RequestImpact(true, false, Duration.ZERO);
  }

  @Override
  public Proof proof(Map<String, InjectorCounts> evidence) {
    List<String> unseen =
        evidence.keySet().stream()
            .filter(pod -> requireNonNull(evidence.get(pod)).affected() == 0)
            .sorted()
            .toList();
    InjectorCounts total = InjectorCounts.total(evidence.values());
    long connections =
        evidence.values().stream()
            .flatMap(counts -> counts.calls().dialled().stream())
            .mapToLong(SeenCalls.Dialled::count)
            .sum();
    Map<String, Long> counters =
        new TreeMap<>(
            Map.of(
                OBSERVED,
                total.affected(),
                CallWatch.REQUEST_PACKETS,
                total.matched(),
                "connections",
                connections));
    String message =
        unseen.isEmpty()
            ? "%s recorded for %s%s."
                .formatted(
                    Wording.count(connections, "outgoing connection")
                        + (connections == 1 ? " was" : " were"),
                    Wording.firstFew(evidence.keySet().stream().sorted().toList()),
                    total.overflowed() > 0 ? ", and only the busiest destinations are listed" : "")
            : "The recording of %s had not begun; run it for longer."
                .formatted(Wording.firstFew(unseen));
    return new Proof(unseen.isEmpty(), message, counters, null);
  }
}
