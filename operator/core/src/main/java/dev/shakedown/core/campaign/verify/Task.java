package dev.shakedown.core.campaign.verify;

import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.campaign.verify.VerifyPlan.Candidate;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One run of the plan: finished, in progress or to come.
 *
 * @param call the call that the fault is confined to
 * @param due absent if there is no run to ask for
 * @param obstacle why none can be asked for now
 */
record Task(
    Round round,
    Candidate workload,
    Verify.Fault fault,
    @Nullable Call call,
    @Nullable ResilienceExperiment experiment,
    EvidenceState state,
    Optional<Due> due,
    Optional<String> obstacle) {

  /** The parts of a plan, in their order. */
  enum Round {
    /** Of a {@link BrokenPod}, as soon as there is one. */
    REPLACEMENTS,
    OBSERVE,
    CALLS,
    WORKLOADS,
    /** A reset can leave a pool broken, and then no later run has a steady state. */
    RESETS;

    static Round of(Verify.Fault fault) {
      return switch (fault) {
        case observe -> OBSERVE;
        case latency, partition -> CALLS;
        case connectionReset -> RESETS;
        default -> WORKLOADS;
      };
    }
  }

  /**
   * The experiment to write, no sooner than {@code at}.
   *
   * @param previous the try before it, if there was one
   */
  record Due(
      String name, ExperimentSpec spec, RunRequest request, Instant at, @Nullable Run previous) {
    Due(String name, ExperimentSpec spec, RunRequest request, Instant at) {
      this(name, spec, request, at, null);
    }

    boolean followsARefusal() {
      return previous != null && previous.verdict() == Verdict.Refused;
    }

    /** What must fit in a window. */
    Duration length() {
      return spec.baselineLength().plus(spec.faultLength());
    }
  }

  @Nullable String experimentName() {
    return experiment == null ? null : experiment.getMetadata().getName();
  }

  boolean isRunning() {
    return state instanceof EvidenceState.Running;
  }

  /** Its run, if that has ended and is about the present template. */
  Optional<Run> run() {
    return state.finished();
  }

  static String describe(Call call) {
    return call.name() + ":" + call.port();
  }

  @Override
  public String toString() {
    return "%s on %s/%s%s"
        .formatted(
            fault,
            workload.ref().kind(),
            workload.ref().name(),
            call == null ? "" : " to " + describe(call));
  }
}
