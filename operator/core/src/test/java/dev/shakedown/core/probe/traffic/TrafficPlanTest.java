package dev.shakedown.core.probe.traffic;

import static dev.shakedown.core.kube.Samples.PAGE;
import static dev.shakedown.core.kube.Samples.healthy;
import static dev.shakedown.core.kube.Samples.plan;
import static dev.shakedown.core.kube.Samples.pod;
import static dev.shakedown.core.kube.Samples.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Expect;
import dev.shakedown.api.experiment.Family;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.kube.model.LabelQuery;
import dev.shakedown.core.kube.model.PortRef;
import dev.shakedown.core.kube.model.Service;
import dev.shakedown.core.probe.Sample;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrafficPlanTest {
  private static final Duration QUICK = Duration.ofMillis(1);
  private static final NamespaceContents WEB =
      healthy("web", 3).withServices(List.of(service("web", "", 8080)));

  @ParameterizedTest
  @CsvSource({
    "'',8080,GET http://web:8080/",
    "'',5432,tcp://web:5432",
    "grpc,9000,tcp://web:9000",
    "http,5432,GET http://web:5432/"
  })
  void guessesTheProtocolFromThePort(String portName, int port, String expected) {
    assertThat(only(WEB.withServices(List.of(service("web", portName, port)))).describe())
        .isEqualTo(expected);
  }

  @Test
  void aDerivedProbeForgivesA503OnlyOnTheReadinessPath() {
    TrafficPlan readiness =
        only(
            Samples.with(
                WEB,
                pod("web", 0)
                    .withReadinessPaths(
                        List.of(new PodState.ReadinessPath(8080, "/ready", Map.of())))));

    assertThat(readiness.describe()).endsWith("/ready");
    assertThat(readiness.classify(503, true, QUICK)).isEqualTo(new Sample.Rejection("HTTP 503"));
    assertThat(readiness.classify(500, true, QUICK)).isEqualTo(new Sample.Failure("HTTP 500"));
    assertThat(only(WEB).classify(503, true, QUICK)).isEqualTo(new Sample.Failure("HTTP 503"));
    assertThat(only(WEB).classify(404, true, QUICK)).isEqualTo(Sample.SUCCESS);
  }

  @Test
  void aWrittenProbeCountsOnlyAQuickRefusalAsGraceful() {
    TrafficPlan plan = only(WEB, PAGE.withExpect(Expect.DEFAULTS.withRejectWithin("100ms")));

    assertThat(plan.classify(429, true, QUICK)).isEqualTo(new Sample.Rejection("HTTP 429"));
    assertThat(plan.classify(429, true, Duration.ofSeconds(1)))
        .isEqualTo(new Sample.Failure("HTTP 429"));
    assertThat(plan.classify(404, true, QUICK)).isEqualTo(new Sample.Failure("HTTP 404"));
  }

  @Test
  void twelveConnectionsMakeMeetingOneOfThreePodsAlmostCertain() {
    assertThat(only(WEB).endpoint().connectionsNeeded()).isEqualTo(12);
  }

  @Test
  void aDerivedProbeMeetsOneOfManyPodsWithinASecond() {
    assertThat(only(healthy("web", 30).withServices(WEB.services())).probe().traffic().steadyRate())
        .isEqualTo(136);
  }

  @Test
  void derivesNoProbeOnAServiceThatLeavesTheVictimOut() {
    var leader = Map.of("app", "web", "role", "leader");
    var service = service("leader", "", 8080).withSelector(LabelQuery.of(leader));

    assertThat(
            plan(
                Samples.with(WEB, pod("web", 1).withLabels(leader)).withServices(List.of(service))))
        .isEqualTo(new Choice.Made<>(List.of()));
  }

  @Test
  void derivesNoProbeFromAServiceThatGoesDownWithTheVictimByDesign() {
    var own = Map.of("app", "web", "pod", "web-0");
    NamespaceContents view = Samples.with(WEB, pod("web", 0).withLabels(own));
    Service forOnePod = service("a", "http", 80).withSelector(LabelQuery.of(own));
    Service forPeers =
        service("web", "http", 80)
            .withMeta(Samples.meta("Service", "b"))
            .withPublishesUnready(true);

    assertThat(plan(view.withServices(List.of(forOnePod, forPeers))))
        .isEqualTo(new Choice.Made<>(List.of()));
    assertThat(
            only(view.withServices(List.of(forOnePod, forPeers, WEB.services().getFirst()))).name())
        .isEqualTo("web");
  }

  @Test
  void anAnnotatedPathMustBeOneAndMustExist() {
    Service web = WEB.services().getFirst();

    assertThat(
            only(WEB.withServices(List.of(web.withProbePath("/cart")))).classify(404, true, QUICK))
        .isEqualTo(new Sample.Failure("HTTP 404"));
    assertThat(plan(WEB.withServices(List.of(web.withProbePath("cart\r\nX: y")))))
        .isInstanceOf(Choice.Refused.class)
        .asString()
        .contains("shakedown.dev/probe-path");
  }

  @Test
  void aDenialCountsAsAnAnswerUnlessAMeshProxyMayHaveGivenIt() {
    assertThat(only(WEB).classify(403, true, QUICK)).isEqualTo(Sample.SUCCESS);
    assertThat(only(Samples.with(WEB, pod("web", 0).withMeshed(true))).classify(403, true, QUICK))
        .isEqualTo(new Sample.Failure("HTTP 403"));
  }

  @Test
  void neverReachesANodeThroughAHostNetworkPod() {
    NamespaceContents view = Samples.with(WEB, pod("web", 2).withHostNetwork(true));

    assertThat(plan(view)).isEqualTo(new Choice.Made<>(List.of()));
    assertThat(plan(view, PAGE))
        .isInstanceOf(Choice.Refused.class)
        .asString()
        .contains("hostNetwork pod web-2");
  }

  @Test
  void aHeadlessServiceLeadsToItsReadyPodsOnTheirOwnPort() {
    Service headless =
        service("web", "", 80)
            .withHeadless(true)
            .withClusterIps(List.of())
            .withFamilies(List.of("IPv6", "IPv4"))
            .withPorts(List.of(new Service.Port(0, "", 80, PortRef.of(8080), "TCP", "")));
    NamespaceContents view =
        Samples.with(
            WEB.withServices(List.of(headless)),
            pod("web", 0).withIps(List.of("10.0.0.1", "fd00::1")),
            pod("web", 1).withIps(List.of("10.0.0.2", "fd00::2")),
            pod("web", 2).withIps(List.of("10.0.0.3", "fd00::3")));
    NamespaceContents later =
        Samples.with(
            view,
            view.pods().get("web-0").withReady(false),
            view.pods().get("web-1").withHostNetwork(true));
    TrafficPlan plan = only(view, PAGE);

    assertThat(plan.endpoint().destinations(view))
        .extracting(Endpoint.Destination::ip)
        .containsExactly("fd00::1", "fd00::2", "fd00::3");
    assertThat(only(view, over(Family.IPv4)).endpoint().destinations(later))
        .containsExactly(new Endpoint.Destination("10.0.0.3", 8080));
    assertThat(plan.endpoint().connectionsNeeded()).isEqualTo(3);
    assertThat(plan(view)).as("derived").isEqualTo(new Choice.Made<>(List.of()));
    assertThat(only(view.withServices(List.of(headless.withProbePath("/cart")))).derived())
        .isTrue();
  }

  @Test
  void aFamilyChoosesTheClusterIpAndMustExist() {
    NamespaceContents dual =
        WEB.withServices(
            List.of(service("web", "", 80).withClusterIps(List.of("192.0.2.1", "fd00::9"))));

    assertThat(only(dual, over(Family.IPv6)).endpoint().destinations(dual))
        .containsExactly(new Endpoint.Destination("fd00::9", 80));
    assertThat(plan(WEB, over(Family.IPv6)))
        .asString()
        .contains("ProbeInvalid", "has no IPv6 address");
  }

  private static Probe over(Family family) {
    return PAGE.withHttp(PAGE.http().withFamily(family));
  }

  private static TrafficPlan only(NamespaceContents view, Probe... probes) {
    return (TrafficPlan) Samples.onlyPlan(view, probes);
  }
}
