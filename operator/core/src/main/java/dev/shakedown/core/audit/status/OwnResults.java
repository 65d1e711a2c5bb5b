package dev.shakedown.core.audit.status;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.PodKillSpec;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.evidence.Evidence;
import dev.shakedown.core.evidence.Review;
import dev.shakedown.core.evidence.Subject;
import dev.shakedown.core.evidence.Trial;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.run.guard.Triggers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the last runs of the experiments that people wrote say about the audited workloads. */
final class OwnResults {
  /**
   * @param current whether it ran on the workload's present template
   */
  private record Result(
      Workload workload,
      String name,
      ExperimentSpec spec,
      Run run,
      Verify.Fault fault,
      boolean current) {
    Optional<Trial> trial() {
      return current ? Trial.of(name, run) : Optional.empty();
    }
  }

  private final List<Result> results = new ArrayList<>();

  OwnResults(List<Workload> workloads, Collection<ResilienceExperiment> experiments) {
    if (experiments.isEmpty()) {
      return;
    }
    var audited = new HashMap<Ref, Workload>();
    workloads.forEach(workload -> audited.put(workload.ref(), workload));
    experiments.stream()
        .sorted(Comparator.comparing(experiment -> experiment.getMetadata().getName()))
        .forEach(experiment -> read(experiment, audited));
  }

  private void read(ResilienceExperiment experiment, Map<Ref, Workload> audited) {
    ExperimentSpec spec = experiment.getSpec();
    var status = ExperimentStatus.of(experiment);
    Run run = status.run();
    // With also, the verdict is about several faults at once.
    if (spec == null
        || run == null
        || run.verdict() == null
        || run.verdict() == Verdict.Refused
        || !run.also().isEmpty()
        || status.trigger() == null
        || !Triggers.digest(spec).equals(status.trigger().spec())) {
      return;
    }
    for (String target : run.workloads()) {
      String[] kindAndName = target.split("/", 2);
      Workload workload =
          audited.get(
              new Ref(
                  kindAndName[0],
                  experiment.getMetadata().getNamespace(),
                  kindAndName[kindAndName.length - 1]));
      if (workload == null) {
        continue;
      }
      boolean current =
          workload.hasTemplate()
              && !workload.holdsOldPods()
              && workload.revision().equals(run.revision());
      // Of several targeted workloads, only the revision tells which one had the victims.
      if (current || run.workloads().size() == 1) {
        Review.faultOf(run)
            .ifPresent(
                fault ->
                    results.add(
                        new Result(
                            workload,
                            experiment.getMetadata().getName(),
                            spec,
                            run,
                            fault,
                            current)));
      }
    }
  }

  Evidence evidence() {
    return new Evidence(trials(), reviews(), List.of());
  }

  private List<Review> reviews() {
    return results.stream()
        .filter(Result::current)
        .flatMap(it -> Review.of(it.workload.ref(), it.name, it.spec, it.run).stream())
        .toList();
  }

  /** The runs that did what the audit's own pod kill does, and so can settle its questions. */
  private Map<Subject, Trial> trials() {
    var trials = new HashMap<Subject, Trial>();
    for (Result result : results) {
      if (isPlainEviction(result) && ranAlone(result)) {
        result
            .trial()
            .ifPresent(
                trial ->
                    trials.merge(
                        new Subject(
                            result.workload.ref(),
                            result.fault.name(),
                            null,
                            result.workload.revision()),
                        trial,
                        Trial::worse));
      }
    }
    return trials;
  }

  /** The calls that were seen, by caller. */
  Map<Ref, List<Call>> calls() {
    return results.stream()
        .filter(Result::current)
        .collect(
            Collectors.groupingBy(
                it -> it.workload.ref(),
                Collectors.flatMapping(it -> it.run.calls().stream(), Collectors.toList())));
  }

  /** Adds them to the cells of verify. Of several results in one cell, the worst evidence shows. */
  List<MatrixCell> addTo(List<MatrixCell> verified) {
    record Place(ResourceRef resource, Verify.Fault fault) {}
    var cells = new LinkedHashMap<Place, MatrixCell>();
    verified.forEach(cell -> cells.put(new Place(cell.resource(), cell.fault()), cell));
    var proven = new HashSet<Place>();
    for (Result result : results) {
      MatrixCell cell = cell(result);
      var place = new Place(cell.resource(), cell.fault());
      MatrixCell other = cells.get(place);
      boolean evidence = result.trial().isPresent();
      boolean otherIsEvidence =
          other != null
              && (proven.contains(place) || (verified.contains(other) && isResult(other.state())));
      if (other == null
          || (evidence && (!otherIsEvidence || cell.state().compareTo(other.state()) < 0))
          || (result.current
              && other.state() == MatrixCell.State.Stale
              && !verified.contains(other))) {
        cells.put(place, cell);
        if (evidence) {
          proven.add(place);
        }
      }
    }
    return cells.values().stream()
        .sorted(
            Comparator.comparing(MatrixCell::state).thenComparing(cell -> cell.resource().name()))
        .toList();
  }

  private static boolean isResult(MatrixCell.State state) {
    return state == MatrixCell.State.Passed
        || state == MatrixCell.State.Failed
        || state == MatrixCell.State.Aborted;
  }

  private static MatrixCell cell(Result result) {
    Verdict verdict = requireNonNull(result.run.verdict());
    String message =
        !result.current
            ? "The last run, which was %s, is not known to be of the present pod template; run it again."
                .formatted(verdict)
            : requireNonNullElse(result.run.message(), "")
                + (result.trial().isPresent() || result.fault == Verify.Fault.observe
                    ? ""
                    : " This is no evidence about the workload.");
    return new MatrixCell(
        DraftFinding.resource(result.workload.ref()),
        result.fault,
        result.current ? MatrixCell.State.valueOf(verdict.name()) : MatrixCell.State.Stale,
        message,
        result.name);
  }

  /** A pass that was allowed to lose requests does not show that the pod drains. */
  private static boolean isPlainEviction(Result result) {
    PodKillSpec kill = result.spec.fault().podKill();
    return kill != null
        && kill.mode() != PodKillSpec.Mode.Delete
        && kill.gracePeriod() == null
        && result.run.victims().size() == 1
        && result.workload.isReplicated()
        && result.spec.probes().stream()
            .map(Probe::traffic)
            .allMatch(it -> it == null || it.steps().isEmpty())
        && (result.run.verdict() != Verdict.Passed
            || result.run.probes().stream()
                .allMatch(probe -> requireNonNullElse(probe.during(), Figures.NONE).failed() == 0));
  }

  /** Another fault at the same time may be to blame for a loss. */
  private boolean ranAlone(Result result) {
    return result.run.verdict() == Verdict.Passed
        || results.stream()
            .filter(other -> !other.name.equals(result.name) && other.run.injectedAt() != null)
            .filter(
                other -> other.workload.ref().namespace().equals(result.workload.ref().namespace()))
            .noneMatch(
                other ->
                    startedBeforeTheEnd(other.run, result.run)
                        && startedBeforeTheEnd(result.run, other.run));
  }

  private static boolean startedBeforeTheEnd(Run one, Run other) {
    return one.startedAt().isBefore(requireNonNullElse(other.finishedAt(), Instant.MAX));
  }
}
