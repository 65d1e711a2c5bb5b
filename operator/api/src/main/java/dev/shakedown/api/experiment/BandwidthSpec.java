package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

/** How throughput is limited. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record BandwidthSpec(
    @JsonPropertyDescription(
            "For each second, each victim and each direction, such as 10Mbit or 1MB. The unit must"
                + " say bits (bit, kbit, Mbit, Gbit) or bytes (B, kB, MB, GB, KiB, MiB, GiB).")
        @Required
        @Size(max = 20)
        @ValidationRule(value = "self.matches('^" + RATE + "$')", message = RATE_MESSAGE)
        String rate,
    @JsonPropertyDescription(Traffic.DESCRIPTION) @Nullable Traffic traffic) {

  /** Mb, mbps and MBps are left out: tc takes mbps for bytes, and most people for bits. */
  public static final String RATE =
      "([0-9]*[1-9][0-9]*(?:[.][0-9]+)?|0+[.][0-9]*[1-9][0-9]*) ?"
          + "((?:[kKmMgG]|[KMG]i)?bit|(?:[kKMG]|[KMG]i)?B)(?:/s)?";

  public static final String RATE_MESSAGE =
      "must be more than 0, with a unit that says bits or bytes, such as 10Mbit, 500kbit or 1MB";
}
