package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Durations;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.IntOrString;
import org.jspecify.annotations.Nullable;

/** Calls to grpc.health.v1.Health/Check. Only SERVING is a success. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record GrpcProbe(
    @JsonPropertyDescription(SERVICE) @Required @Size(min = 1, max = 63) String service,
    @JsonPropertyDescription(PORT) @ValidationRule(value = PORT_RULE, message = PORT_MESSAGE)
        @Nullable IntOrString port,
    @JsonPropertyDescription("The gRPC service to ask about. The default is the whole server.")
        @Size(max = 253)
        @Nullable String healthService,
    @JsonPropertyDescription(Tls.DESCRIPTION) @Nullable Tls tls,
    @JsonPropertyDescription(RATE) @Default("" + DEFAULT_RATE) @Min(1) @Max(MAX_RATE)
        @Nullable Integer rate,
    @JsonPropertyDescription(TIMEOUT)
        @Default(DEFAULT_TIMEOUT)
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = TIMEOUT_RULE, message = TIMEOUT_MESSAGE)
        @Nullable String timeout,
    @JsonPropertyDescription(FAMILY) @Nullable Family family)
    implements TrafficProbe {

  public GrpcProbe(
      String service,
      @Nullable IntOrString port,
      @Nullable String healthService,
      @Nullable Tls tls,
      @Nullable Integer rate,
      @Nullable String timeout) {
    this(service, port, healthService, tls, rate, timeout, null);
  }
}
