package dev.shakedown.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.Installed;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** The chart's default. */
@Installed("injector.processFaults=false")
class ProcessFaultsOffIT {
  @Test
  void theyAreRefusedWithTheSwitchAndNoInjectorMaySeeTheNode(TestNamespace ns) {
    ns.deploy(Workload.inert("web"));

    for (FaultType type :
        FaultCatalogue.ALL.stream().filter(FaultType::signalsProcesses).toList()) {
      var experiment =
          Faults.onWeb(
              ns, type.name().toLowerCase(Locale.ROOT), Faults.example(type), Experiment.BRIEF);
      assertThat(experiment.expect(Verdict.Refused, "ProcessFaultsOff").message())
          .contains(type.name(), "injector.processFaults");
    }

    assertThat(
            ns.cluster()
                .kubectl("-n", Operator.NAMESPACE, "get", "podtemplates", "-o=yaml")
                .orThrow())
        .doesNotContain("hostPID");
    assertThat(
            ns.cluster()
                .kubectl("get", "validatingadmissionpolicy", "shakedown-injectors", "-o=yaml")
                .orThrow())
        .doesNotContain("hostPID");
  }
}
