package dev.shakedown.core.fault.request;

import dev.shakedown.api.experiment.RequestsSpec;
import dev.shakedown.core.fault.Strength;
import dev.shakedown.core.fault.StrengthUnit;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What {@code search} varies in {@code requests}. */
final class RequestStrengths {
  private RequestStrengths() {}

  static List<Strength> of(RequestsSpec spec) {
    var shares = new LinkedHashMap<String, Integer>();
    shares.put("requests.drop", spec.drop());
    shares.put("requests.dropResponse", spec.dropResponse());
    shares.put("requests.duplicate", spec.duplicate());
    shares.put("requests.reorder", spec.reorder());
    shares.put("requests.truncate", spec.truncate());
    shares.put("requests.respond.percent", spec.respond() == null ? 0 : spec.respond().percent());
    shares.values().removeIf(share -> share == 0);
    int sum = shares.values().stream().mapToInt(Integer::intValue).sum();
    var strengths = new ArrayList<Strength>();
    if (sum > 0) {
      strengths.add(
          new Strength(
              String.join(" + ", shares.keySet()),
              StrengthUnit.WHOLE_PERCENT,
              BigDecimal.valueOf(sum),
              BigDecimal.valueOf(100),
              value -> scaled(shares, sum, value.intValue())));
    }
    if (spec.delay() != null) {
      strengths.add(Strength.ofDelay("requests.delay", spec.delay()));
    }
    return strengths;
  }

  /** Several shares keep their proportions, and add up to exactly the new total. */
  private static Map<String, Object> scaled(Map<String, Integer> shares, int sum, int total) {
    var scaled = new HashMap<String, Object>();
    int before = 0;
    for (Map.Entry<String, Integer> share : shares.entrySet()) {
      int through = before + share.getValue();
      scaled.put(share.getKey(), through * total / sum - before * total / sum);
      before = through;
    }
    return scaled;
  }
}
