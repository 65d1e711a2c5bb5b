package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.IntOrString;
import org.jspecify.annotations.Nullable;

/** How to tell which pod of the target leads. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@ValidationRule(
    value = "has(self.lease) != has(self.http)",
    message = "give exactly one of lease and http")
public record Leader(
    @JsonPropertyDescription(
            "A Lease in the experiment's namespace. The pod that its holderIdentity names leads.")
        @Size(max = 253)
        @Pattern("^[a-z0-9][-.a-z0-9]*$")
        @Nullable String lease,
    @JsonPropertyDescription(
            "A GET request to each pod. The one that answers with a status from 200 to 299, and"
                + " with bodyContains, leads.")
        @Nullable Question http) {

  /** The request that only the leader answers with yes. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Question(
      @JsonPropertyDescription("The number or name of the pod's port.")
          @Required
          @ValidationRule(value = TrafficProbe.PORT_RULE, message = TrafficProbe.PORT_MESSAGE)
          IntOrString port,
      @JsonPropertyDescription("The path and query, percent-encoded. The default is /.")
          @Size(max = 2048)
          @Pattern("^/[!-~]*$")
          @Nullable String path,
      @JsonPropertyDescription("Text that only the leader has in the first MiB of its answer.")
          @Size(min = 1, max = 4096)
          @Nullable String bodyContains,
      @JsonPropertyDescription(
              "Connect with TLS, and verify the pod's certificate. Here serverName defaults to the"
                  + " pod's IP.")
          @Nullable Tls tls) {}
}
