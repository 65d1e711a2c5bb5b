package dev.shakedown.api.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.soabase.recordbuilder.core.RecordBuilder;

/** What verify will run, and what it has cost so far. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record VerifyProgress(@JsonPropertyDescription("The runs in the plan.") int runs)
    implements VerifyProgressBuilder.With {}
