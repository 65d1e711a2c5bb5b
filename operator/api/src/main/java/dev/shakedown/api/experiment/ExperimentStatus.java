package dev.shakedown.api.experiment;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Condition;
import dev.shakedown.api.Lists;
import io.fabric8.generator.annotation.Default;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything that the operator remembers about an experiment. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record ExperimentStatus(
    @JsonPropertyDescription("Where the experiment stands.") @Nullable Phase phase,
    @JsonPropertyDescription("The generation of the spec that this status describes.")
        @Default("-1")
        long observedGeneration,
    @JsonPropertyDescription("Ready, Reconciling, Stalled and Passed.") List<Condition> conditions,
    @JsonPropertyDescription("The name of the fault in the spec.") @Nullable String fault,
    @JsonPropertyDescription("What is happening now, or what happened last and how to run again.")
        @Nullable String message,
    @JsonPropertyDescription("When the schedule is next due, jitter included.")
        @Nullable Instant nextRunTime,
    @JsonPropertyDescription("Set while a run is due and cannot start yet.") @Nullable Wait waiting,
    @JsonPropertyDescription(
            "What asked for the last run. A new run is due when the experiment differs from it.")
        @Nullable Trigger trigger,
    @JsonPropertyDescription("The runs in a row that count towards schedule.pauseAfter.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        long badRuns,
    @JsonPropertyDescription("The run in progress, or the last one.") @Nullable Run run,
    @JsonPropertyDescription("The last finished runs, newest first, as many as historyLimit.")
        List<PastRun> history,
    @JsonPropertyDescription(
            "Likely mistakes in the spec, each with its field and remedy. They stop nothing.")
        List<String> warnings,
    @JsonPropertyDescription("A summary of each of the last 100 days that had a run, newest first.")
        List<Day> days,
    @JsonPropertyDescription("The last run that passed, even if history no longer has it.")
        @Nullable PastRun lastPassed,
    @JsonPropertyDescription(
            "The first run since then that failed, or that a limit aborted. A pass clears it.")
        @Nullable PastRun firstFailed,
    @JsonPropertyDescription(
            "Set after a run that did not recover. It holds the namespace's runs back until its"
                + " workloads are healthy again.")
        @Nullable Unrecovered unrecovered)
    implements ExperimentStatusBuilder.With {

  public static final ExperimentStatus NONE =
      ExperimentStatusBuilder.builder().observedGeneration(-1).build();

  public ExperimentStatus {
    conditions = Lists.orEmpty(conditions);
    history = Lists.orEmpty(history);
    warnings = Lists.orEmpty(warnings);
    days = Lists.orEmpty(days);
  }

  public ExperimentStatus(
      @Nullable Phase phase,
      long observedGeneration,
      List<Condition> conditions,
      @Nullable String fault,
      @Nullable String message,
      @Nullable Instant nextRunTime,
      @Nullable Wait waiting,
      @Nullable Trigger trigger,
      long badRuns,
      @Nullable Run run,
      List<PastRun> history,
      List<String> warnings) {
    this(
        phase,
        observedGeneration,
        conditions,
        fault,
        message,
        nextRunTime,
        waiting,
        trigger,
        badRuns,
        run,
        history,
        warnings,
        List.of(),
        null,
        null,
        null);
  }

  public ExperimentStatus(
      @Nullable Phase phase,
      long observedGeneration,
      List<Condition> conditions,
      @Nullable String fault,
      @Nullable String message,
      @Nullable Instant nextRunTime,
      @Nullable Wait waiting,
      @Nullable Trigger trigger,
      long badRuns,
      @Nullable Run run,
      List<PastRun> history) {
    this(
        phase,
        observedGeneration,
        conditions,
        fault,
        message,
        nextRunTime,
        waiting,
        trigger,
        badRuns,
        run,
        history,
        List.of());
  }

  public static ExperimentStatus of(ResilienceExperiment experiment) {
    return requireNonNullElse(experiment.getStatus(), NONE);
  }

  /** The run in progress, if there is one. */
  public @Nullable Run activeRun() {
    return phase != null && phase.active() ? run : null;
  }

  /** Why a due run has not started. */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public record Wait(
      @JsonPropertyDescription("The cause, as one word for programs.") String reason,
      @JsonPropertyDescription("When the run became due, which is its place in the queue.")
          Instant since,
      @JsonPropertyDescription(
              "When the queue had last moved, as this was written. startWithin counts from the"
                  + " latest move.")
          Instant movedAt,
      @JsonPropertyDescription("The id of the run that it last waited for.")
          @Nullable String behind,
      @JsonPropertyDescription("The workloads that it needs, as KIND/NAME.")
          List<String> workloads) {
    public Wait {
      workloads = Lists.orEmpty(workloads);
    }
  }

  /** The inputs that have had their run. */
  @RecordBuilder
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Trigger(
      @JsonPropertyDescription("A digest of the target and the fault.") @Nullable String spec,
      @JsonPropertyDescription("A digest of the annotation shakedown.dev/run.")
          @Nullable String annotation,
      @JsonPropertyDescription("A digest of the target's pod templates, for afterRollout.")
          @Nullable String rollout,
      @JsonPropertyDescription("The last scheduled time that was taken.")
          @Nullable Instant scheduledAt,
      @JsonPropertyDescription(
              "With after: the last run of the step before that has been answered.")
          @Nullable PreviousStep after,
      @JsonPropertyDescription(
              "A request by annotation, from when it is seen until its run is over.")
          @Nullable Request request)
      implements ExperimentStatusTriggerBuilder.With {
    public Trigger(
        @Nullable String spec,
        @Nullable String annotation,
        @Nullable String rollout,
        @Nullable Instant scheduledAt) {
      this(spec, annotation, rollout, scheduledAt, null, null);
    }
  }

  /** How far a step has followed the one before it. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record PreviousStep(
      @JsonPropertyDescription("The UID of that experiment.") String uid,
      @JsonPropertyDescription("The id of its run.") @Nullable String run) {}

  /** A value of the run annotation. */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public record Request(
      @JsonPropertyDescription("A digest of the value.") String annotation,
      @JsonPropertyDescription(
              "The runs that had not recovered when it was set, and so do not hold it back.")
          List<String> despite) {
    public Request {
      despite = Lists.orEmpty(despite);
    }
  }

  /** A finished run, in short. */
  @RecordBuilder
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public record PastRun(
      @JsonPropertyDescription("The run's id.") String id,
      @JsonPropertyDescription("How it ended.") Verdict verdict,
      @JsonPropertyDescription("The cause, as one word for programs.") String reason,
      @JsonPropertyDescription("The cause, as one sentence for people.") String message,
      @JsonPropertyDescription("How the system behaved.") @Nullable Outcome outcome,
      @JsonPropertyDescription("When it started.") Instant startedAt,
      @JsonPropertyDescription("When it ended.") Instant finishedAt,
      @JsonPropertyDescription("How long recovery took.") @Nullable String recoveryTime,
      @JsonPropertyDescription("The names of the victims, as many as fit.") List<String> victims,
      @JsonPropertyDescription("How many more victims there were.")
          @JsonInclude(JsonInclude.Include.NON_DEFAULT)
          int moreVictims,
      @JsonPropertyDescription("The images that the victims ran, as many as fit.")
          List<String> images,
      @JsonPropertyDescription("A digest of their pod template.") @Nullable String revision,
      @JsonPropertyDescription("What each probe measured.") List<PastProbe> probes,
      @JsonPropertyDescription("With search: the greatest strength that held.")
          @Nullable String holds,
      @JsonPropertyDescription(
              "A digest of the target, the faults and what was expected. The report compares only"
                  + " runs that share it.")
          @Nullable String trial)
      implements ExperimentStatusPastRunBuilder.With {
    public PastRun {
      victims = Lists.orEmpty(victims);
      images = Lists.orEmpty(images);
      probes = Lists.orEmpty(probes);
    }

    public PastRun(
        String id,
        Verdict verdict,
        String reason,
        String message,
        @Nullable Outcome outcome,
        Instant startedAt,
        Instant finishedAt,
        @Nullable String recoveryTime) {
      this(
          id,
          verdict,
          reason,
          message,
          outcome,
          startedAt,
          finishedAt,
          recoveryTime,
          List.of(),
          0,
          List.of(),
          null,
          List.of(),
          null,
          null);
    }
  }
}
