package dev.shakedown.core.run.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Day;
import dev.shakedown.api.experiment.DayBuilder;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentSpecBuilder;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.FiguresBuilder;
import dev.shakedown.api.experiment.PastProbe;
import dev.shakedown.api.experiment.PodKillSpec;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.RunBuilder;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.api.experiment.Verdict;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunHistoryTest {
  private static final Instant START = Instant.parse("2026-01-01T12:00:00.123456789Z");
  private static final ExperimentSpec SPEC =
      ExperimentSpecBuilder.builder()
          .target(Target.of("Deployment", "web"))
          .fault(FaultSpecBuilder.builder().podKill(PodKillSpec.DEFAULTS).build())
          .build();

  @Test
  void anEntryHasTheVictimsImagesRevisionAndFigures() {
    Run run =
        run(START)
            .withVictims(List.of(new Run.Victim("web-1", "uid", "a")))
            .withImages(List.of("web:2"))
            .withRevision("abc")
            .withProbes(List.of(probe("cart")));

    assertThat(PastRuns.of(run, ending(Verdict.Failed, "Lost."), SPEC))
        .extracting(PastRun::victims, PastRun::images, PastRun::revision, PastRun::probes)
        .containsExactly(
            List.of("web-1"),
            List.of("web:2"),
            "abc",
            List.of(new PastProbe("cart", 100_000, 7, "1.25s", null, null)));
  }

  @Property(tries = 50, seed = "17")
  void everyRunIsCountedOnceWhateverTheLimit(
      @ForAll List<Verdict> verdicts, @ForAll @IntRange(min = 1, max = 200) int limit) {
    var status = ExperimentStatus.NONE;
    for (int i = 0; i < verdicts.size(); i++) {
      status =
          RunHistory.add(
              status, past(verdicts.get(i), START.plus(Duration.ofHours(7L * i))), limit);
    }

    assertThat(status.history()).hasSize(Math.min(limit, verdicts.size()));
    assertThat(status.days().stream().mapToLong(Day::runs).sum()).isEqualTo(verdicts.size());
    assertThat(status.days().stream().mapToLong(Day::failed).sum())
        .isEqualTo(Collections.frequency(verdicts, Verdict.Failed));
  }

  @Test
  void theHistoryOfAnEarlierReleaseIsCountedBeforeALowerLimitDropsIt() {
    var failed = past(Verdict.Failed, START.plus(Duration.ofDays(1)));
    var passed = past(Verdict.Passed, START);
    var stored = ExperimentStatus.NONE.withHistory(List.of(failed, passed));
    var next = past(Verdict.Failed, failed.finishedAt().plusSeconds(60));

    assertThat(RunHistory.within(stored, SPEC)).isSameAs(stored);
    for (var before : List.of(stored, RunHistory.within(stored, SPEC.withHistoryLimit(1)))) {
      var status = RunHistory.add(before, next, 1);

      assertThat(status.history()).containsExactly(next);
      assertThat(status.days())
          .containsExactly(
              DayBuilder.builder().date("2026-01-02").failed(2).build(),
              DayBuilder.builder().date("2026-01-01").passed(1).build());
      assertThat(status)
          .extracting(ExperimentStatus::lastPassed, ExperimentStatus::firstFailed)
          .containsExactly(passed, failed);
    }
  }

  @Test
  void aHaltIsNoFailureAndAPassEndsOne() {
    var halted =
        RunHistory.add(
            ExperimentStatus.NONE, past(Verdict.Aborted, START).withReason("Halted"), 10);
    var aborted = RunHistory.add(halted, past(Verdict.Aborted, START), 10);

    assertThat(halted.firstFailed()).isNull();
    assertThat(aborted.firstFailed()).isNotNull();
    assertThat(aborted.days())
        .containsExactly(DayBuilder.builder().date("2026-01-01").halted(1).aborted(1).build());
    assertThat(RunHistory.add(aborted, past(Verdict.Passed, START), 10).firstFailed()).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "\"", "語", "😀"})
  void aYearOfTheLargestRunsStaysWithinHalfOfWhatEtcdStores(String letter) {
    var status = ExperimentStatus.NONE;
    var victims =
        IntStream.range(1000, 1100)
            .mapToObj(i -> new Run.Victim("p".repeat(190) + i, "uid", "a"))
            .toList();
    var images = IntStream.range(0, 20).mapToObj(i -> letter.repeat(1000) + ":v" + i).toList();
    var probes = IntStream.range(0, 8).mapToObj(i -> probe("p".repeat(62) + i)).toList();
    for (int day = 0; day < 365; day++) {
      Run run =
          run(START.plus(Duration.ofDays(day)))
              .withVictims(victims)
              .withImages(images)
              .withProbes(probes);
      var ending =
          ending(day < 300 ? Verdict.Passed : Verdict.Failed, letter.repeat(5000) + "; mend it.");
      status = RunHistory.add(status, PastRuns.of(run, ending, SPEC), 200);
    }

    assertThat(new KubernetesSerialization().asJson(status).getBytes(StandardCharsets.UTF_8).length)
        .isLessThan(768 << 10);
    assertThat(status.history()).hasSize(200);
    assertThat(status.days()).hasSize(RunHistory.DAYS);
    PastRun last = status.history().getFirst();
    assertThat(last.message()).endsWith("; mend it.");
    assertThat(last.images().getFirst()).endsWith(":v0");
    assertThat(last.victims().size() + last.moreVictims()).isEqualTo(100);
  }

  private static Run run(Instant at) {
    return RunBuilder.builder().id("0123456789ab").startedAt(at).finishedAt(at).build();
  }

  private static Ending ending(Verdict verdict, String message) {
    return new Ending(verdict, "ExpectationBroken", message, null);
  }

  private static ProbeResult probe(String name) {
    var during = FiguresBuilder.builder().requests(100_000).failed(7).p99("1.25s").build();
    return new ProbeResult(name, "GET /", false, null, during, null, null, List.of());
  }

  private static PastRun past(Verdict verdict, Instant at) {
    return new PastRun("id", verdict, "Reason", "Message.", null, at, at, null);
  }
}
