package dev.shakedown.core.fault;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentSpecBuilder;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.core.fault.traffic.Pods;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.kube.model.PortRef;
import dev.shakedown.core.kube.model.Service;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a fault says of its own options before it is injected, and how it meets a request. */
class MistakesTest {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES, JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .build();
  private static final ExperimentSpec EIGHT_SECONDS =
      ExperimentSpecBuilder.builder().duration("8s").build();
  private static final PodState WEB = pod("web", 8080, 9090);
  private static final PodState DB = pod("db", 5432);
  private static final NamespaceContents VIEW =
      NamespaceContents.empty("shop")
          .withPods(Map.of("web", WEB, "db", DB))
          .withServices(
              List.of(
                  Samples.service("db", "", 80)
                      .withPorts(
                          List.of(new Service.Port(0, "", 80, PortRef.of(5432), "TCP", "")))));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          podKill: {gracePeriod: '0s'} | fault.podKill.gracePeriod is 0s
          podKill: {gracePeriod: '30ms'} | fault.podKill.gracePeriod is 30ms
          partition: {traffic: {peers: [{service: {name: 'db'}}], ports: [5433]}} | fault.partition.traffic.ports names 5433, but Service db has [80, 5432] and web has [8080, 9090]
          latency: {delay: '1s', traffic: {peers: [{service: {name: 'db'}}], ports: [80, 8080]}} | fault.latency.traffic.ports names 8080, but Service db has [80, 5432],
          packetLoss: {percent: 1, traffic: {peers: [{podSelector: {matchLabels: {app: 'db'}}}], ports: [1]}} | fault.packetLoss.traffic.ports names 1, but peers[0] has [80, 5432],
          connectionReset: {traffic: {direction: 'Ingress', ports: [80]}} | fault.connectionReset.traffic.ports names 80, but web has [8080, 9090],
          requests: {port: 80, drop: 1} | fault.requests.port names 80, but web has [8080, 9090],
          requests: {peer: {service: {name: 'db'}}, port: 8080, drop: 1} | fault.requests.port names 8080, but Service db has [80, 5432],
          connectionExhaustion: {port: 80, connections: 1} | fault.connectionExhaustion.port names 80,
          """)
  void aLikelyMistakeIsOneWarningThatNamesTheField(String options, String warning)
      throws IOException {
    var fault = read(options);

    assertThat(fault.warnings(EIGHT_SECONDS, List.of(WEB), VIEW))
        .singleElement()
        .asString()
        .startsWith(warning);
    assertThat(fault.objection(EIGHT_SECONDS, List.of(WEB), VIEW)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "podKill: {gracePeriod: '1s'}",
        "dnsFailure: {}",
        "requests: {port: 9090, drop: 1}",
        "partition: {traffic: {ports: [443]}}",
        "partition: {traffic: {peers: [{service: {name: 'db'}}], ports: [80, 5432, 8080]}}",
        "partition: {traffic: {peers: [{service: {name: 'db'}}, {host: 'example.com'}], ports:"
            + " [443]}}",
        "partition: {traffic: {peers: [{service: {name: 'db', namespace: 'other'}}], ports: [443]}}"
      })
  void whatMayBeRightGetsNoWarning(String options) throws IOException {
    assertThat(read(options).warnings(EIGHT_SECONDS, List.of(WEB), VIEW)).isEmpty();
  }

  @Test
  void aPodThatDeclaresNoPortMayListenOnAny() throws IOException {
    assertThat(
            read("requests: {port: 80, drop: 1}")
                .warnings(EIGHT_SECONDS, List.of(pod("bare")), VIEW))
        .isEmpty();
  }

  @Test
  void aDelayOfRequestsAsLongAsTheFaultIsRefused() throws IOException {
    assertThat(
            read("requests: {port: 8080, delay: '500m'}")
                .objection(EIGHT_SECONDS, List.of(WEB), VIEW))
        .map(Ending::reason)
        .contains("DelayTooLong");
  }

  @Test
  void theCallsOfAMeshedVictimAreRefused() throws IOException {
    var fault = read("requests: {peer: {host: 'db'}, drop: 1}");

    assertThat(fault.objection(EIGHT_SECONDS, List.of(WEB.withMeshed(true)), VIEW))
        .map(Ending::reason)
        .contains("MeshHidesCalls");
  }

  @ParameterizedTest
  @CsvSource({"500m, 0s, true", "8s, 0s, true", "9s, 2s, false", "500ms, 0s, false"})
  void aDelayThatNoPacketCouldSitOutIsRefused(String delay, String jitter, boolean refused)
      throws IOException {
    var fault = read("latency: {delay: '%s', jitter: '%s'}".formatted(delay, jitter));

    assertThat(fault.objection(EIGHT_SECONDS, List.of(WEB), VIEW).map(Ending::reason))
        .isEqualTo(refused ? Optional.of("DelayTooLong") : Optional.empty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          podKill: {} | false | false | 0
          dnsFailure: {} | false | true | 0
          partition: {traffic: {ports: [8080]}} | true | true | 0
          partition: {traffic: {direction: 'Egress', ports: [8080]}} | false | true | 0
          connectionReset: {traffic: {peers: [{service: {name: 'db'}}]}} | false | true | 0
          packetLoss: {percent: 99} | true | false | 0
          latency: {delay: '1s', jitter: '200ms'} | true | false | 800
          networkPolicy: {direction: 'Egress'} | false | true | 0
          requests: {port: 8080, match: {path: '/cart'}, drop: 5} | true | false | 0
          requests: {port: 8080, match: {method: 'POST'}, drop: 100} | false | true | 0
          requests: {port: 8080, delay: '2s'} | true | false | 2000
          requests: {port: 8080, peer: {host: 'db'}, delay: '2s'} | false | false | 2000
          requests: {port: 8080, respond: {percent: 50, grpcStatus: 14}} | false | false | 0
          connectionExhaustion: {port: 9090, connections: 1} | false | false | 0
          """)
  void eachFaultKnowsWhatItDoesToARequest(
      String options, boolean direct, boolean blocks, long millis) throws IOException {
    assertThat(read(options).impactOn(8080, "GET", "/cart/1"))
        .isEqualTo(new RequestImpact(direct, blocks, Duration.ofMillis(millis)));
  }

  private static PodState pod(String name, Integer... ports) {
    return Pods.pod(name, Map.of("app", name)).withPorts(List.of(ports));
  }

  private static Fault read(String options) throws IOException {
    return FaultCatalogue.parse(JSON.readValue("{" + options + "}", FaultSpec.class));
  }
}
