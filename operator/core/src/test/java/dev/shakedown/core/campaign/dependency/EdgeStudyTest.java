package dev.shakedown.core.campaign.dependency;

import static dev.shakedown.core.campaign.dependency.Runs.DB;
import static dev.shakedown.core.campaign.dependency.Runs.EVERY_FAULT;
import static dev.shakedown.core.campaign.dependency.Runs.REFUSED;
import static dev.shakedown.core.campaign.dependency.Runs.measured;
import static dev.shakedown.core.campaign.dependency.Runs.observed;
import static dev.shakedown.core.campaign.dependency.Runs.survey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Dependency.Need;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class EdgeStudyTest {
  private static final String WAITS = "calls: 6, requestsWaiting: 6, ";
  private static final Run QUIET = measured(0, "10ms", "");
  private static final Run FAILS_SLOWLY =
      measured(
          3, "1.8s", WAITS + "requestsFailed: 3, timeout: 600ms, attempts: 3, answeredAfter: 1.8s");
  private static final Run FAILS_AT_ONCE =
      measured(4, "10ms", WAITS + "requestsFailed: 4, attempts: 3");
  private static final Run HOLDS = measured(0, "550ms", WAITS + "answeredAfter: 550ms");
  private static final Run FALLS_BACK =
      measured(0, "410ms", WAITS + "timeout: 400ms, attempts: 1, answeredAfter: 410ms");
  private static final Run REFUSALS_IGNORED = measured(0, "10ms", WAITS + "attempts: 1");
  private static final Map<String, Run> HARD =
      Map.of("slow", FAILS_SLOWLY, "margin", HOLDS, "down", FAILS_AT_ONCE, "reset", FAILS_AT_ONCE);

  private final Map<String, ExperimentSpec> steps = new LinkedHashMap<>();

  @Test
  void aHardCallTakesFourRuns() {
    Dependency edge = study(HARD).dependency();

    assertThat(steps.keySet()).containsExactly("slow", "margin", "down", "reset");
    assertThat(steps.get("margin").fault().latency().delay()).isEqualTo("540ms");
    assertThat(edge)
        .extracting(
            Dependency::need,
            Dependency::timeout,
            Dependency::attempts,
            Dependency::tolerates,
            Dependency::reason)
        .containsExactly(Need.Hard, "600ms", 3, "540ms", null);
  }

  @Test
  void aDelayThatBreaksIsLoweredAndOnlyOneThatHeldIsReported() {
    Dependency edge =
        study(with(HARD, Map.of("margin", FAILS_AT_ONCE, "margin-2", HOLDS))).dependency();

    assertThat(edge.tolerates())
        .isEqualTo("320ms")
        .isEqualTo(steps.get("margin-2").fault().latency().delay());
  }

  @Test
  void aPoolThatDialsWhileRequestsWaitAddsNoAttempts() {
    Run retries = measured(4, "10ms", WAITS + "attempts: 5, answeredAfter: 20ms");
    Run refills = measured(4, "610ms", WAITS + "attempts: 5, answeredAfter: 610ms");

    assertThat(study(with(HARD, Map.of("reset", retries))).dependency().attempts()).isEqualTo(5);
    assertThat(study(with(HARD, Map.of("reset", refills))).dependency().attempts()).isEqualTo(3);
  }

  @Test
  void aCallWithAFallbackIsSoft() {
    EdgeFacts facts = study(Map.of("slow", FALLS_BACK, "reset", REFUSALS_IGNORED));

    assertThat(steps.keySet()).containsExactly("slow", "load", "down", "reset");
    assertThat(facts.dependency().need()).isEqualTo(Need.Soft);
    assertThat(facts.failsWhenSlow()).isNull();
  }

  @Test
  void aCallWithAFallbackAndNoTimeoutIsSoftAndFailsWhenSlow() {
    EdgeFacts facts =
        study(
            Map.of(
                "slow",
                measured(0, "10s", WAITS + "waited: 10s"),
                "margin",
                HOLDS,
                "down",
                measured(4, "3s", ""),
                "reset",
                REFUSALS_IGNORED));

    assertThat(facts.dependency())
        .extracting(Dependency::need, Dependency::timeout, Dependency::reason)
        .containsExactly(Need.Soft, null, "It has no timeout under 10s.");
    assertThat(facts.waited()).isEqualTo(Duration.ofSeconds(10));
    assertThat(facts.failsWhenSlow().what()).contains("took up to 10s");
  }

  @Test
  void aCallThatNoRequestWaitsForIsBackground() {
    Dependency edge =
        study(Map.of("slow", measured(0, "10ms", "calls: 3, timeout: 700ms"))).dependency();

    assertThat(edge)
        .extracting(Dependency::need, Dependency::timeout, Dependency::attempts)
        .containsExactly(Need.Background, "700ms", null);
  }

  @Test
  void aCallOnATimerThatFallsIntoASlowRequestIsStillBackground() {
    String timing = "calls: 3, timeout: 700ms, answeredAfter: 200ms, requestsWaiting: ";

    assertThat(study(Map.of("slow", measured(0, "210ms", timing + 2))).dependency().need())
        .isEqualTo(Need.Background);
    assertThat(study(Map.of("slow", measured(0, "210ms", timing + 6))).dependency().need())
        .isEqualTo(Need.Soft);
  }

  @Test
  void requestsThatAnotherPodLosesMakeNoCallHard() {
    assertThat(study(Map.of("reset", measured(3, "10ms", ""))).dependency().need())
        .isEqualTo(Need.Background);
    assertThat(
            study(Map.of("slow", FALLS_BACK, "reset", measured(3, "10ms", WAITS)))
                .dependency()
                .need())
        .isEqualTo(Need.Unknown);
  }

  @Test
  void aFailureThatTheProbesNeverSawTakesItsNeedFromTheCallAbove() {
    Run hidden = measured(0, "10ms", WAITS + "requestsFailed: 4");
    EdgeFacts below = study(with(HARD, Map.of("down", hidden, "reset", hidden)));
    var web = new Call(Call.SERVICE, "shop", "web", 80);
    EdgeFacts retries = study("gateway", web, EVERY_FAULT, HARD::get);
    EdgeFacts fallsBack =
        study(
            "gateway", web, EVERY_FAULT, key -> key.equals("slow") ? FALLS_BACK : REFUSALS_IGNORED);

    assertThat(needAmong(below)).isEqualTo(Need.Unknown);
    assertThat(needAmong(below, retries)).isEqualTo(Need.Hard);
    assertThat(needAmong(below, fallsBack)).isEqualTo(Need.Soft);
  }

  @Test
  void aPodThatDoesNotDialAfterAResetIsWatched() {
    Map<String, Run> dead = with(HARD, Map.of("reset", measured(0, "10ms", "requestsFailed: 6")));

    assertThat(study(with(dead, Map.of("reconnect", observed(9)))).neverReconnects().pod())
        .isEqualTo("web-0");
    assertThat(steps.get("reconnect").target().pod()).isEqualTo("web-0");
    assertThat(study(with(dead, Map.of("reconnect", observed(9, DB)))).neverReconnects()).isNull();
    assertThat(study(with(dead, Map.of("reconnect", observed(0)))).neverReconnects()).isNull();
    assertThat(study(with(dead, Map.of("reconnect", REFUSED))).neverReconnects()).isNull();
  }

  @Test
  void nothingMoreIsForcedOnACallerThatDidNotRecover() {
    EdgeFacts facts = study(with(HARD, Map.of("down", Runs.stillFailing(FAILS_AT_ONCE))));

    assertThat(steps.keySet()).containsExactly("slow", "margin", "down");
    assertThat(facts.neverReconnects().step()).isEqualTo("down");
  }

  @Test
  void aRunOnAnIdlePodIsRepeatedOnAnother() {
    Run idle = QUIET.withProof(QUIET.proof().withTiming(QUIET.proof().timing().withRequests(0)));

    EdgeFacts facts = study(with(HARD, Map.of("slow", idle, "slow-2", FAILS_SLOWLY)));

    assertThat(steps.get("slow-2").target().avoid()).containsExactly("web-0");
    assertThat(facts.dependency().timeout()).isEqualTo("600ms");
  }

  @Test
  void threeRefusalsEndTheStudyWithTheirReason() {
    Dependency edge = study("web", DB, EVERY_FAULT, _ -> REFUSED).dependency();

    assertThat(steps).hasSize(3);
    assertThat(edge)
        .extracting(Dependency::basis, Dependency::need, Dependency::reason)
        .containsExactly(Dependency.Basis.Observed, Need.Unknown, REFUSED.message());
  }

  @Test
  void aProbeThatIsSlowedDownKeepsAllElse() {
    Verify verify =
        new KubernetesSerialization()
            .unmarshal(
                """
                faults: [latency]
                probes:
                  - {name: get, tcp: {service: web, send: "GET k", family: IPv6}}
                  - {name: health, grpc: {service: web, family: IPv4}}
                """,
                Verify.class);
    var caller =
        new Caller(
            new ResourceRef("Deployment", "shop", "web"), 2, List.of("web"), List.of(), List.of());

    List<Probe> probes =
        new CallSurvey(caller, verify, Map.of("observe", observed(9, DB)))
            .study(DB, Map.of())
            .next()
            .orElseThrow()
            .spec()
            .probes();

    assertThat(probes)
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*(rate|timeout|expect)")
        .isEqualTo(verify.probes());
  }

  @Test
  void aCallersOnlyPodIsLeftAlone() {
    EdgeStudy study =
        survey("web", 1, EVERY_FAULT, Map.of("observe", observed(9, DB))).study(DB, Map.of());

    assertThat(study.next()).isEmpty();
    assertThat(study.facts().dependency().reason()).contains("add a replica");
  }

  @Test
  void aSurveyTriesAnotherPodOnlyIfTheFirstGotNoRequest() {
    assertThat(survey("web", 3, EVERY_FAULT, Map.of("observe", observed(9, DB))).next()).isEmpty();
    assertThat(survey("web", 3, EVERY_FAULT, Map.of("observe", observed(0))).next())
        .hasValueSatisfying(
            step -> assertThat(step.spec().target().avoid()).containsExactly("web-0"));
  }

  @Test
  void whateverItsRunsShowAStudyEndsKeepsToTheListedFaultsAndExplainsEachGap() {
    List<Run> results =
        List.of(
            REFUSED,
            QUIET,
            FAILS_SLOWLY,
            FAILS_AT_ONCE,
            HOLDS,
            FALLS_BACK,
            REFUSALS_IGNORED,
            measured(0, "10s", WAITS + "waited: 10s"),
            observed(0));
    for (int seed = 0; seed < 300; seed++) {
      var random = new Random(seed * 7919L);
      List<String> faults =
          List.of(EVERY_FAULT.split(", ", 3)).stream().filter(_ -> random.nextInt(3) > 0).toList();

      Dependency edge =
          study(
                  "web",
                  DB,
                  String.join(", ", faults),
                  _ -> results.get(random.nextInt(results.size())))
              .dependency();

      assertThat(steps.values())
          .as("seed %d", seed)
          .map(spec -> FaultCatalogue.parse(spec.fault()).name())
          .allMatch(fault -> faults.contains(fault) || fault.equals("observe"));
      if (edge.need() == Need.Unknown
          || edge.timeout() == null
          || edge.attempts() == null
          || edge.tolerates() == null) {
        assertThat(edge.reason()).as("seed %d: %s", seed, edge).isNotBlank();
      }
    }
  }

  private static Need needAmong(EdgeFacts... edges) {
    return EdgeFacts.together(List.of(edges)).getFirst().dependency().need();
  }

  private static Map<String, Run> with(Map<String, Run> runs, Map<String, Run> changes) {
    var changed = new HashMap<>(runs);
    changed.putAll(changes);
    return changed;
  }

  private EdgeFacts study(Map<String, Run> results) {
    return study("web", DB, EVERY_FAULT, key -> results.getOrDefault(key, QUIET));
  }

  private EdgeFacts study(String caller, Call call, String faults, Function<String, Run> results) {
    CallSurvey survey = survey(caller, 2, faults, Map.of("observe", observed(9, call)));
    var runs = new HashMap<String, Run>();
    EdgeStudy study = survey.study(call, runs);
    steps.clear();
    for (var next = study.next(); next.isPresent(); next = study.next()) {
      assertThat(steps.put(next.get().key(), next.get().spec())).isNull();
      assertThat(steps).hasSizeLessThan(20);
      runs.put(next.get().key(), results.apply(next.get().key()));
    }
    return study.facts();
  }
}
