package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Durations;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.IntOrString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happens to the cleartext HTTP and gRPC requests that reach a victim, or that it sends to a
 * peer. Each request gets at most one fate, after its delay.
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
@ValidationRule(
    value =
        "[(has(self.drop) ? self.drop : 0) + (has(self.dropResponse) ? self.dropResponse : 0)"
            + " + (has(self.duplicate) ? self.duplicate : 0)"
            + " + (has(self.reorder) ? self.reorder : 0)"
            + " + (has(self.truncate) ? self.truncate : 0)"
            + " + (has(self.respond) ? self.respond.percent : 0)]"
            + ".all(sum, (sum >= 1 || has(self.delay)) && sum <= 100)",
    message =
        "drop, dropResponse, duplicate, reorder, truncate and respond.percent must add up to"
            + " between 1 and 100, or to 0 with a delay")
@ValidationRule(
    value = "has(self.port) || has(self.peer)",
    message = "give port for requests to the victim, or peer for the calls that it makes")
public record RequestsSpec(
    @JsonPropertyDescription(
            "The victim's own port, not its Service's. With peer it is the peer's port, and the"
                + " default is all of them.")
        @Min(1)
        @Max(65535)
        int port,
    @JsonPropertyDescription("Which requests. The default is all.") @Nullable Match match,
    @JsonPropertyDescription(
            "The percentage whose connection, or HTTP/2 stream, is reset before the server sees"
                + " them.")
        @Min(0)
        @Max(100)
        int drop,
    @JsonPropertyDescription(
            "The percentage whose connection, or HTTP/2 stream, is reset after the server has"
                + " acted, in place of its response.")
        @Min(0)
        @Max(100)
        int dropResponse,
    @JsonPropertyDescription(
            "The percentage sent to the server again once it has answered. Requests over 1 MiB are"
                + " not.")
        @Min(0)
        @Max(100)
        int duplicate,
    @JsonPropertyDescription(
            "The percentage held, for up to 1s, until a later request has been answered.")
        @Min(0)
        @Max(100)
        int reorder,
    @JsonPropertyDescription("The percentage whose response ends halfway through its body.")
        @Min(0)
        @Max(100)
        int truncate,
    @JsonPropertyDescription("Answers requests in the server's place.") @Nullable Respond respond,
    @JsonPropertyDescription(
            "Alter the calls that the victim makes to this peer, and not the requests that it"
                + " gets.")
        Traffic.@Nullable Peer peer,
    @JsonPropertyDescription(
            "Holds every matching request this long, before its fate if it has one.")
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = Durations.POSITIVE_RULE, message = Durations.POSITIVE_MESSAGE)
        @Nullable String delay,
    @JsonPropertyDescription(
            "Reset the connections that are open when the fault starts, each between two requests"
                + " if it can, since only new connections are altered. The default is true with"
                + " peer or respond.grpcStatus.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable Boolean reconnect) {

  public RequestsSpec(
      int port,
      @Nullable Match match,
      int drop,
      int dropResponse,
      int duplicate,
      int reorder,
      int truncate,
      @Nullable Respond respond) {
    this(port, match, drop, dropResponse, duplicate, reorder, truncate, respond, null, null, null);
  }

  /** Chooses requests. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Match(
      @JsonPropertyDescription("The method, such as POST.") @Pattern("^[A-Z]{3,20}$")
          @Nullable String method,
      @JsonPropertyDescription(
              "What the path starts with, such as /orders. That of a gRPC call is"
                  + " /PACKAGE.SERVICE/METHOD.")
          @Size(max = 1024)
          @Pattern("^/[!-~]*$")
          @Nullable String path) {}

  /** An answer with no body. */
  @ValidationRule(
      value = "has(self.status) || has(self.grpcStatus)",
      message = "give status, grpcStatus or both")
  public record Respond(
      @JsonPropertyDescription("The percentage answered.") @Required @Min(0) @Max(100) int percent,
      @JsonPropertyDescription("The HTTP status code, such as 503.")
          @Min(200)
          @Max(599)
          @JsonInclude(JsonInclude.Include.NON_DEFAULT)
          int status,
      @JsonPropertyDescription(
              "The status for gRPC calls, by name or number, such as UNAVAILABLE or 14. Without"
                  + " status, other requests are not answered.")
          @ValidationRule(
              value = "type(self) == int ? self >= 1 && self <= 16 : self in [" + GRPC_ERRORS + "]",
              message =
                  "must be a gRPC error: a number from 1 to 16, or a name such as UNAVAILABLE")
          @JsonInclude(JsonInclude.Include.NON_NULL)
          @Nullable IntOrString grpcStatus) {
    /** In the order of their numbers, from 1. */
    private static final String GRPC_ERRORS =
        "'CANCELLED', 'UNKNOWN', 'INVALID_ARGUMENT', 'DEADLINE_EXCEEDED', 'NOT_FOUND',"
            + " 'ALREADY_EXISTS', 'PERMISSION_DENIED', 'RESOURCE_EXHAUSTED', 'FAILED_PRECONDITION',"
            + " 'ABORTED', 'OUT_OF_RANGE', 'UNIMPLEMENTED', 'INTERNAL', 'UNAVAILABLE', 'DATA_LOSS',"
            + " 'UNAUTHENTICATED'";

    public Respond(int percent, int status) {
      this(percent, status, null);
    }

    /** The number of {@code grpcStatus}, or 0 without one. */
    public int grpcCode() {
      if (grpcStatus == null) {
        return 0;
      }
      return grpcStatus.getIntVal() != null
          ? grpcStatus.getIntVal()
          : List.of(GRPC_ERRORS.split(", ", -1)).indexOf("'" + grpcStatus.getStrVal() + "'") + 1;
    }
  }
}
