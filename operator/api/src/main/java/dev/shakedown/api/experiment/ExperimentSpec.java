package dev.shakedown.api.experiment;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Durations;
import dev.shakedown.api.Lists;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What to break, what to watch, and when to stop. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_EMPTY)
@ValidationRule(
    value = "!has(self.fault.nodeDrain) || !has(self.target.pods)",
    message = "nodeDrain takes every targeted pod of a node, so leave out target.pods")
@ValidationRule(
    value = "!has(self.also) || size(self.also) == 0 || !has(self.search)",
    message = "search varies one fault, so leave out either search or also")
@ValidationRule(
    value =
        "!has(self.also) || size(self.also) == 0 || !(has(self.fault.observe) ||"
            + " has(self.fault.rollingRestart))",
    message = "observe and rollingRestart need the run to themselves, so leave out also")
@ValidationRule(
    value =
        "!has(self.after) || !(has(self.schedule) || (has(self.afterRollout) &&"
            + " self.afterRollout))",
    message =
        "a step runs only after the one before it, so put schedule and afterRollout on the first"
            + " step")
@ValidationRule(
    value =
        "!has(self.fault.rollingRestart) || !(has(self.target.pods) || has(self.target.leader))",
    message =
        "rollingRestart takes every targeted pod in turn, so leave out target.pods and"
            + " target.leader")
public record ExperimentSpec(
    @JsonPropertyDescription(
            "The pods that victims are chosen from, all in the experiment's own namespace.")
        @Required
        Target target,
    @JsonPropertyDescription("What is done to the victims. Exactly one.") @Required FaultSpec fault,
    @JsonPropertyDescription("How long the steady state is measured before the fault.")
        @Default(DEFAULT_BASELINE)
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = Durations.POSITIVE_RULE, message = Durations.POSITIVE_MESSAGE)
        @Nullable String baseline,
    @JsonPropertyDescription(
            "How long the fault lasts. After a pod kill, how long its effects are watched.")
        @Default(DEFAULT_DURATION)
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = Durations.POSITIVE_RULE, message = Durations.POSITIVE_MESSAGE)
        @Nullable String duration,
    @JsonPropertyDescription(
            "What is measured before, during and after the fault. With none, one is derived from"
                + " the target's Service.")
        @Size(max = 8)
        @ValidationRule(
            value = "self.all(a, self.exists_one(b, b.name == a.name))",
            message = "each probe needs a name of its own")
        List<Probe> probes,
    @JsonPropertyDescription("How quickly the target must be back to its steady state.")
        @Nullable Recovery recovery,
    @JsonPropertyDescription("The limits that refuse a run, or abort it.")
        @Nullable BlastRadius blastRadius,
    @JsonPropertyDescription(
            "How long a run waits for another run, a rollout or a drain before it is Refused. In a"
                + " queue, the time starts again whenever the queue moves.")
        @Default(DEFAULT_START_WITHIN)
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = Durations.RULE, message = Durations.MESSAGE)
        @Nullable String startWithin,
    @JsonPropertyDescription(
            "How many times one run injects the fault. Each repetition waits for recovery, and is"
                + " compared with the first baseline.")
        @Default("1")
        @Min(1)
        @Max(20)
        @Nullable Integer repeat,
    @JsonPropertyDescription(
            "When to run. Without it, the experiment runs once for each target, fault and value of"
                + " the annotation shakedown.dev/run.")
        @Nullable ExperimentSchedule schedule,
    @JsonPropertyDescription("Also run each time the target has rolled out a new pod template.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean afterRollout,
    @JsonPropertyDescription("Abort the run in progress, and start none.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean suspend,
    @JsonPropertyDescription("Resolve victims and limits into status, and touch nothing.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean dryRun,
    @JsonPropertyDescription(
            "Once the fault has held, find the strength at which it breaks the target.")
        @Nullable Search search,
    @JsonPropertyDescription(
            "Further faults in the same run, under one budget and with one verdict.")
        @Size(max = 4)
        List<FurtherFault> also,
    @JsonPropertyDescription("Run each time another experiment has passed, and never otherwise.")
        @Nullable After after,
    @JsonPropertyDescription("How many finished runs status.history keeps. The default is 10.")
        @Min(1)
        @Max(200)
        @Nullable Integer historyLimit)
    implements ExperimentSpecBuilder.With {

  public static final String DEFAULT_BASELINE = "10s";
  public static final String DEFAULT_DURATION = "30s";
  public static final String DEFAULT_START_WITHIN = "10m";

  public ExperimentSpec {
    probes = Lists.orEmpty(probes);
    also = Lists.orEmpty(also);
  }

  public ExperimentSpec(
      Target target,
      FaultSpec fault,
      @Nullable String baseline,
      @Nullable String duration,
      List<Probe> probes,
      @Nullable Recovery recovery,
      @Nullable BlastRadius blastRadius,
      @Nullable String startWithin,
      @Nullable Integer repeat,
      @Nullable ExperimentSchedule schedule,
      boolean afterRollout,
      boolean suspend,
      boolean dryRun) {
    this(
        target,
        fault,
        baseline,
        duration,
        probes,
        recovery,
        blastRadius,
        startWithin,
        repeat,
        schedule,
        afterRollout,
        suspend,
        dryRun,
        null,
        List.of(),
        null,
        null);
  }

  public Duration baselineLength() {
    return Durations.parse(baseline, DEFAULT_BASELINE);
  }

  public Duration faultLength() {
    return Durations.parse(duration, DEFAULT_DURATION);
  }

  public Duration longestWait() {
    return Durations.parse(startWithin, DEFAULT_START_WITHIN);
  }

  public Duration recoveryLimit() {
    return Durations.parse(recovery == null ? null : recovery.within(), Recovery.DEFAULT_WITHIN);
  }

  public int restartLimit() {
    return requireNonNullElse(recovery == null ? null : recovery.maxRestarts(), 0);
  }

  public int historyLength() {
    return requireNonNullElse(historyLimit, 10);
  }

  public int repetitions() {
    return requireNonNullElse(repeat, 1);
  }

  public BlastRadius limits() {
    return requireNonNullElse(blastRadius, BlastRadius.DEFAULTS);
  }

  /** What counts as a recovery. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Recovery(
      @JsonPropertyDescription(
              "The time in which pods must be ready and probes steady again, counted from a pod"
                  + " kill or from the end of any other fault.")
          @Default(DEFAULT_WITHIN)
          @Size(max = Durations.MAX_LENGTH)
          @ValidationRule(
              value = Durations.POSITIVE_RULE + " && duration(self) <= duration('1h')",
              message = Durations.MESSAGE + ", from 1ms to 1h")
          @Nullable String within,
      @JsonPropertyDescription(
              "How often the victims' containers may restart, all together, before the run is"
                  + " Failed. The default is 0.")
          @Min(0)
          @Max(10000)
          @Nullable Integer maxRestarts) {
    public Recovery(@Nullable String within) {
      this(within, null);
    }

    public static final String DEFAULT_WITHIN = "60s";
  }
}
