package dev.shakedown.core.campaign.verify;

import dev.shakedown.api.Names;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.core.campaign.dependency.Caller;
import dev.shakedown.core.kube.model.Pod;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.kube.model.Service;
import dev.shakedown.core.text.Digests;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.List;
import java.util.Optional;

/**
 * What an audit wants verified.
 *
 * @param workloads in the order in which to try them
 */
public record VerifyPlan(ObjectMeta audit, Verify verify, List<Candidate> workloads) {
  /** These act on each call that a workload is seen to make. */
  static final List<Verify.Fault> CALL_FAULTS =
      List.of(Verify.Fault.latency, Verify.Fault.partition, Verify.Fault.connectionReset);

  /**
   * A workload in scope.
   *
   * @param expected the calls that its manifests suggest, for an estimate until it is observed
   * @param notForced why it never gets a fault of its own
   * @param notObserved why its calls are never looked for
   * @param delay why no run may start on it for now
   */
  public record Candidate(
      Ref ref,
      String revision,
      Caller caller,
      List<Pod> pods,
      List<Service> services,
      List<Call> expected,
      Optional<String> notForced,
      Optional<String> notObserved,
      Optional<String> delay) {}

  static boolean isAboutCalls(Verify.Fault fault) {
    return fault == Verify.Fault.observe || CALL_FAULTS.contains(fault);
  }

  public boolean looksForCalls() {
    return verify.faults().stream().anyMatch(VerifyPlan::isAboutCalls);
  }

  List<Verify.Fault> callFaults() {
    return CALL_FAULTS.stream().filter(verify.faults()::contains).toList();
  }

  /** A digest of all that makes a workload's evidence stale. Without probes, it is as released. */
  String subject(Candidate workload) {
    String asked = audit.getAnnotations().getOrDefault(Names.RUN_ANNOTATION, "");
    return verify.probes().isEmpty()
        ? Digests.of(workload.revision(), asked)
        : Digests.of(workload.revision(), asked, verify.probes());
  }
}
