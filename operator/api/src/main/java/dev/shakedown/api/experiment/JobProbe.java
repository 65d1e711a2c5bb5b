package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Durations;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

/** A check of the user's own, which passes by exiting with 0. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record JobProbe(
    @JsonPropertyDescription(
            "The CronJob, usually a suspended one, whose template is run once for each check.")
        @Required
        @Size(max = 52)
        @Pattern("^[a-z0-9][-.a-z0-9]*$")
        String fromCronJob,
    @JsonPropertyDescription("A check that takes longer proves nothing.")
        @Default(DEFAULT_TIMEOUT)
        @Size(max = Durations.MAX_LENGTH)
        @ValidationRule(
            value = Durations.POSITIVE_RULE + " && duration(self) <= duration('30m')",
            message = Durations.MESSAGE + ", from 1ms to 30m")
        @Nullable String timeout,
    @JsonPropertyDescription("Also run the check again and again while the fault acts.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean during) {

  public static final String DEFAULT_TIMEOUT = "2m";

  public JobProbe(String fromCronJob, @Nullable String timeout) {
    this(fromCronJob, timeout, false);
  }
}
