package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import org.jspecify.annotations.Nullable;

/** Which packets are too large to arrive. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record MtuBlackHoleSpec(
    @JsonPropertyDescription(
            "IP packets of more bytes than this, headers included, are dropped. Most networks carry"
                + " up to 1500.")
        @Required
        @Min(LEAST_SIZE)
        @Max(65535)
        int size,
    @JsonPropertyDescription(Traffic.DESCRIPTION) @Nullable Traffic traffic) {

  public static final int LEAST_SIZE = 68;
}
