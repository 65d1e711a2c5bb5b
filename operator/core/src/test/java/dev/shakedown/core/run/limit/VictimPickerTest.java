package dev.shakedown.core.run.limit;

import static dev.shakedown.core.kube.Samples.healthy;
import static dev.shakedown.core.kube.Samples.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Selector;
import dev.shakedown.api.experiment.BlastRadius;
import dev.shakedown.api.experiment.TargetBuilder;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.kube.TargetPods;
import io.fabric8.kubernetes.api.model.IntOrString;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VictimPickerTest {
  private static final RunLimits NONE = new RunLimits(10_000, 100, 0, 0, Selector.EVERYTHING);

  @Property(seed = "1")
  void choosesARunningPodEveryTime(@ForAll long seed) {
    NamespaceContents view =
        Samples.with(
            healthy("web", 2),
            pod("web", "evicted").withFinished(true),
            pod("web", "unready").withReady(false),
            pod("web", "leaving").withGraceEndsAt(Samples.LONG_AGO));

    assertThat(victims(picker(view, NONE, seed).pods(null, List.of())))
        .singleElement()
        .isIn(pod("web", 0), pod("web", 1));
  }

  @Test
  void takesAnAvoidedPodOnlyIfNoOtherIsLeft() {
    List<String> avoid = List.of("web-0", "web-2");
    for (int seed = 0; seed < 20; seed++) {
      VictimPicker picker = picker(healthy("web", 3), NONE, seed);

      assertThat(victims(picker.pods(null, avoid))).containsExactly(pod("web", 1));
      assertThat(victims(picker.pods(new IntOrString(2), avoid))).hasSize(2);
    }
  }

  @Test
  void takesTheNamedPodOrNone() {
    VictimPicker picker = picker(healthy("web", 3), NONE, 1);

    assertThat(victims(picker.named("web-2"))).containsExactly(pod("web", 2));
    assertThat(picker.named("web-3")).isInstanceOf(Choice.Refused.class);
  }

  @ParameterizedTest
  @CsvSource({"3,50%,1", "3,100%,3", "10,29%,2", "7,99%,6"})
  void roundsPercentagesDown(int replicas, String asked, int expected) {
    assertThat(
            victims(
                picker(healthy("web", replicas), NONE, 1).pods(new IntOrString(asked), List.of())))
        .hasSize(expected);
  }

  @Property(seed = "2")
  void grantsExactlyWhatTheLimitsLeaveRoomFor(
      @ForAll @IntRange(min = 1, max = 12) int desired,
      @ForAll @IntRange(max = 3) int missing,
      @ForAll @IntRange(min = 1, max = 5) int wanted,
      @ForAll @IntRange(max = 6) int maxPods,
      @ForAll @IntRange(max = 100) int maxPercent,
      @ForAll @IntRange(max = 4) int minReady) {
    int ready = Math.max(0, desired - missing);
    NamespaceContents view =
        healthy("web", ready)
            .withControllers(Map.of(Samples.ref("web"), Samples.workload("web", desired)));
    int down = desired - ready + wanted;
    boolean room =
        ready - wanted >= minReady && down <= maxPods && down * 100 <= maxPercent * desired;

    var choice =
        picker(view, new RunLimits(maxPods, maxPercent, minReady, 0, Selector.EVERYTHING), 1)
            .pods(new IntOrString(wanted), List.of());

    assertThat(choice instanceof Choice.Made).isEqualTo(room);
  }

  @Property(seed = "3", tries = 100)
  void aSelectorOverTwoWorkloadsSparesTheOneWithNoPodToSpare(@ForAll long seed) {
    var shared = Map.of("tier", "front");
    NamespaceContents view =
        Samples.view(
            List.of(Samples.workload("web", 2), Samples.workload("admin", 1)),
            Stream.of(pod("web", 0), pod("web", 1), pod("admin", 0))
                .map(pod -> pod.withLabels(shared))
                .toList());
    TargetPods target =
        TargetPods.resolve(TargetBuilder.builder().selector(Selector.of(shared)).build(), view);
    var blank =
        new VictimProposal(
            target, List.of(), RunLimits.of(BlastRadius.DEFAULTS, Samples.CEILINGS), List.of());

    assertThat(
            victims(
                    new VictimPicker(EnumSet.allOf(LimitRule.class), blank, seed)
                        .pods(null, List.of()))
                .getFirst()
                .name())
        .startsWith("web");
  }

  @Test
  void theAdminsCeilingsCapWhatAnExperimentAsksFor() {
    RunLimits limits =
        RunLimits.of(
            BlastRadius.DEFAULTS.withMaxPods(99).withMaxPercent(100),
            Samples.CEILINGS.withMaxPods(2).withMaxPercent(25));

    assertThat(limits).isEqualTo(new RunLimits(2, 25, 1, 0, Selector.EVERYTHING));
  }

  private static VictimPicker picker(NamespaceContents view, RunLimits limits, long seed) {
    return new VictimPicker(
        EnumSet.allOf(LimitRule.class),
        new VictimProposal(Samples.target("web", view), List.of(), limits, List.of()),
        seed);
  }

  private static List<PodState> victims(Choice<List<PodState>> choice) {
    return ((Choice.Made<List<PodState>>) choice).value();
  }
}
