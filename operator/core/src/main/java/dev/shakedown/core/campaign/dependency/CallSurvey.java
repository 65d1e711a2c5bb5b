package dev.shakedown.core.campaign.dependency;

import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentSpecBuilder;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.NoOptions;
import dev.shakedown.api.experiment.Run;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds whom a workload calls, by observing one of its pods under the audit's probes.
 *
 * <p>Kept-alive connections can hold all requests on other pods. So a pod that served none is
 * followed by another.
 *
 * @param runs the finished runs, by the key of their step
 */
public record CallSurvey(Caller caller, Verify verify, Map<String, Run> runs) {
  private static final String KEY = "observe";
  private static final int MOST_PODS = 3;
  private static final int MOST_RUNS = 5;

  public Optional<StudyStep> next() {
    List<RunReading> tries = tries();
    long observed = observed().count();
    boolean enough =
        reached()
            || observed
                >= (caller.services().isEmpty() ? 1 : Math.min(MOST_PODS, caller.replicas()));
    if ((observed > 0 && enough) || tries.size() >= MOST_RUNS || tries.size() - observed >= 3) {
      return Optional.empty();
    }
    ExperimentSpec spec =
        ExperimentSpecBuilder.builder()
            .target(EdgeSpecs.target(caller, idlePods()))
            .fault(FaultSpecBuilder.builder().observe(new NoOptions()).build())
            .baseline("1s")
            .duration(verify.duration())
            .probes(caller.probes(verify))
            .build();
    return Optional.of(new StudyStep(RunReading.key(KEY, tries.size()), spec, false));
  }

  /** Each peer and port once. */
  public List<Call> calls() {
    var calls = new LinkedHashMap<Call, Call>();
    observed()
        .flatMap(reading -> reading.run().calls().stream())
        .forEach(
            call ->
                calls.putIfAbsent(
                    new Call(call.kind(), call.namespace(), call.name(), call.port()), call));
    return List.copyOf(calls.values());
  }

  /** Why no pod was observed, once that has been tried. */
  public Optional<String> failure() {
    return observed().findAny().isPresent() || tries().isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(tries().getLast().run().message());
  }

  /** The study of one of {@link #calls}, with its own finished runs. */
  public EdgeStudy study(Call call, Map<String, Run> edgeRuns) {
    return new EdgeStudy(this, call, edgeRuns);
  }

  /** Whether any request was seen to reach a pod. */
  boolean reached() {
    return observed().anyMatch(reading -> !reading.idle());
  }

  /** Whether it is known that no request reaches any pod. */
  boolean unreached() {
    return caller.services().isEmpty() || (!reached() && idlePods().size() >= caller.replicas());
  }

  List<String> idlePods() {
    return observed().filter(RunReading::idle).map(RunReading::victim).distinct().toList();
  }

  private Stream<RunReading> observed() {
    return tries().stream().filter(reading -> reading.ranItsCourse() && reading.proven());
  }

  private List<RunReading> tries() {
    return RunReading.tries(KEY, runs);
  }
}
