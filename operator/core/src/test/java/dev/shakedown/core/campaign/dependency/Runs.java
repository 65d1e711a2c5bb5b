package dev.shakedown.core.campaign.dependency;

import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.api.experiment.CallTiming;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.FiguresBuilder;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.RunBuilder;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.fault.calls.CallWatch;
import dev.shakedown.core.kube.Samples;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import java.util.Map;

/** Finished runs on pod web-0, under one probe that allows 3 s. */
final class Runs {
  static final Call DB = new Call(Call.SERVICE, "shop", "db", 5432);
  static final String EVERY_FAULT = "latency, partition, connectionReset";
  static final Run REFUSED =
      RunBuilder.builder()
          .id("run")
          .fault("any")
          .startedAt(Samples.LONG_AGO)
          .observedAt(Samples.LONG_AGO)
          .verdict(Verdict.Refused)
          .message("The injector did not start.")
          .build();

  private static final KubernetesSerialization YAML = new KubernetesSerialization();

  private Runs() {}

  static CallSurvey survey(String caller, int replicas, String faults, Map<String, Run> runs) {
    Verify verify =
        YAML.unmarshal(
            "faults: [%s]\nprobes: [{name: cart, http: {service: gateway, rate: 50, timeout: 3s}}]"
                .formatted(faults),
            Verify.class);
    var ref = new ResourceRef("Deployment", "shop", caller);
    return new CallSurvey(
        new Caller(ref, replicas, List.of(caller), List.of(), List.of()), verify, runs);
  }

  static Run observed(long requests, Call... calls) {
    return measured(0, "10ms", "")
        .withProof(new Proof(true, "Seen.", Map.of(CallWatch.REQUEST_PACKETS, requests), null))
        .withCalls(List.of(calls));
  }

  /**
   * The probe sent 12 requests. {@code timing} is YAML; the victim got 6 unless it says otherwise.
   */
  static Run measured(int lost, String slowest, String timing) {
    CallTiming seen = YAML.unmarshal("---\n{requests: 6, %s}".formatted(timing), CallTiming.class);
    return REFUSED
        .withVerdict(lost > 0 ? Verdict.Failed : Verdict.Passed)
        .withVictims(List.of(new Run.Victim("web-0", "web-0", "node-0", 0)))
        .withTimeline(List.of(new Run.Moment(Samples.LONG_AGO, "Withdrawn", "")))
        .withPodsReadyAt(Samples.LONG_AGO)
        .withProof(new Proof(true, "Seen.", Map.of(), null).withTiming(seen))
        .withProbes(List.of(probe(figures(lost, slowest), figures(0, "10ms"))));
  }

  static Run stillFailing(Run run) {
    return run.withOutcome(Outcome.NoRecovery)
        .withMessage("Probe cart was still losing requests.")
        .withProbes(List.of(probe(run.probes().getFirst().during(), figures(6, "10ms"))));
  }

  private static ProbeResult probe(Figures during, Figures after) {
    return new ProbeResult(
        "cart", "GET /", false, figures(0, "10ms"), during, after, null, List.of(), true);
  }

  private static Figures figures(int lost, String slowest) {
    return FiguresBuilder.builder().requests(12).failed(lost).p50("5ms").p99(slowest).build();
  }
}
