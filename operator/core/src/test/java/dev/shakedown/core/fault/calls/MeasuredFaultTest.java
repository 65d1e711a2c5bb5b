package dev.shakedown.core.fault.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.shakedown.api.experiment.CallTiming;
import dev.shakedown.api.experiment.FiguresBuilder;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.core.kube.Samples;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeasuredFaultTest {
  private static final String MEASURE = "measure: true, traffic: {peers: [{service: {name: db}}]}";

  @ParameterizedTest
  @CsvSource({
    // lost, sent, replicas, whether the timing is complete, whether the run ends
    "4, 8, 2, false, true",
    "3, 6, 2, false, false",
    "3, 6, 2, true, true",
    "0, 7, 2, true, true",
    "0, 7, 10, true, false",
    "1, 7, 2, true, false",
    "0, 99, 2, false, false"
  })
  void endsOnAFewLossesOrOnceTheProbeMustHaveMetTheVictim(
      int lost, int sent, int replicas, boolean complete, boolean ends) {
    Proof proof =
        new Proof(true, "", Map.of(), null).withTiming(CallTiming.NONE.withComplete(complete));
    var probe = FiguresBuilder.builder().requests(sent).failed(lost).build();

    assertThat(
            fault("connectionReset: {%s}".formatted(MEASURE))
                .answered(proof, List.of(probe), replicas))
        .isEqualTo(ends);
  }

  @Test
  void needsAPeer() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> fault("partition: {measure: true}"))
        .withMessageContaining("fault.partition.measure");
  }

  @Test
  void refusesTwoVictims() {
    String yaml = "partition: {%s}".formatted(MEASURE);

    assertThat(
            fault(yaml)
                .objection(
                    Samples.spec("fault: {%s}".formatted(yaml)),
                    List.of(Samples.pod("web", 0), Samples.pod("web", 1)),
                    Samples.healthy("web", 3)))
        .hasValueSatisfying(ending -> assertThat(ending.reason()).isEqualTo("TooManyVictims"));
  }

  private static Fault fault(String yaml) {
    return FaultCatalogue.parse(Samples.spec("fault: {%s}".formatted(yaml)).fault());
  }
}
