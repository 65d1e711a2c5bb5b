package dev.shakedown.core.audit.status;

import dev.shakedown.api.Names;
import dev.shakedown.api.audit.AuditSpec;
import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.Trigger;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.FiguresBuilder;
import dev.shakedown.api.experiment.Phase;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.RunBuilder;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.audit.AuditMemory;
import dev.shakedown.core.audit.Case;
import dev.shakedown.core.audit.model.ClusterView;
import dev.shakedown.core.audit.model.Inventory;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.run.guard.Triggers;
import dev.shakedown.core.text.Digests;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** An audit whose experiments are answered at once, by a function in place of the run loop. */
final class SimulatedAudit {
  static final Instant START = Instant.parse("2027-06-01T09:00:00Z");
  static final Duration RUN_TIME = Duration.ofSeconds(5);

  final ReliabilityAudit audit = new ReliabilityAudit();
  final Map<String, ResilienceExperiment> owned = new TreeMap<>();
  final List<ResilienceExperiment> others = new ArrayList<>();

  /** Each experiment as it was written, in order. */
  final List<ResilienceExperiment> written = new ArrayList<>();

  Instant now = START;
  BiFunction<ResilienceExperiment, Run, Run> runner = (_, passed) -> passed;

  private final AuditMemory memory = new AuditMemory();
  private Inventory inventory;

  SimulatedAudit(String spec, String cluster) {
    audit.setMetadata(
        new ObjectMetaBuilder()
            .withName("shop")
            .withNamespace(Case.NAMESPACE)
            .withUid("1")
            .withGeneration(1L)
            .build());
    spec(spec);
    cluster(cluster);
  }

  void spec(String spec) {
    audit.setSpec(Case.JSON.convertValue(Case.yaml(spec), AuditSpec.class));
  }

  void cluster(String cluster) {
    var example = Case.of(cluster);
    inventory = example.inventory(example.objects());
  }

  String revisionOf(String workload) {
    return new ClusterView(inventory)
        .namespace(Case.NAMESPACE)
        .workload(new Ref("Deployment", Case.NAMESPACE, workload))
        .orElseThrow()
        .revision();
  }

  AuditDecision decide() {
    return AuditDecision.of(audit, inventory, List.copyOf(owned.values()), others, now, memory);
  }

  /** Goes on until nothing is left to run, or to wait for. */
  AuditStatus finish() {
    for (int step = 0; step < 200; step++) {
      AuditDecision decision = decide();
      decision.obsolete().forEach(it -> owned.remove(it.getMetadata().getName()));
      if (decision.toWrite().isPresent()) {
        run(decision.toWrite().get());
      } else if (decision.wakeAt().isPresent()) {
        now = decision.wakeAt().get();
      } else if (decision.obsolete().isEmpty()) {
        return decision.status();
      }
    }
    throw new AssertionError("The plan does not end: " + log());
  }

  void run(ResilienceExperiment experiment) {
    written.add(experiment);
    end(experiment, runner.apply(experiment, passed(experiment)));
    owned.put(experiment.getMetadata().getName(), experiment);
    now = now.plus(RUN_TIME);
  }

  /** {@code web latency}, for each run so far. */
  List<String> log() {
    return written.stream().map(it -> target(it) + " " + fault(it)).toList();
  }

  static String target(ResilienceExperiment experiment) {
    return experiment.getSpec().target().workload().name();
  }

  static String fault(ResilienceExperiment experiment) {
    return Case.JSON.valueToTree(experiment.getSpec().fault()).fieldNames().next();
  }

  static void end(ResilienceExperiment experiment, Run run) {
    String asked = experiment.getMetadata().getAnnotations().getOrDefault(Names.RUN_ANNOTATION, "");
    var trigger = new Trigger(Triggers.digest(experiment.getSpec()), Digests.of(asked), null, null);
    experiment.setStatus(
        ExperimentStatus.NONE.withPhase(Phase.Finished).withRun(run).withTrigger(trigger));
  }

  /** Each probe met the fault, and lost none of 20 requests. web calls api and db. */
  Run passed(ResilienceExperiment experiment) {
    String target = target(experiment);
    List<String> names = experiment.getSpec().probes().stream().map(Probe::name).toList();
    Figures figures = FiguresBuilder.builder().requests(20).build();
    return RunBuilder.builder()
        .generation(1)
        .fault(fault(experiment))
        .verdict(Verdict.Passed)
        .reason("Held")
        .message("It held.")
        .workloads(List.of("Deployment/" + target))
        .revision(revisionOf(target))
        .victims(List.of(new Run.Victim(target + "-3", "uid", "a1")))
        .startedAt(now)
        .injectedAt(now)
        .finishedAt(now.plus(RUN_TIME))
        .timeline(List.of(new Run.Moment(now, "Withdrawn", "")))
        .proof(new Proof(true, "", Map.of(), null))
        .calls(
            target.equals("web") && fault(experiment).equals("observe")
                ? List.of(call("db").withConnections(1), call("api").withConnections(50))
                : List.of())
        .probes(
            (names.isEmpty() ? List.of("derived") : names)
                .stream()
                    .map(
                        name ->
                            new ProbeResult(
                                name, "", false, figures, figures, figures, null, List.of(), true))
                    .toList())
        .build();
  }

  /** The same run, but each probe lost so many requests from the fault on. */
  static Run losing(Run run, long lost, String reason) {
    Figures figures = FiguresBuilder.builder().requests(20).failed(lost).build();
    return run.withVerdict(Verdict.Failed)
        .withReason(reason)
        .withProbes(
            run.probes().stream()
                .map(
                    it ->
                        new ProbeResult(
                            it.name(),
                            "",
                            false,
                            it.before(),
                            figures,
                            figures,
                            null,
                            List.of(),
                            true))
                .toList());
  }

  /** The same run, but it ended before it showed anything. */
  static Run cutShort(Run run, Verdict verdict, String reason) {
    return run.withVerdict(verdict)
        .withReason(reason)
        .withProof(null)
        .withTimeline(List.of())
        .withCalls(List.of())
        .withProbes(List.of());
  }

  private static Call call(String service) {
    return new Call(Call.SERVICE, Case.NAMESPACE, service, 80);
  }
}
