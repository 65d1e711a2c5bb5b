package dev.shakedown.app.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.Samples;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RollingDriverTest {
  private static final TroubledApi.Answer ACCEPTED = new TroubledApi.Answer(201, "{}");

  private final List<PodState> victims =
      List.of(Samples.pod("web", 2), Samples.pod("web", 1), Samples.pod("web", 0));
  private NamespaceContents view = Samples.healthy("web", 3);
  private Instant now = Instant.parse("2027-01-08T12:00:00Z");
  private volatile TroubledApi.Answer answer = ACCEPTED;
  private TroubledApi api;
  private RollingDriver driver;

  @BeforeEach
  void evictTheFirst() throws IOException {
    api = new TroubledApi(_ -> answer);
    RunContext bare = TroubledApi.runOn(victims);
    bare.experiment()
        .setSpec(
            Samples.spec(
                "recovery: {within: 60s}\n"
                    + "target: {selector: {matchLabels: {app: web}, matchExpressions: [{key: spare,"
                    + " operator: DoesNotExist}]}}"));
    var context =
        new RunContext(
            bare.experiment(),
            bare.run().withLimits(new Run.Headroom(3, 3, 1, 50, 2)),
            () -> view,
            () -> {});
    driver = new RollingDriver(new Evictor(api.client), context, victims, () -> now);
    driver.inject();
  }

  @AfterEach
  void close() {
    api.close();
  }

  @Test
  void eachPodWaitsUntilTheLastIsGoneAndItsSuccessorIsReady() {
    driver.renew();
    view =
        Samples.with(
            view, victims.getFirst().withGraceEndsAt(Instant.MAX.minusSeconds(60)), successor(2));
    driver.renew();
    replace(2, false);
    driver.renew();
    assertThat(asked()).containsExactly("web-2");

    for (int ordinal = 2; ordinal >= 0; ordinal--) {
      assertThat(driver.report().proven()).isFalse();
      now = now.plusSeconds(50);
      replace(ordinal, true);
      driver.renew();
      driver.renew();
    }

    assertThat(asked()).containsExactly("web-2", "web-1", "web-0");
    assertThat(driver.report().proven()).isTrue();
    assertThat(driver.report().lastStepAt()).isEqualTo(now.minusSeconds(50));
  }

  @Test
  void aPodThatFailsMeanwhileHoldsTheNextEvictionBack() {
    replace(2, true);
    view = Samples.with(view, Samples.pod("web", 0).withReady(false));

    driver.renew();

    assertThat(asked()).containsExactly("web-2");
  }

  @Test
  void aScaleDownThatLeavesNoRoomStopsItAtTheLimit() {
    replace(2, true);
    var pods = new HashMap<>(view.pods());
    pods.remove("web-0");
    view = Samples.view(List.of(Samples.workload("web", 2)), pods.values());

    now = now.plusSeconds(61);
    driver.renew();

    assertThat(asked()).containsExactly("web-2");
    assertThat(driver.report().trouble()).asString().contains("Inconclusive", "MinReady");
  }

  @Test
  void aPodThatHasLeftTheTargetsSelectorIsSpared() {
    replace(2, true);
    view =
        Samples.with(view, Samples.pod("web", 1).withLabels(Map.of("app", "web", "spare", "yes")));

    driver.renew();

    assertThat(asked()).containsExactly("web-2");
    assertThat(driver.report().trouble()).asString().contains("TargetChanged");
  }

  @Test
  void nothingIsEvictedAfterAWithdrawal() {
    replace(2, true);

    driver.withdraw();
    driver.renew();

    assertThat(asked()).containsExactly("web-2");
  }

  @Test
  void aRefusedEvictionIsTriedAgainAndOneWithNoAnswerIsNot() {
    replace(2, true);
    answer = new TroubledApi.Answer(429, "Too many requests");
    driver.renew();
    assertThat(driver.report().trouble()).isNull();

    answer = new TroubledApi.Answer(504, "Timeout");
    driver.renew();
    answer = ACCEPTED;
    driver.renew();

    assertThat(asked()).containsExactly("web-2", "web-1", "web-1");
    assertThat(driver.report().trouble().verdict()).isEqualTo(Verdict.Inconclusive);
  }

  private void replace(int ordinal, boolean ready) {
    var pods = new HashMap<>(view.pods());
    pods.remove("web-" + ordinal);
    view = Samples.with(view.withPods(pods), successor(ordinal).withReady(ready));
  }

  private static PodState successor(int ordinal) {
    return Samples.pod("web", ordinal).withUid("new-" + ordinal);
  }

  private List<String> asked() {
    return api.requests.stream()
        .map(request -> request.replaceAll(".*/pods/|/eviction", ""))
        .toList();
  }
}
