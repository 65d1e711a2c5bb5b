package dev.shakedown.api.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Durations;
import dev.shakedown.api.Lists;
import dev.shakedown.api.experiment.ExperimentSchedule;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.Probe;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The experiments that an audit writes. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Verify(
    @JsonPropertyDescription(
            "What to force. partition, latency and connectionReset act on each call that a workload"
                + " is seen to make, and observe only finds those calls. The others act on each"
                + " replicated workload.")
        @Default("[\"podKill\"]")
        @Size(min = 1, max = 16)
        @ValidationRule(
            value =
                "self.all(fault, !(fault in ['networkPolicy', 'packetLoss', 'requests',"
                    + " 'connectionExhaustion', 'bandwidth', 'mtuBlackHole']))",
            message =
                "networkPolicy, packetLoss, requests, connectionExhaustion, bandwidth and"
                    + " mtuBlackHole need an experiment of your own, whose result the audit reads")
        List<Fault> faults,
    @JsonPropertyDescription("The baseline of each experiment.")
        @Default(ExperimentSpec.DEFAULT_BASELINE)
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = Durations.POSITIVE_RULE, message = Durations.POSITIVE_MESSAGE)
        @Nullable String baseline,
    @JsonPropertyDescription(
            "The duration of each experiment. A run on one call ends once it has its answer.")
        @Default(ExperimentSpec.DEFAULT_DURATION)
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = Durations.POSITIVE_RULE, message = Durations.POSITIVE_MESSAGE)
        @Nullable String duration,
    @JsonPropertyDescription(
            "The requests that matter, as in an experiment. With none, each run derives one from"
                + " its workload's Service.")
        @Size(max = 8)
        @ValidationRule(
            value = "self.all(a, self.exists_one(b, b.name == a.name))",
            message = "each probe needs a name of its own")
        List<Probe> probes,
    @JsonPropertyDescription(
            "The IANA time zone of windows and blackouts, such as Europe/Berlin. The default is"
                + " UTC.")
        @Size(min = 1, max = 64)
        @Nullable String timeZone,
    @JsonPropertyDescription(
            "The hours in which a run's baseline and fault must fit. With none, any hour will do.")
        @Size(max = 32)
        List<ExperimentSchedule.Window> windows,
    @JsonPropertyDescription("Dates on which nothing runs.") @Size(max = 128)
        List<ExperimentSchedule.Blackout> blackouts,
    @JsonPropertyDescription(
            "What the team believes. A call that proves Hard against that belief is a finding.")
        @Size(max = 256)
        List<Belief> dependencies,
    @JsonPropertyDescription("Show the plan in status.plan, and start none of it.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean dryRun)
    implements VerifyBuilder.With {

  /** The faults of the matrix. They are spelt as in an experiment's spec. */
  public enum Fault {
    podKill,
    containerKill,
    freeze,
    cpuThrottle,
    nodeDrain,
    rollingRestart,
    partition,
    latency,
    connectionReset,
    dnsFailure,
    observe,
    networkPolicy,
    packetLoss,
    requests,
    connectionExhaustion,
    bandwidth,
    mtuBlackHole
  }

  /** How much the team thinks that one workload needs one peer. */
  public record Belief(
      @JsonPropertyDescription("The name of the calling workload.")
          @Required
          @Size(min = 1, max = 253)
          String from,
      @JsonPropertyDescription(
              "What it calls, as status.dependencies names it. NAMESPACE/NAME is a Service in"
                  + " another namespace.")
          @Required
          @Size(min = 1, max = 317)
          String to,
      @JsonPropertyDescription("Hard, Soft or Background.") @Required Dependency.Need need) {}

  public Verify {
    faults = Lists.orEmpty(faults).stream().distinct().toList();
    probes = Lists.orEmpty(probes);
    windows = Lists.orEmpty(windows);
    blackouts = Lists.orEmpty(blackouts);
    dependencies = Lists.orEmpty(dependencies);
  }

  public Verify(List<Fault> faults, @Nullable String baseline, @Nullable String duration) {
    this(faults, baseline, duration, List.of(), null, List.of(), List.of(), List.of(), false);
  }
}
