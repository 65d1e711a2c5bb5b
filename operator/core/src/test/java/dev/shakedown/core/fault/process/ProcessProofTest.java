package dev.shakedown.core.fault.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.injection.ProcessCounts;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.PodStates;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessProofTest {
  private static final ContainerKill KILL = new ContainerKill(null);
  private static final Proof SENT = KILL.proof(seen(0, 0, 0));
  private static final KillProgress BEFORE =
      KillProgress.before(KILL, List.of(pod("{}", "containerID: cri://old")));

  @ParameterizedTest
  @CsvSource({"5000,0,true", "5000,60,false", "0,0,false"})
  void aFreezeNeedsStillnessAndNoCpuTime(long stoppedMillis, long cpuMillis, boolean proven) {
    assertThat(new Freeze(null).proof(seen(stoppedMillis, 5000, cpuMillis)).proven())
        .isEqualTo(proven);
  }

  @ParameterizedTest
  @CsvSource({"80,750,true", "80,740,false", "80,860,false", "3,0,false"})
  void aThrottleMustBeWithinFivePoints(int percent, long stoppedMillis, boolean proven) {
    assertThat(new CpuThrottle(null, percent).proof(seen(stoppedMillis, 1000, 0)).proven())
        .isEqualTo(proven);
  }

  @Test
  void aKillNeedsBothItsExitCodeAndANewContainerThoughNoStatusShowsBoth() {
    var down = after(BEFORE, "containerID: cri://old, state: " + exit("old", 137));
    var crashLooping = after(down, "containerID: cri://new, lastState: " + exit("new", 1));

    assertThat(BEFORE.proof(SENT).proven()).isFalse();
    assertThat(down.proof(SENT).proven()).isFalse();
    assertThat(crashLooping.proof(SENT).proven()).isTrue();
    assertThat(List.of(BEFORE, down, crashLooping)).allMatch(it -> it.disproof().isEmpty());
  }

  @Test
  void aSuccessorThatHasAlreadyCrashedHidesNothing() {
    var seen =
        after(
            BEFORE,
            "containerID: cri://new, state: %s, lastState: %s"
                .formatted(exit("new", 1), exit("old", 137)));

    assertThat(seen.proof(SENT).proven()).isTrue();
  }

  @Test
  void aRealOomKillIsNotTakenForOurs() {
    var seen = after(BEFORE, "containerID: cri://new, lastState: " + exit("old", 137));

    assertThat(seen.proof(KILL.proof(Map.of("web", InjectorCounts.NONE))).proven()).isFalse();
  }

  @Test
  void anotherExitCodeEndsTheWaitForProof() {
    var seen = after(BEFORE, "containerID: cri://new, lastState: " + exit("old", 1));

    assertThat(seen.proof(SENT).proven()).isFalse();
    assertThat(seen.disproof().orElseThrow().message()).contains("exit code 1 and not 137");
  }

  @ParameterizedTest
  @CsvSource({"{},app", "{kubectl.kubernetes.io/default-container: logs},logs"})
  void theDefaultContainerIsTheAnnotatedOneOrTheFirstThatIsNoProxy(
      String annotations, String name) {
    assertThat(pod(annotations, "ready: true").container(null).orElseThrow().name())
        .isEqualTo(name);
  }

  private static Map<String, InjectorCounts> seen(
      long stoppedMillis, long heldMillis, long cpuMillis) {
    return Map.of(
        "web", new ProcessCounts(1, 1, stoppedMillis, heldMillis, cpuMillis, false).asCounts());
  }

  private static KillProgress after(KillProgress before, String status) {
    return before.seeing(Map.of("uid", pod("{}", status)));
  }

  private static String exit(String id, int code) {
    return "{terminated: {containerID: cri://%s, exitCode: %d}}".formatted(id, code);
  }

  private static PodState pod(String annotations, String status) {
    var yaml =
        """
        metadata: {name: web, uid: uid, creationTimestamp: "2020-01-01T00:00:00Z", annotations: %s}
        spec: {containers: [{name: istio-proxy}, {name: app}, {name: logs}]}
        status: {containerStatuses: [{name: app, %s}]}
        """;
    return PodStates.of(
        new KubernetesSerialization().unmarshal(yaml.formatted(annotations, status), Pod.class));
  }
}
