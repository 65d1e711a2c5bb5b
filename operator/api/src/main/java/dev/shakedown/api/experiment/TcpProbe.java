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

/** TCP connections to a Service. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TcpProbe(
    @JsonPropertyDescription(SERVICE) @Required @Size(min = 1, max = 63) String service,
    @JsonPropertyDescription(PORT) @ValidationRule(value = PORT_RULE, message = PORT_MESSAGE)
        @Nullable IntOrString port,
    @JsonPropertyDescription(RATE) @Default("" + DEFAULT_RATE) @Min(1) @Max(MAX_RATE)
        @Nullable Integer rate,
    @JsonPropertyDescription(TIMEOUT)
        @Default(DEFAULT_TIMEOUT)
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(value = TIMEOUT_RULE, message = TIMEOUT_MESSAGE)
        @Nullable String timeout,
    @JsonPropertyDescription(
            "Text to send on each connection, which must then answer. It takes the same"
                + " placeholders as http.path.")
        @Size(min = 1, max = 65536)
        @Nullable String send,
    @JsonPropertyDescription(FAMILY) @Nullable Family family)
    implements TrafficProbe {

  public TcpProbe(
      String service,
      @Nullable IntOrString port,
      @Nullable Integer rate,
      @Nullable String timeout) {
    this(service, port, rate, timeout, null, null);
  }
}
