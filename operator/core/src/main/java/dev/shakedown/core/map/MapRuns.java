package dev.shakedown.core.map;

import dev.shakedown.api.Names;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The runs that an audit makes for its map. They ask a question and test no promise: a call is cut
 * to learn whether it is Hard, so lost requests are the answer, and no failure.
 */
public final class MapRuns {
  public static final Set<String> FAULTS =
      Set.of("partition", "latency", "connectionReset", "observe");

  private MapRuns() {}

  /** Whether an experiment with these labels and this fault is one of them. */
  public static boolean include(Map<String, String> labels, @Nullable String fault) {
    return labels.containsKey(Names.WRITTEN_BY_AUDIT_LABEL)
        && fault != null
        && FAULTS.contains(fault);
  }
}
