package dev.shakedown.core.notify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.PastProbe;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.run.history.PastRuns;
import dev.shakedown.core.run.history.RunHistory;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunNoticesTest {
  private static final Instant START = Instant.parse("2027-01-08T12:00:00Z");
  private final ResilienceExperiment experiment = new ResilienceExperiment();
  private int runs;

  RunNoticesTest() {
    experiment.setMetadata(
        new ObjectMetaBuilder().withName("try").withNamespace("shop").withUid("u").build());
    experiment.setSpec(
        Samples.spec("fault: {podKill: {}}\nschedule: {cron: '0 10 * * *', pauseAfter: 3}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Passed Passed                          | Finished Finished
          Failed Failed Passed Passed Failed     | Failed Finished Recovered Finished Failed
          Failed Refused Halted Passed           | Failed Finished Finished Recovered
          Halted Inconclusive Passed             | Finished Finished Finished
          ProbeAbort Inconclusive Failed Failed  | Failed Finished Finished Paused Finished
          Failed Failed Failed Refused           | Failed Finished Finished Paused Finished
          """)
  void onlyAChangeIsMoreThanFinishedAndANewProcessAgrees(String endings, String occasions) {
    var told = new ArrayList<String>();
    for (String ending : endings.split(" ", -1)) {
      List<Notice> notices = end(ending, 10);
      assertThat(RunNotices.of(experiment.getStatus(), experiment)).isEqualTo(notices);
      notices.forEach(notice -> told.add(notice.occasion().name()));
    }

    assertThat(String.join(" ", told)).isEqualTo(occasions);
  }

  @Test
  void aRecoveryIsToldThoughTheHistoryKeepsOneRun() {
    end("Failed", 1);

    assertThat(end("Passed", 1))
        .extracting(Notice::title)
        .containsExactly("Experiment shop/try passes again");
  }

  @Test
  void aFailureSaysWhatBrokeWithItsFigures() {
    Notice notice = end("Failed", 10).getFirst();

    assertThat(notice.title()).isEqualTo("Experiment shop/try failed");
    assertThat(notice.text()).isEqualTo("It ended as Failed.");
    assertThat(notice.lines())
        .containsExactly(
            "Fault: podKill on web-0", "Probe cart: 12 of 600 lost, p99 40ms", "Images: web:2");
    assertThat(notice.subject().command())
        .isEqualTo("kubectl -n shop describe resilienceexperiment try");
  }

  @Test
  void anAuditsExperimentIsToldOnlyIfItLeavesDamage() {
    experiment.getMetadata().setLabels(Map.of(Names.WRITTEN_BY_AUDIT_LABEL, "true"));

    assertThat(Stream.of("Failed", "Passed", "ProbeAbort").flatMap(it -> end(it, 10).stream()))
        .isEmpty();
    assertThat(end("NoRecovery", 10))
        .extracting(Notice::title)
        .containsExactly("Experiment shop/try left its target unhealthy");
  }

  private List<Notice> end(String reason, int historyLimit) {
    Verdict verdict =
        switch (reason) {
          case "Halted", "ProbeAbort" -> Verdict.Aborted;
          case "NoRecovery" -> Verdict.Failed;
          default -> Verdict.valueOf(reason);
        };
    runs++;
    PastRun run =
        new PastRun(
                "r" + runs,
                verdict,
                reason,
                "It ended as %s.".formatted(reason),
                null,
                START,
                START.plusSeconds(runs),
                null)
            .withVictims(List.of("web-0"))
            .withImages(List.of("web:2"))
            .withProbes(List.of(new PastProbe("cart", 600, 12, "40ms", null, null)));
    var before = ExperimentStatus.of(experiment);
    boolean bad = verdict == Verdict.Inconclusive || PastRuns.showsWeakness(run);
    experiment.setStatus(
        RunHistory.add(before, run, historyLimit)
            .withFault("podKill")
            .withBadRuns(verdict == Verdict.Passed ? 0 : before.badRuns() + (bad ? 1 : 0)));
    return RunNotices.of(before, experiment);
  }
}
