package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Lists;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a search found the target's limit. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record SearchResult(
    @JsonPropertyDescription("The strongest value that was proven to hold.") @Nullable String holds,
    @JsonPropertyDescription("The weakest value that broke the target.") @Nullable String breaks,
    @JsonPropertyDescription(
            "Each value that was tried, in order, from the fault's own. At most ten.")
        List<Step> steps,
    @JsonPropertyDescription("What the search found, and why it ended if that was early.")
        @Nullable String message,
    @JsonPropertyDescription(
            "While the search goes on: the result at the fault's own value, which becomes the"
                + " run's.")
        @Nullable OwnValue own) {

  public SearchResult {
    steps = Lists.orEmpty(steps);
  }

  /** What one strength did to the target. */
  public enum Result {
    Held,
    Broke,
    Untouched,
    Inconclusive
  }

  /** One injection at one strength. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Step(
      @JsonPropertyDescription("The value, in the fault's own unit.") String strength,
      @JsonPropertyDescription(
              "Untouched means that no traffic reached a limit on rate or size. It is absent while"
                  + " the step is in progress.")
          @Nullable Result result,
      @JsonPropertyDescription("What broke, or what was not seen.") @Nullable String message,
      @JsonPropertyDescription("The requests that the probes sent under the fault.")
          @Nullable Long requests,
      @JsonPropertyDescription("Those that were lost.") @Nullable Long failed,
      @JsonPropertyDescription("Whether any of them was seen to cross the fault.")
          @Nullable Boolean metFault) {

    /** A step in progress. {@code broken} is set once it is known to have broken the target. */
    public static Step open(String strength, @Nullable String broken) {
      return new Step(strength, null, broken, null, null, null);
    }
  }

  /** The fields of the run that later steps overwrite. */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public record OwnValue(
      @JsonPropertyDescription("The verdict that it earned.") Ending ending,
      @JsonPropertyDescription("Its victims.") List<Run.Victim> victims,
      @JsonPropertyDescription("The evidence that it took effect.") @Nullable Proof proof,
      @JsonPropertyDescription("What each probe measured.") List<ProbeResult> probes,
      @JsonPropertyDescription("How long recovery took.") @Nullable String recoveryTime,
      @JsonPropertyDescription("With repeat: each repetition.") List<Run.Repetition> repetitions,
      @JsonPropertyDescription("When it was injected.") @Nullable Instant injectedAt,
      @JsonPropertyDescription("When it was withdrawn.") @Nullable Instant withdrawnAt,
      @JsonPropertyDescription("When it was confirmed gone.") @Nullable Instant cleanAt,
      @JsonPropertyDescription("When the target had its ready pods back.")
          @Nullable Instant podsReadyAt) {

    public OwnValue {
      victims = Lists.orEmpty(victims);
      probes = Lists.orEmpty(probes);
      repetitions = Lists.orEmpty(repetitions);
    }
  }
}
