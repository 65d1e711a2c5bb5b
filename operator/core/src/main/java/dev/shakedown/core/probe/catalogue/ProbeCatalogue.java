package dev.shakedown.core.probe.catalogue;

import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.core.Choice;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.ProbeSite;
import dev.shakedown.core.probe.ProbeType;
import dev.shakedown.core.probe.job.JobPlan;
import dev.shakedown.core.probe.query.QueryPlan;
import dev.shakedown.core.probe.traffic.DerivedProbe;
import dev.shakedown.core.probe.traffic.TrafficPlan;
import dev.shakedown.core.probe.traffic.TrafficProbeType;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Every kind of probe. A run reaches them only through this list. */
public final class ProbeCatalogue {
  private static final ProbeType TRAFFIC = new TrafficProbeType();
  private static final List<ProbeType> ALL =
      List.of(TRAFFIC, new QueryPlan.Type(), new JobPlan.Type());

  private ProbeCatalogue() {}

  /** Status knows a derived probe only by its name, and that one sends traffic. */
  public static ProbeType typeOf(Probe probe) {
    return ALL.stream().filter(type -> type.covers(probe)).findFirst().orElse(TRAFFIC);
  }

  /** Plans the probes of a spec, or derives one from the target's Service if it has none. */
  public static Choice<List<ProbePlan>> plan(
      ExperimentSpec spec,
      NamespaceContents view,
      TargetPods target,
      List<PodState> victims,
      int maxRate) {
    return plan(spec, view, target, victims, maxRate, Duration.ZERO);
  }

  /**
   * Merges the plans for several faults. Each probe follows the fault that it is closest to, so
   * that it watches a stopping pod behind its own Service as it would in a run of its own.
   */
  public static List<ProbePlan> forAll(List<List<ProbePlan>> byFault) {
    var closest = new LinkedHashMap<String, ProbePlan>();
    for (ProbePlan plan : byFault.stream().flatMap(List::stream).toList()) {
      closest.merge(
          plan.name(), plan, BinaryOperator.maxBy(Comparator.comparing(ProbeCatalogue::closeness)));
    }
    return List.copyOf(closest.values());
  }

  private static int closeness(ProbePlan plan) {
    if (!(plan instanceof TrafficPlan traffic) || !traffic.endpoint().reachesVictims()) {
      return 0;
    }
    return plan.site().fault().removesVictims() ? 2 : 1;
  }

  /** The same for a fault that is due {@code offset} after the run's first. */
  public static Choice<List<ProbePlan>> plan(
      ExperimentSpec spec,
      NamespaceContents view,
      TargetPods target,
      List<PodState> victims,
      int maxRate,
      Duration offset) {
    long senders = Math.max(1, spec.probes().stream().filter(TRAFFIC::covers).count());
    int spare = (int) (Math.max(0, maxRate - TrafficProbeType.peakRate(spec.probes())) / senders);
    var site =
        new ProbeSite(
            view,
            target,
            victims,
            FaultCatalogue.parse(spec.fault()),
            spec.faultLength(),
            spare,
            offset);
    if (spec.probes().isEmpty()) {
      return DerivedProbe.plan(site);
    }
    Choice<List<ProbePlan>> plans = new Choice.Made<>(List.of());
    for (Probe probe : spec.probes()) {
      plans =
          plans.then(
              earlier ->
                  typeOf(probe)
                      .plan(probe, site)
                      .then(
                          plan ->
                              new Choice.Made<>(
                                  Stream.concat(earlier.stream(), Stream.of(plan)).toList())));
    }
    return plans;
  }
}
