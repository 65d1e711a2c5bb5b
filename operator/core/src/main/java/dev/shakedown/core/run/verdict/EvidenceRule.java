package dev.shakedown.core.run.verdict;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.text.Wording;
import java.util.List;
import java.util.Optional;

/** The reasons why a run in which nothing broke is still no pass. */
public enum EvidenceRule {
  UNPROVEN {
    @Override
    Optional<Ending> about(Run run, Fault fault, List<ProbeReading> readings) {
      Proof proof = run.proof();
      if (proof != null && proof.proven()) {
        return Optional.empty();
      }
      return Optional.of(
          Ending.inconclusive(
              Reasons.FAULT_UNPROVEN,
              proof == null ? "Nothing shows that the fault took effect." : proof.message()));
    }
  },

  PROBE_COULD_MISS_IT {
    @Override
    Optional<Ending> about(Run run, Fault fault, List<ProbeReading> readings) {
      return readings.stream()
          .flatMap(reading -> reading.plan().missingEvidence(reading).stream())
          .findFirst();
    }
  },

  ONLY_MESH_SEEN {
    @Override
    Optional<Ending> about(Run run, Fault fault, List<ProbeReading> readings) {
      if (readings.isEmpty()
          || !readings.stream().allMatch(reading -> reading.plan().seesOnlyProxy())) {
        return Optional.empty();
      }
      return Optional.of(
          Ending.inconclusive(
              "MeshHidesPods",
              "A mesh proxy accepts TCP connections whether or not the application does, so a tcp"
                  + " probe proves nothing; add an http or grpc probe."));
    }
  },

  /**
   * New pods or containers show that a workload recovered from losing some. A pod that stayed may
   * be Ready and do no work, so there the work itself must be seen. An author's probe is taken at
   * its word: it may be there to show isolation.
   */
  WORK_UNSEEN {
    @Override
    Optional<Ending> about(Run run, Fault fault, List<ProbeReading> readings) {
      if (fault.breaksNothing()) {
        return Optional.empty();
      }
      if (readings.isEmpty() && !fault.removesVictims() && !fault.restartsVictims()) {
        return Optional.of(
            Ending.inconclusive(
                "NoProbe",
                "Nothing watched what %s does under %s, because it has no Service that a probe can be derived from; add to spec.probes a prometheus probe of its work, a job probe that checks its results, or an http probe of a caller."
                    .formatted(Wording.firstFew(run.workloads()), run.fault())));
      }
      return readings.stream()
          .filter(
              reading ->
                  reading.plan().derived()
                      && Boolean.FALSE.equals(reading.plan().metFault(reading)))
          .findFirst()
          .map(
              reading ->
                  Ending.inconclusive(
                      "ProbeMissedFault",
                      "The derived probe, %s, was not seen to cross %s, so it says nothing about the requests that do; add such a request to spec.probes, or name its path in the annotation %s of Service %s."
                          .formatted(
                              reading.plan().describe(),
                              run.fault(),
                              Names.PROBE_PATH_ANNOTATION,
                              reading.plan().name())));
    }
  };

  abstract Optional<Ending> about(Run run, Fault fault, List<ProbeReading> readings);
}
