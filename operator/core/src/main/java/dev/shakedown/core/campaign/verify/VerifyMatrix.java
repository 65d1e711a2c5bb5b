package dev.shakedown.core.campaign.verify;

import static java.util.Comparator.comparing;

import dev.shakedown.api.audit.MatrixCell;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.Call;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cells of the matrix. The runs on a workload's calls share one cell for each fault. */
final class VerifyMatrix {
  private VerifyMatrix() {}

  static List<MatrixCell> of(Agenda agenda) {
    var cells = new ArrayList<MatrixCell>();
    agenda.tasks().stream()
        .filter(task -> task.round() == Task.Round.WORKLOADS)
        .forEach(task -> cells.add(cell(task, "")));
    for (CallerStudy caller : agenda.callers()) {
      agenda.plan().verify().faults().stream()
          .filter(VerifyPlan::isAboutCalls)
          .forEach(fault -> cells.add(cell(caller, fault)));
    }
    cells.sort(comparing(MatrixCell::state).thenComparing(cell -> cell.resource().name()));
    return cells;
  }

  /** The worst of its calls. A run that was refused or cut short gives way to the next one. */
  private static MatrixCell cell(CallerStudy caller, Verify.Fault fault) {
    var byCall = new LinkedHashMap<@Nullable Call, Task>();
    caller.tasks().stream()
        .filter(task -> task.fault() == fault)
        .forEach(
            task ->
                byCall.merge(
                    task.call(), task, (earlier, later) -> showsHarm(earlier) ? earlier : later));
    return byCall.values().stream()
        .min(comparing(task -> task.state().state()))
        .map(
            task ->
                cell(
                    task,
                    task.call() == null
                        ? ""
                        : "One run on its call to %s (see status.dependencies): "
                            .formatted(Task.describe(task.call()))))
        .orElseGet(
            () ->
                new MatrixCell(
                    caller.workload().caller().ref(),
                    fault,
                    MatrixCell.State.Untried,
                    whyUntried(caller),
                    null));
  }

  private static boolean showsHarm(Task task) {
    return task.state().state() == MatrixCell.State.Failed;
  }

  private static String whyUntried(CallerStudy caller) {
    if (caller.isSurveying() || caller.edges().stream().anyMatch(edge -> edge.runsLeft() > 0)) {
      return caller.workload().delay().orElse("It waits its turn.");
    }
    return caller
        .workload()
        .notObserved()
        .or(caller.survey()::failure)
        .orElse(
            caller.edges().isEmpty()
                ? "It was seen to make no call."
                : "None of its calls got this fault; see status.dependencies.");
  }

  private static MatrixCell cell(Task task, String preface) {
    return new MatrixCell(
        task.workload().caller().ref(),
        task.fault(),
        task.state().state(),
        preface + task.state().message(task.obstacle()),
        task.experimentName());
  }
}
