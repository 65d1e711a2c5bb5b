package dev.shakedown.app.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.Outcome;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Verdict;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExperimentMetersTest {
  @ParameterizedTest
  @CsvSource({
    "true,  connectionReset, RecoverableDegradation, 0",
    "true,  connectionReset, NoRecovery,             1",
    "true,  podKill,         RecoverableDegradation, 1",
    "false, connectionReset, RecoverableDegradation, 1"
  })
  void learningThatACallIsHardRaisesNoAlert(
      boolean writtenByAudit, String fault, Outcome outcome, double failed) {
    var experiment = new ResilienceExperiment();
    experiment.setMetadata(
        new ObjectMetaBuilder()
            .withNamespace("shop")
            .withName("web")
            .withLabels(writtenByAudit ? Map.of(Names.WRITTEN_BY_AUDIT_LABEL, "true") : Map.of())
            .build());
    var run =
        new PastRun("id", Verdict.Failed, "", "", outcome, Instant.EPOCH, Instant.EPOCH, null);
    var registry = new SimpleMeterRegistry();

    new ExperimentMeters(registry, experiment)
        .show(ExperimentStatus.NONE.withFault(fault).withHistory(List.of(run)));

    var series = registry.get("shakedown.experiment.last.verdict").tag("verdict", "Failed");
    assertThat(series.gauge().value()).isEqualTo(failed);
  }
}
