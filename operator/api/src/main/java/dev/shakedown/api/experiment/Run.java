package dev.shakedown.api.experiment;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of an experiment. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Run(
    @JsonPropertyDescription("Identifies the run in logs, Events and labels.") String id,
    @JsonPropertyDescription("Counts the experiment's runs from 1.") long number,
    @JsonPropertyDescription("The generation of the spec that was run.") long generation,
    @JsonPropertyDescription("The name of the fault that was run.") String fault,
    @JsonPropertyDescription("How the run ended. It is absent until then.")
        @Nullable Verdict verdict,
    @JsonPropertyDescription("The cause of the verdict, as one word for programs.")
        @Nullable String reason,
    @JsonPropertyDescription("The cause of the verdict, as one sentence to act on.")
        @Nullable String message,
    @JsonPropertyDescription("How the system behaved under the fault.") @Nullable Outcome outcome,
    @JsonPropertyDescription(
            "The targeted workloads, as KIND/NAME. Runs that share one take turns.")
        List<String> workloads,
    @JsonPropertyDescription("The pods chosen for the fault, in the latest repetition.")
        List<Victim> victims,
    @JsonPropertyDescription("The limits that applied, and how close the run came to them.")
        @Nullable Headroom limits,
    @JsonPropertyDescription("The evidence that the fault took effect.") @Nullable Proof proof,
    @JsonPropertyDescription("What each probe measured.") List<ProbeResult> probes,
    @JsonPropertyDescription(
            "The time until pods were ready and probes steady, from a pod kill or from the end of"
                + " any other fault. With repeat, the longest.")
        @Nullable String recoveryTime,
    @JsonPropertyDescription(
            "For a run that was stopped: the time from the breach until the fault was confirmed"
                + " gone.")
        @Nullable String breachToClean,
    @JsonPropertyDescription("The repetition in progress, or the last one, from 1.")
        long repetition,
    @JsonPropertyDescription("With repeat: each repetition that recovered.")
        List<Repetition> repetitions,
    @JsonPropertyDescription("When the run started.") Instant startedAt,
    @JsonPropertyDescription("When the fault of the latest repetition was injected.")
        @Nullable Instant injectedAt,
    @JsonPropertyDescription("When that fault was withdrawn.") @Nullable Instant withdrawnAt,
    @JsonPropertyDescription("When it was confirmed gone.") @Nullable Instant cleanAt,
    @JsonPropertyDescription("When the target had its ready pods back.")
        @Nullable Instant podsReadyAt,
    @JsonPropertyDescription("When the run ended.") @Nullable Instant finishedAt,
    @JsonPropertyDescription(
            "When the operator last wrote down what it saw. A gap makes the run Inconclusive.")
        Instant observedAt,
    @JsonPropertyDescription("How the run will end, once its fault is confirmed gone.")
        @Nullable Ending stopping,
    @JsonPropertyDescription("What happened, in order.") List<Moment> timeline,
    @JsonPropertyDescription("With search: the strengths that held and broke.")
        @Nullable SearchResult search,
    @JsonPropertyDescription("What became of each entry of also.") List<FurtherFaultResult> also,
    @JsonPropertyDescription("The peers that the victims were seen to call.") List<Call> calls,
    @JsonPropertyDescription("The images that the victims ran.") List<String> images,
    @JsonPropertyDescription("The revision of the victims' pod template.")
        @Nullable String revision,
    @JsonPropertyDescription(
            "How often target.leader moved before a fault, so that the run chose its victim again.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        long leaderChanges)
    implements RunBuilder.With {

  public Run {
    workloads = Lists.orEmpty(workloads);
    victims = Lists.orEmpty(victims);
    probes = Lists.orEmpty(probes);
    repetitions = Lists.orEmpty(repetitions);
    timeline = Lists.orEmpty(timeline);
    also = Lists.orEmpty(also);
    calls = Lists.orEmpty(calls);
    images = Lists.orEmpty(images);
  }

  public Run(
      String id,
      long number,
      long generation,
      String fault,
      @Nullable Verdict verdict,
      @Nullable String reason,
      @Nullable String message,
      @Nullable Outcome outcome,
      List<String> workloads,
      List<Victim> victims,
      @Nullable Headroom limits,
      @Nullable Proof proof,
      List<ProbeResult> probes,
      @Nullable String recoveryTime,
      @Nullable String breachToClean,
      long repetition,
      List<Repetition> repetitions,
      Instant startedAt,
      @Nullable Instant injectedAt,
      @Nullable Instant withdrawnAt,
      @Nullable Instant cleanAt,
      @Nullable Instant podsReadyAt,
      @Nullable Instant finishedAt,
      Instant observedAt,
      @Nullable Ending stopping,
      List<Moment> timeline) {
    this(
        id,
        number,
        generation,
        fault,
        verdict,
        reason,
        message,
        outcome,
        workloads,
        victims,
        limits,
        proof,
        probes,
        recoveryTime,
        breachToClean,
        repetition,
        repetitions,
        startedAt,
        injectedAt,
        withdrawnAt,
        cleanAt,
        podsReadyAt,
        finishedAt,
        observedAt,
        stopping,
        timeline,
        null,
        List.of(),
        List.of(),
        List.of(),
        null,
        0);
  }

  /** Identifies one injection: it is unique in the cluster, and fit for a label or a name. */
  public String faultId() {
    String injection = repetition <= 1 ? id : id + "-" + repetition;
    return leaderChanges == 0 ? injection : injection + "-l" + leaderChanges;
  }

  /** A pod chosen for the fault. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Victim(
      @JsonPropertyDescription("The pod's name.") String name,
      @JsonPropertyDescription("Its UID, which tells it from a successor of the same name.")
          String uid,
      @JsonPropertyDescription("The node it ran on.") String node,
      @JsonPropertyDescription("How often its containers have restarted since the injection.")
          @Nullable Integer restarts) {
    public Victim(String name, String uid, String node) {
      this(name, uid, node, null);
    }
  }

  /** The limits in force when the victims were chosen. */
  public record Headroom(
      @JsonPropertyDescription("The target's desired replicas.") long desired,
      @JsonPropertyDescription("Its ready pods, victims included.") long ready,
      @JsonPropertyDescription("blastRadius.maxPods, within the admin's ceiling.") long maxPods,
      @JsonPropertyDescription("blastRadius.maxPercent, within the admin's ceiling.")
          long maxPercent,
      @JsonPropertyDescription("blastRadius.minReady.") long minReady) {}

  /** One injection and its recovery. */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public record Repetition(
      @JsonPropertyDescription("Counts from 1.") long number,
      @JsonPropertyDescription("How long recovery took, if there was one.")
          @Nullable String recoveryTime,
      @JsonPropertyDescription(
              "By probe: a query's value after recovery, or the p99 of requests in milliseconds.")
          Map<String, Double> values) {
    public Repetition {
      values = requireNonNullElse(values, Map.of());
    }
  }

  /** One entry of the timeline. */
  public record Moment(
      @JsonPropertyDescription("When it happened.") Instant time,
      @JsonPropertyDescription(
              "Baseline, Warning, Injected, Proven, Withdrawn, Clean, PodsReady, Recovered,"
                  + " Step, Stopping, or the verdict.")
          String event,
      @JsonPropertyDescription("What happened.") String message) {}
}
