package dev.shakedown.core.campaign.dependency;

import dev.shakedown.api.audit.Dependency.Need;
import dev.shakedown.core.campaign.dependency.EdgeFacts.Reach;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides how much the probed requests need one call. */
record EdgeNeed(EdgeStudy study) {
  static final String DEPENDS_ON_CALLERS =
      "Its need depends on the calls that lead to the caller, which are not known.";

  record Found(Need need, Reach reach, @Nullable String reason) {
    static Found of(Need need) {
      return new Found(need, Reach.SETTLED, null);
    }

    static Found unknown(String reason) {
      return new Found(Need.Unknown, Reach.SETTLED, reason);
    }
  }

  Found find() {
    if (study.obstacle().isPresent()) {
      return Found.unknown(study.obstacle().get());
    }
    // A refusal comes at once, so it shows the need apart from any wait.
    boolean resetToCome = study.allowed(EdgeStage.RESET) && study.next().isPresent();
    Optional<RunReading> without =
        study
            .answer(EdgeStage.RESET)
            .or(() -> study.answer(EdgeStage.DOWN).filter(_ -> !resetToCome));
    if (without
        .filter(run -> run.proven() && run.lostToFault() && !lostElsewhere(run))
        .isPresent()) {
      return Found.of(Need.Hard);
    }
    if (study.next().isPresent()) {
      return Found.unknown("It is still being measured.");
    }
    if (without.isEmpty() && study.answer(EdgeStage.SLOW).isEmpty()) {
      return Found.unknown(whyNoAnswer());
    }
    return without.isEmpty() ? bySlowRunAlone() : despiteSuccess(without.get());
  }

  /**
   * A pod that another reset left broken loses requests too. So where the probes passed while
   * nothing answered, the victim must be seen to fail under the resets.
   */
  private boolean lostElsewhere(RunReading reset) {
    boolean passedDown =
        study
            .answer(EdgeStage.DOWN)
            .filter(
                down -> down.proven() && down.lost() == 0 && down.timing().requestsFailed() == 0)
            .isPresent();
    boolean unused =
        study.answer(EdgeStage.SLOW).isPresent() && new DelayTolerance(study).affected().isEmpty();
    return passedDown && !reset.restarted() && (unused || reset.timing().requestsFailed() == 0);
  }

  private Found bySlowRunAlone() {
    RunReading slow = study.answer(EdgeStage.SLOW).orElseThrow();
    if (slow.lostToFault()
        && slow.timing().requestsFailed() > 0
        && slow.timing().abandonedAfter() == null) {
      return Found.of(Need.Hard);
    }
    return new DelayTolerance(study).harmsProbes()
        ? Found.unknown(
            "The probes failed while it was slow, but it was never down; add connectionReset to"
                + " verify.faults.")
        : despiteSuccess(slow);
  }

  /** The probes did not fail without it. Either they do not use it, or something made up for it. */
  private Found despiteSuccess(RunReading without) {
    boolean triedSlow = study.answer(EdgeStage.SLOW).isPresent();
    boolean follows = study.answers().anyMatch(run -> run.timing().followsRequests());
    boolean awaited = !new DelayTolerance(study).affected().isEmpty();
    if ((awaited || (follows && !triedSlow)) && without.timing().requestsFailed() >= 2) {
      return new Found(Need.Unknown, Reach.MASKED, DEPENDS_ON_CALLERS);
    }
    if (awaited) {
      return without.proven() && without.lost() == 0
          ? Found.of(Need.Soft)
          : Found.unknown(
              without.proven()
                  ? "The probes lost requests without it, but that cannot be told from chance."
                  : "The caller made no call while it was down.");
    }
    if (follows && study.timing(EdgeStage.SLOW).requestsWaiting() < 2) {
      boolean probed =
          study.probes().stream()
              .anyMatch(
                  probe ->
                      probe.traffic() != null
                          && study.caller().services().contains(probe.traffic().service()));
      return probed
          ? Found.of(Need.Soft)
          : new Found(Need.Unknown, Reach.UNAWAITED, DEPENDS_ON_CALLERS);
    }
    if (!study.survey().reached() && !study.survey().unreached()) {
      return Found.unknown(
          "No request reached the pods that were tried, but they may reach others.");
    }
    boolean blind =
        !triedSlow && study.answer(EdgeStage.RESET).isEmpty() && study.survey().reached();
    return blind
        ? Found.unknown(
            "The probes pass without it; add latency to verify.faults to see whether they use it.")
        : Found.of(Need.Background);
  }

  private String whyNoAnswer() {
    return Stream.of(EdgeStage.values())
        .flatMap(stage -> study.tries(stage).stream())
        .reduce((_, later) -> later)
        .map(
            last ->
                last.ranItsCourse()
                    ? "No request reached the pods that were tried."
                    : last.run().message())
        .orElse("It was not forced.");
  }
}
