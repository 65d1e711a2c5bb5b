package dev.shakedown.core.fault.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.core.fault.injection.Effect.AlterRequests;
import dev.shakedown.core.fault.injection.InjectorCounts;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestFaultTest {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES, JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .build();

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "'CANCELLED', 1",
        "'DEADLINE_EXCEEDED', 4",
        "'UNAVAILABLE', 14",
        "'UNAUTHENTICATED', 16",
        "8, 8"
      })
  void aGrpcStatusIsANameOrANumber(String status, int code) throws IOException {
    var fault = read("port: 80, respond: {percent: 1, grpcStatus: %s}".formatted(status));

    assertThat(fault.effect().grpcStatus()).isEqualTo(code);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          port: 80, respond: {percent: 1, status: 503} | false
          port: 80, respond: {percent: 1, grpcStatus: 14} | true
          port: 80, drop: 1, reconnect: true | true
          peer: {host: 'db'}, drop: 1 | true
          peer: {host: 'db'}, drop: 1, reconnect: false | false
          """)
  void onlyASpecWithANewFieldResetsOpenConnections(String options, boolean resets)
      throws IOException {
    var spec = read(options).spec();
    var stored = JSON.readValue(JSON.writeValueAsString(spec), spec.getClass());

    assertThat(new RequestFault(stored).effect().reconnect()).isEqualTo(resets);
  }

  @Test
  void aPeerThatIsNoBlockIsRejectedByItsOwnField() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("peer: {cidr: '1::2::3'}, drop: 1"))
        .withMessageStartingWith("fault.requests.peer.cidr must be");
  }

  @Test
  void theProofOfADelayGivesItsMedianAndWhatPassedUnread() throws IOException {
    var seen = new InjectorCounts(4, 4, 0, 501_000, Map.of(AlterRequests.TLS, 2L));

    assertThat(read("port: 80, delay: '500ms'").proof(Map.of("web", seen)))
        .isEqualTo(
            new Proof(
                true,
                "4 of 4 matching requests were delayed, by a median of 501ms. 2 TLS connections"
                    + " passed unread.",
                Map.of("requestsMatched", 4L, "requestsAltered", 4L, "tlsConnections", 2L),
                "501ms"));
  }

  @Test
  void theProofOwnsUpToTheConnectionsThatItReset() throws IOException {
    var seen = new InjectorCounts(9, 1, 0, 0, Map.of(AlterRequests.RECONNECTED, 1L));

    assertThat(read("peer: {host: 'db'}, drop: 10").proof(Map.of("web", seen)).message())
        .endsWith("altered. It began by resetting 1 open connection.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          port: 443, drop: 9 | 0 | tlsConnections | 3 connections to port 443 of web used TLS | use a packet fault
          peer: {host: 'db'}, drop: 9 | 0 | otherProtocolConnections | 3 connections from web to the peer carried neither | use a packet fault
          port: 80, drop: 9 | 0 | none | No request on a new connection to port 80 of web | set reconnect: true
          peer: {host: 'db'}, drop: 9 | 0 | connectionsReset | No request from web to the peer matched | check the port and match
          port: 80, respond: {percent: 9, grpcStatus: 14} | 5 | none | None of 5 matching requests | give respond.status
          """)
  void withNothingAlteredItSaysWhatWasSeenAndWhatToDo(
      String options, long matched, String tally, String seen, String remedy) throws IOException {
    var proof =
        read(options).proof(Map.of("web", new InjectorCounts(matched, 0, 0, 0, Map.of(tally, 3L))));

    assertThat(proof.proven()).isFalse();
    assertThat(proof.message()).startsWith(seen).contains(remedy);
  }

  private static RequestFault read(String options) throws IOException {
    return (RequestFault)
        FaultCatalogue.parse(JSON.readValue("{requests: {" + options + "}}", FaultSpec.class));
  }
}
