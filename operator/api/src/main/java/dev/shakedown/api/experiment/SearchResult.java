package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** Where a search found the target's limit. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record SearchResult(
    @JsonPropertyDescription("The greatest strength that held.") @Nullable String holds,
    @JsonPropertyDescription("The least strength that broke the target.")
        @Nullable String breaks) {}
