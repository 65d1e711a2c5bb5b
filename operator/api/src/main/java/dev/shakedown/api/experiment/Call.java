package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/** A peer that a victim was seen to call. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Call(
    @JsonPropertyDescription("Service, the kind of a workload, or External.") String kind,
    @JsonPropertyDescription("The namespace of a Service or workload.") @Nullable String namespace,
    @JsonPropertyDescription("Its name, or the outside address.") String name,
    @JsonPropertyDescription("The port that was called.") int port)
    implements CallBuilder.With {}
