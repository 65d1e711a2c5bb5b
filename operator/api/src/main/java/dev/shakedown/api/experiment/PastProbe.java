package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** What a probe of a finished run measured, from the injection until recovery. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record PastProbe(
    @JsonPropertyDescription("The probe's name.") String name,
    @JsonPropertyDescription("The requests, queries or checks that finished.") long requests,
    @JsonPropertyDescription("Those that were lost, or failed.") long failed,
    @JsonPropertyDescription("The 99th percentile of a request's time.") @Nullable String p99,
    @JsonPropertyDescription("A query's lowest value.") @Nullable Double min,
    @JsonPropertyDescription("Its highest value.") @Nullable Double max) {}
