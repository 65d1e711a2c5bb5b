package dev.shakedown.e2e.experiment;

import static dev.shakedown.e2e.harness.Experiment.BRIEF;
import static dev.shakedown.e2e.harness.Experiment.podKillOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.BlastRadius;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Command;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import org.junit.jupiter.api.Test;

@EndToEnd
class ValidationIT {
  private static final String TARGET = "target: {workload: {kind: Deployment, name: web}}";

  @Test
  void applyRejectsBadInputAndNamesTheField(TestNamespace namespace) {
    String valid = podKillOf("web");
    var fieldBySpec = new LinkedHashMap<String, String>();
    fieldBySpec.put(TARGET, "spec.fault");
    fieldBySpec.put(TARGET + "\nfault: {}", "spec.fault");
    fieldBySpec.put(TARGET + "\nfault: {podKill: {}, dnsFailure: {}}", "spec.fault");
    fieldBySpec.put("fault: {podKill: {}}\ntarget: {selector: {}}", "spec.target.selector");
    fieldBySpec.put(
        "fault: {podKill: {}}\ntarget: {selector: {matchLabels: {}}}", "spec.target.selector");
    fieldBySpec.put(
        "fault: {podKill: {}}\ntarget: {selector: {matchLabels: {a: b}}, pods: 101%}",
        "spec.target.pods");
    fieldBySpec.put("fault: {podKill: {}}\ntarget: {pods: 1}", "spec.target");
    fieldBySpec.put(
        "fault: {podKill: {}}\ntarget: {selector: {matchLabels: {a: b}}, pod: web-0, pods: 2}",
        "spec.target");
    fieldBySpec.put(valid + "duration: 5 min", "spec.duration");
    fieldBySpec.put(valid + "duration: 60", "spec.duration");
    fieldBySpec.put(valid + "baseline: 0s", "spec.baseline");
    fieldBySpec.put(valid + "blastRadius: {maxPercent: 101}", "spec.blastRadius.maxPercent");
    fieldBySpec.put(
        valid + "probes: [{name: a, http: {service: web}, expect: {successPercent: 100.1}}]",
        "spec.probes[0].expect.successPercent");
    fieldBySpec.put(valid + "probes: [{name: a}]", "spec.probes[0]");
    fieldBySpec.put(valid + "probes: [{name: a, prometheus: {query: up}}]", "spec.probes[0]");
    fieldBySpec.put(
        valid + "probes: [{name: a, tcp: {service: web}}, {name: a, tcp: {service: web}}]",
        "spec.probes");
    fieldBySpec.put(
        valid + "probes: [{name: a, http: {service: web, path: 'http://elsewhere/'}}]",
        "spec.probes[0].http.path");
    fieldBySpec.put(valid + "schedule: {cron: daily}", "spec.schedule.cron");

    fieldBySpec.forEach(
        (spec, field) -> {
          Command.Result result = namespace.tryApply(Experiment.manifest("bad", spec));
          assertThat(result.exitCode()).as(spec).isNotZero();
          assertThat(result.err()).as(spec).contains(field);
        });
  }

  @Test
  void missingFieldsGetTheDocumentedDefaults(TestNamespace namespace) {
    ExperimentSpec spec =
        Experiment.apply(
                namespace, "bare", podKillOf("web"), "suspend: true\nblastRadius: {}\nrecovery: {}")
            .get()
            .getSpec();

    assertThat(
            List.of(spec.baseline(), spec.duration(), spec.startWithin(), spec.recovery().within()))
        .containsExactly("10s", "30s", "10m", "60s");
    assertThat(spec.blastRadius()).isEqualTo(new BlastRadius(null, 50, 1, 0, null));
  }

  @Test
  void aStalledExperimentHoldsUpNoOther(TestNamespace namespace) {
    namespace.deploy(Workload.inert("web"));
    var stalled =
        Experiment.apply(
            namespace,
            "stalled",
            podKillOf("web"),
            "schedule: {cron: '0 10 * * *', timeZone: Europe/Atlantis}");

    Experiment.apply(namespace, "sound", podKillOf("web"), BRIEF)
        .expect(Verdict.Passed, "Recovered");

    ExperimentStatus status = stalled.await(it -> it.observedGeneration() == 1);
    assertThat(Fixtures.condition(status, "Stalled")).isEqualTo("True");
    assertThat(status.message()).contains("spec.schedule.timeZone");
  }
}
