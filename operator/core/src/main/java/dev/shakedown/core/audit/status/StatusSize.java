package dev.shakedown.core.audit.status;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.AuditStatusBuilder;
import java.util.List;

/**
 * Cuts a status to far under etcd's 1.5 MiB: each 100 kB costs the API server about 50 ms a write.
 */
final class StatusSize {
  private static final int FINDINGS_BYTES = 150_000;
  private static final int WHAT_IF_BYTES = 50_000;
  private static final int MATRIX_BYTES = 100_000;
  private static final int DEPENDENCIES_BYTES = 120_000;
  private static final int STEPS_BYTES = 30_000;
  private static final int WARNINGS_BYTES = 5_000;
  private static final ObjectMapper JSON = new ObjectMapper();

  /** No more can fit, since the field names of one take over 100 bytes. */
  static final int MOST_WHAT_IFS = WHAT_IF_BYTES / 100;

  private StatusSize() {}

  static AuditStatus fit(AuditStatus whole, int furtherWhatIfs) {
    var findings = head(whole.findings(), FINDINGS_BYTES);
    var whatIf = head(whole.whatIf(), WHAT_IF_BYTES);
    var matrix = head(whole.matrix(), MATRIX_BYTES);
    var calls = head(whole.dependencies(), DEPENDENCIES_BYTES);
    var plan = whole.plan();
    var omitted =
        new AuditStatus.Omitted(
            whole.findings().size() - findings.size(),
            whole.whatIf().size() - whatIf.size() + furtherWhatIfs,
            whole.matrix().size() - matrix.size(),
            whole.dependencies().size() - calls.size());
    return AuditStatusBuilder.builder(whole)
        .findings(findings)
        .whatIf(whatIf)
        .matrix(matrix)
        .dependencies(calls)
        .plan(
            plan == null
                ? null
                : plan.withSteps(head(plan.steps(), STEPS_BYTES))
                    .withWarnings(head(plan.warnings(), WARNINGS_BYTES)))
        .omitted(omitted.equals(new AuditStatus.Omitted(0, 0, 0)) ? null : omitted)
        .build();
  }

  private static <T> List<T> head(List<T> items, int bytes) {
    int kept = 0;
    try {
      for (int left = bytes; kept < items.size(); kept++) {
        left -= JSON.writeValueAsBytes(items.get(kept)).length;
        if (left < 0) {
          break;
        }
      }
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
    return items.subList(0, kept);
  }
}
