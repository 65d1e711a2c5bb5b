package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Durations;
import dev.shakedown.api.Lists;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** HTTP/1.1 requests to a Service. Redirects are not followed. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record HttpProbe(
    @JsonPropertyDescription(SERVICE) @Required @Size(min = 1, max = 63) String service,
    @JsonPropertyDescription(PORT) @ValidationRule(value = PORT_RULE, message = PORT_MESSAGE)
        @Nullable IntOrString port,
    @JsonPropertyDescription(
            "The path and query, percent-encoded. $(REQUEST_ID) stands for a value that no other"
                + " request has, $(SEQUENCE) for a number that rises with each request, and"
                + " $(TIMESTAMP) for the time at which it is due, in milliseconds since 1970.")
        @Default("/")
        @Size(max = 2048)
        @Pattern("^/[!-~]*$")
        @Nullable String path,
    @JsonPropertyDescription("The request's method.") @Default("GET") @Nullable Method method,
    @JsonPropertyDescription("Headers to send. Values take the same placeholders as path.")
        @Size(max = 16)
        List<Header> headers,
    @JsonPropertyDescription("The request's body. It takes the same placeholders as path.")
        @Size(max = 65536)
        @Nullable String body,
    @JsonPropertyDescription(Tls.DESCRIPTION) @Nullable Tls tls,
    @JsonPropertyDescription(RATE) @Default("" + DEFAULT_RATE) @Min(1) @Max(MAX_RATE)
        @Nullable Integer rate,
    @JsonPropertyDescription(
            "For overload: rates that replace rate during the fault, each for an equal share of"
                + " duration.")
        @Size(max = 10)
        @ValidationRule(
            value = "self.all(rate, rate >= 1 && rate <= " + MAX_RATE + ")",
            message = "each step must be from 1 to " + MAX_RATE)
        List<Integer> steps,
    @JsonPropertyDescription(TIMEOUT)
        @Default(DEFAULT_TIMEOUT)
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = TIMEOUT_RULE, message = TIMEOUT_MESSAGE)
        @Nullable String timeout,
    @JsonPropertyDescription(
            "Reuse connections, as a pooled client does. By default each request opens its own,"
                + " because a Service balances by connection.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean keepAlive,
    @JsonPropertyDescription(FAMILY) @Nullable Family family)
    implements TrafficProbe, HttpProbeBuilder.With {

  public HttpProbe {
    headers = Lists.orEmpty(headers);
    steps = Lists.orEmpty(steps);
  }

  public HttpProbe(
      String service,
      @Nullable IntOrString port,
      @Nullable String path,
      @Nullable Method method,
      List<Header> headers,
      @Nullable String body,
      @Nullable Tls tls,
      @Nullable Integer rate,
      List<Integer> steps,
      @Nullable String timeout,
      boolean keepAlive) {
    this(service, port, path, method, headers, body, tls, rate, steps, timeout, keepAlive, null);
  }

  /** An HTTP method. */
  public enum Method {
    GET,
    HEAD,
    POST,
    PUT,
    PATCH,
    DELETE,
    OPTIONS
  }

  /** One request header. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @ValidationRule(
      value = "has(self.value) != has(self.secretKeyRef)",
      message = "give exactly one of value and secretKeyRef")
  public record Header(
      @JsonPropertyDescription("The header's name.")
          @Required
          @Size(max = 128)
          @Pattern("^[A-Za-z0-9_-]+$")
          String name,
      @JsonPropertyDescription("Its value.") @Size(max = 4096) @Pattern("^[ -~]*$")
          @Nullable String value,
      @JsonPropertyDescription(
              "Takes the value from a Secret, which the experiment's author must be allowed to"
                  + " read.")
          @Nullable SecretKey secretKeyRef) {}

  /** One key of a Secret in the experiment's namespace. */
  public record SecretKey(
      @JsonPropertyDescription("The Secret's name.")
          @Required
          @Size(max = 253)
          @Pattern("^[a-z0-9][-.a-z0-9]*$")
          String name,
      @JsonPropertyDescription("The key within it.") @Required @Size(min = 1, max = 253)
          String key) {}
}
