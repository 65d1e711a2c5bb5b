package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Durations;
import dev.shakedown.api.Lists;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a probe must show. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Expect(
    @JsonPropertyDescription(
            "The share of requests that must not be lost, such as 99.9. It holds for the fault's"
                + " own duration and for the recovery apart. Without it, the probe must do no worse"
                + " than its baseline.")
        @Min(0)
        @Max(100)
        @Nullable Double successPercent,
    @JsonPropertyDescription(
            "The most that the 99th percentile may take, timed from when each request was due.")
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = Durations.POSITIVE_RULE, message = Durations.POSITIVE_MESSAGE)
        @Nullable String p99,
    @JsonPropertyDescription("The HTTP status codes that are a success. The default is 200 to 399.")
        @Size(max = 32)
        @ValidationRule(
            value = "self.all(code, code >= 100 && code <= 599)",
            message = "each status must be from 100 to 599")
        List<Integer> status,
    @JsonPropertyDescription(
            "Text that must be in the first MiB of an HTTP body, or of what a TCP server sends.")
        @Size(min = 1, max = 4096)
        @Nullable String bodyContains,
    @JsonPropertyDescription(
            "During the fault, a 429 or 503 that comes this quickly is a graceful rejection, not a"
                + " lost request.")
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = Durations.POSITIVE_RULE, message = Durations.POSITIVE_MESSAGE)
        @Nullable String rejectWithin,
    @JsonPropertyDescription("The lowest value that a query may give.") @Nullable Double min,
    @JsonPropertyDescription("The highest value that a query may give.") @Nullable Double max,
    @JsonPropertyDescription(
            "How far a query's value may rise above its mean at baseline. With maxIncreasePercent,"
                + " the larger allowance counts.")
        @Min(0)
        @Nullable Double maxIncrease,
    @JsonPropertyDescription("The same as a percentage of that mean.") @Min(0)
        @Nullable Double maxIncreasePercent,
    @JsonPropertyDescription(
            "AfterRecovery lets the expectation break during the fault, as long as it holds again"
                + " in time. The default is Throughout.")
        @Nullable When when,
    @JsonPropertyDescription(
            "The longest stretch without a success. With it and no successPercent, requests may be"
                + " lost as long as others succeed in between.")
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = Durations.POSITIVE_RULE, message = Durations.POSITIVE_MESSAGE)
        @Nullable String maxOutage)
    implements ExpectBuilder.With {

  public static final Expect DEFAULTS = ExpectBuilder.builder().build();

  public Expect {
    status = Lists.orEmpty(status);
  }

  public Expect(
      @Nullable Double successPercent,
      @Nullable String p99,
      List<Integer> status,
      @Nullable String bodyContains,
      @Nullable String rejectWithin,
      @Nullable Double min,
      @Nullable Double max,
      @Nullable Double maxIncrease,
      @Nullable Double maxIncreasePercent,
      @Nullable When when) {
    this(
        successPercent,
        p99,
        status,
        bodyContains,
        rejectWithin,
        min,
        max,
        maxIncrease,
        maxIncreasePercent,
        when,
        null);
  }

  /** The stages in which an expectation must hold. The baseline is always one. */
  public enum When {
    Throughout,
    AfterRecovery
  }
}
