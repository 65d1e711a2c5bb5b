package dev.shakedown.api.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What verify will run, and what it has cost so far. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record VerifyProgress(
    @JsonPropertyDescription(
            "Proposed with dryRun, Running, Waiting for a window, a workload or another try, or"
                + " Done.")
        State state,
    @JsonPropertyDescription("Where the plan stands, and what happens next.") String message,
    @JsonPropertyDescription(
            "The runs in the plan, finished ones included. It changes as calls are found and"
                + " answered.")
        int runs,
    @JsonPropertyDescription("Those that have finished.") int finished,
    @JsonPropertyDescription("About how long all of the runs take, without waits for a window.")
        String time,
    @JsonPropertyDescription("The same for those that have not finished.") String timeLeft,
    @JsonPropertyDescription("When the next run may start, if it waits for a time.")
        @Nullable Instant nextRunTime,
    @JsonPropertyDescription("The requests that probes sent under the faults of finished runs.")
        long requests,
    @JsonPropertyDescription("Those of them that were lost.") long lostRequests,
    @JsonPropertyDescription("The steps in their order, as many as fit.") List<Step> steps,
    @JsonPropertyDescription("What is not or was not tried and why, and likely slips in the spec.")
        List<String> warnings)
    implements VerifyProgressBuilder.With {

  public VerifyProgress {
    steps = Lists.orEmpty(steps);
    warnings = Lists.orEmpty(warnings);
  }

  /** Where the plan stands. */
  public enum State {
    Proposed,
    Running,
    Waiting,
    Done
  }

  /** One fault on one workload, or on one of its calls. */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public record Step(
      @JsonPropertyDescription("The workload, as KIND/NAME.") String workload,
      @JsonPropertyDescription("The fault.") Verify.Fault fault,
      @JsonPropertyDescription("For a call: the peer and its port.") @Nullable String peer,
      @JsonPropertyDescription("The run's verdict, or else Untried, Running or Stale.")
          MatrixCell.State state,
      @JsonPropertyDescription("The probe requests that its run lost.")
          @JsonInclude(JsonInclude.Include.NON_DEFAULT)
          long lostRequests,
      @JsonPropertyDescription("The name of the experiment, once it exists.")
          @Nullable String experiment) {}
}
