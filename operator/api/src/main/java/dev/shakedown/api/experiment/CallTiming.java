package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/** What a victim did about the calls that a fault hit, as its packets' headers showed. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record CallTiming(
    @JsonPropertyDescription("The calls that it began: new connections, and requests on open ones.")
        long calls,
    @JsonPropertyDescription("The requests that it received, other than the kubelet's.")
        long requests,
    @JsonPropertyDescription("Those that waited for such a call.") long requestsWaiting,
    @JsonPropertyDescription(
            "Those of them that it answered with an HTTP status of 500 or more, or not at all."
                + " Where no call could be seen, any request counts.")
        long requestsFailed,
    @JsonPropertyDescription("Whether its calls came with its requests, waited for or not.")
        boolean followsRequests,
    @JsonPropertyDescription("How long it waited for a reply before it closed the connection.")
        @Nullable String timeout,
    @JsonPropertyDescription("How long it waited for a reply, where it never gave up.")
        @Nullable String waited,
    @JsonPropertyDescription("The calls that it made, one after another, for one request.")
        @Nullable Integer attempts,
    @JsonPropertyDescription(
            "Whether further calls failed beside those, as when it makes several at once.")
        boolean sideBySide,
    @JsonPropertyDescription("How long it took to answer the median request that waited.")
        @Nullable String answeredAfter,
    @JsonPropertyDescription("How soon its own callers hung up on it, if they did.")
        @Nullable String abandonedAfter,
    @JsonPropertyDescription("Whether it turned unready under the fault.") boolean turnedUnready,
    @JsonPropertyDescription("Whether a longer fault would tell no more.") boolean complete,
    @JsonPropertyDescription("Why a figure is left out.") @Nullable String reason)
    implements CallTimingBuilder.With {
  public static final CallTiming NONE = CallTimingBuilder.builder().build();

  static final String MEASURE =
      "Time the victim's calls to these peers into status.run.proof.timing, and end the fault once"
          + " that is known, or a probe has lost a few requests. It needs peers, and one victim.";
}
