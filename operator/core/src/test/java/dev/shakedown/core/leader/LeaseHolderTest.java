package dev.shakedown.core.leader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.Samples;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LeaseHolderTest {
  private static final Instant NOW = Instant.parse("2027-01-08T12:00:00Z");
  private static final Duration LENGTH = Duration.ofSeconds(15);
  private static final NamespaceContents WEB =
      Samples.with(
          Samples.healthy("web", 12),
          Samples.pod("web", 1).withIps(List.of("10.0.0.1", "fd00::1")),
          Samples.pod("web", 2).withIps(List.of("10.0.0.12", "fd00::1:2")),
          Samples.pod("web", 3).withHostNetwork(true),
          Samples.pod("web", 4).withName("web-" + "x".repeat(70)),
          Samples.pod("web-1-canary", 0));

  @ParameterizedTest
  @CsvSource({
    "web-1, web-1",
    "web-10, web-10",
    "web-1_0b6f4f5e-8c1d-4e0a-9d57-2f3c1a7b9e10, web-1",
    "web-1-external-controller, web-1",
    "web-1.web.shop.svc.cluster.local, web-1",
    "shop/web-1, web-1",
    "7@web-1, web-1",
    "10.0.0.1:8080, web-1",
    "http://10.0.0.12:8080, web-2",
    "[fd00::1]:8080, web-1",
    "fd00::1:2, web-2",
    "node-3_0b6f4f5e, web-3",
    "web-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_0b6f, web-4"
  })
  void findsThePodInEachFormOfIdentity(String identity, String uid) {
    assertThat(among(identity, NOW, WEB)).isEqualTo(new Choice.Made<>(WEB.pods().get(uid)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "web-12",
        "old-web-1",
        "web-1-canary-0_0b6f",
        "110.0.0.1",
        "node-1",
        "0b6f4f5e",
        "web-"
      })
  void anIdentityThatOnlyResemblesAPodNamesNone(String identity) {
    assertThat(among(identity, NOW, WEB))
        .asString()
        .contains("NoLeader", '"' + identity + "\", which names no running pod");
  }

  @Property(seed = "14")
  void aSuffixNeverMakesItAnotherPod(
      @ForAll @IntRange(min = 5, max = 11) int ordinal, @ForAll long suffix) {
    assertThat(among("web-%d_%x".formatted(ordinal, suffix), NOW, WEB))
        .isEqualTo(new Choice.Made<>(Samples.pod("web", ordinal)));
  }

  @Test
  void aLeaseThatIsReleasedOrHasRunOutHasNoLeader() {
    assertThat(among("", NOW, WEB)).asString().contains("NoLeader", "has no holder");
    assertThat(among("web-0", NOW.minus(LENGTH), WEB)).isInstanceOf(Choice.Made.class);
    assertThat(among("web-0", NOW.minusSeconds(17), WEB))
        .asString()
        .contains("NoLeader", "ran out 2s ago");
  }

  @Test
  void aNewPodDoesNotInheritTheHoldOfItsNamesake() {
    var view = Samples.with(WEB, Samples.pod("web", 0).withCreatedAt(NOW.minusSeconds(2)));

    assertThat(among("web-0_0b6f", NOW.minusSeconds(5), view))
        .asString()
        .contains("NoLeader", "before the present web-0");
  }

  @Test
  void twoPodsOnTheNamedNodeAreNoOneLeader() {
    var view = Samples.with(WEB, Samples.pod("web", 5).withHostNetwork(true).withNode("node-3"));

    assertThat(among("node-3_0b6f", NOW, view))
        .asString()
        .contains("SeveralLeaders", "web-3, web-5");
  }

  private static Choice<PodState> among(
      String identity, Instant renewedAt, NamespaceContents view) {
    return new LeaseHolder("boss", identity, renewedAt, LENGTH)
        .among(Samples.target("web", view), view, NOW);
  }
}
