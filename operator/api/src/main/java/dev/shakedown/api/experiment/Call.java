package dev.shakedown.api.experiment;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A peer that a victim was seen to call. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Call(
    @JsonPropertyDescription("Service, the kind of a workload, or External.") String kind,
    @JsonPropertyDescription("The namespace of a Service or workload.") @Nullable String namespace,
    @JsonPropertyDescription("Its name, or the outside address.") String name,
    @JsonPropertyDescription("The port that was called. For a Service, the Service's own.")
        int port,
    @JsonPropertyDescription("TCP or UDP.") String protocol,
    @JsonPropertyDescription("The connections that were open or opened. For UDP, the datagrams.")
        long connections,
    @JsonPropertyDescription("The first few addresses at which it was called.")
        List<String> addresses,
    @JsonPropertyDescription("For a workload of the same namespace: the labels of its pods.")
        Map<String, String> podLabels)
    implements CallBuilder.With {
  public static final String SERVICE = "Service";
  public static final String EXTERNAL = "External";
  public static final String TCP = "TCP";
  public static final String UDP = "UDP";

  public Call {
    protocol = requireNonNullElse(protocol, TCP);
    addresses = Lists.orEmpty(addresses);
    podLabels = requireNonNullElse(podLabels, Map.of());
  }

  public Call(String kind, @Nullable String namespace, String name, int port) {
    this(kind, namespace, name, port, TCP, 0, List.of(), Map.of());
  }
}
