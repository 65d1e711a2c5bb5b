package dev.shakedown.core.evidence;

import static dev.shakedown.core.text.Wording.count;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.run.state.Reasons;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one run showed about its target.
 *
 * @param requests those sent while the fault was felt; zero when only recovery was judged
 * @param lost those of them that were lost, when the fault is to blame
 * @param message the run's own sentence
 */
public record Trial(String experiment, boolean passed, long requests, long lost, String message) {
  /** Nothing unless the fault was proven, and what the run saw bears on its target. */
  public static Optional<Trial> of(String experiment, Run run) {
    if (run.proof() == null || !run.proof().proven()) {
      return Optional.empty();
    }
    // An earlier release did not record whether a probe met the fault.
    List<ProbeResult> met =
        run.probes().stream().filter(probe -> !Boolean.FALSE.equals(probe.metFault())).toList();
    boolean passed = run.verdict() == Verdict.Passed;
    boolean stayedDown = stayedDown(run);
    long lost =
        met.stream()
            .filter(probe -> !passed && !(stayedDown && figures(probe.before()).failed() > 0))
            .mapToLong(probe -> figures(probe.during()).failed())
            .sum();
    boolean bears =
        passed
            ? run.probes().isEmpty() || !met.isEmpty()
            : stayedDown || (brokeAProbe(run) && lost > 0);
    long requests = met.stream().mapToLong(probe -> figures(probe.during()).requests()).sum();
    return bears
        ? Optional.of(
            new Trial(experiment, passed, requests, lost, requireNonNullElse(run.message(), "")))
        : Optional.empty();
  }

  /** Whether the target's own pods failed it. Another workload's pod may have its own reasons. */
  private static boolean stayedDown(Run run) {
    return run.verdict() == Verdict.Failed
        ? Reasons.NO_RECOVERY.equals(run.reason())
        : Reasons.COLLATERAL_DAMAGE.equals(run.reason()) && run.outcome() == Outcome.NoRecovery;
  }

  private static boolean brokeAProbe(Run run) {
    return run.verdict() == Verdict.Failed || Reasons.PROBE_ABORT.equals(run.reason());
  }

  private static Figures figures(@Nullable Figures measured) {
    return requireNonNullElse(measured, Figures.NONE);
  }

  /** Of two trials of one subject, a failure counts, since it can happen. */
  public Trial worse(Trial other) {
    return passed && (!other.passed || !keptServing()) ? other : this;
  }

  public boolean lostRequests() {
    return !passed && lost > 0;
  }

  public boolean keptServing() {
    return passed && requests > 0;
  }

  public String describeLoss() {
    return "Evicting one pod lost %d of %s (experiment %s)."
        .formatted(lost, count(requests, "request"), experiment);
  }
}
