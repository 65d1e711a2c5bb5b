package dev.shakedown.core.fault.traffic;

import static dev.shakedown.core.fault.traffic.Pods.pod;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Selector;
import dev.shakedown.api.experiment.Direction;
import dev.shakedown.api.experiment.Family;
import dev.shakedown.api.experiment.Traffic;
import dev.shakedown.api.experiment.Traffic.Peer;
import dev.shakedown.api.experiment.Traffic.ServiceName;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.kube.model.PortRef;
import dev.shakedown.core.kube.model.Service;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PeersTest {
  private static final Map<String, String> DB = Map.of("app", "db");
  private static final Peer DB_SERVICE = service("db", null);

  private final NamespaceContents shop =
      NamespaceContents.empty("shop")
          .withPods(
              Stream.of(
                      pod("db-0", DB, "10.0.0.1", "fd00::1"),
                      pod("db-evicted", DB, "10.0.0.2").withFinished(true),
                      pod("web", Map.of("app", "web"), "10.0.0.3"))
                  .collect(toMap(PodState::uid, pod -> pod)))
          .withServices(
              List.of(
                  Samples.service("db", "", 0)
                      .withClusterIps(List.of("10.96.0.1"))
                      .withPorts(
                          List.of(port(15432, new PortRef("sql", 0)), port(80, PortRef.of(9187)))),
                  Samples.service("external", "", 0)
                      .withClusterIps(List.of())
                      .withSelector(null)
                      .withPorts(List.of())));
  private final Peers peers =
      new Peers(shop, Map.of(), Map.of("api.example", Set.of(Cidr.parse("192.0.2.1"))));

  @ParameterizedTest
  @ValueSource(ints = {15432, 5432})
  void aServiceIsItsClusterIpAndItsLivePodsEachWithItsOwnPort(int eitherPort) {
    var filter = peers.filter(to(DB_SERVICE, eitherPort), Direction.Egress);

    assertThat(filter)
        .isEqualTo(
            new PacketFilter(
                List.of(flow("10.0.0.1", 5432), flow("fd00::1", 5432), flow("10.96.0.1", 15432)),
                List.of(),
                false));
  }

  @Test
  void withNoPortsAServiceMeansItsOwnPortsAndNoOthers() {
    assertThat(peers.filter(to(DB_SERVICE), Direction.Egress).outbound())
        .extracting(Flow::port)
        .containsOnly(80, 5432, 9187, 15432);
  }

  @Test
  void ingressFromAServiceComesFromItsPodsToTheVictimsPort() {
    assertThat(peers.filter(to(DB_SERVICE, 8080), Direction.Ingress))
        .isEqualTo(
            new PacketFilter(
                List.of(), List.of(flow("10.0.0.1", 8080), flow("fd00::1", 8080)), false));
  }

  @Test
  void selectedPodsAreAlsoReachedThroughAServiceThatLeadsOnlyToThem() {
    var selected = new Peer(null, Selector.of(DB), null, null);

    assertThat(peers.filter(to(selected), Direction.Egress).outbound())
        .contains(flow("10.0.0.1", Flow.ANY_PORT), flow("10.96.0.1", 15432))
        .doesNotContain(flow("10.0.0.3", Flow.ANY_PORT));
  }

  @Test
  void aServiceOfAnotherNamespaceIsNotItsNamesakeHere() {
    var elsewhere = new Peers(NamespaceContents.empty("web"), Map.of("shop", shop), Map.of());

    assertThat(elsewhere.filter(to(DB_SERVICE), Direction.Egress).outbound()).isEmpty();
    assertThat(elsewhere.filter(to(service("db", "shop")), Direction.Egress))
        .isEqualTo(peers.filter(to(DB_SERVICE), Direction.Egress));
  }

  @Test
  void noPeersMeansBothFamiliesAndBothMeansRepliesToo() {
    var everywhere = List.of(flow("0.0.0.0/0", 0), flow("::/0", 0));

    assertThat(peers.filter(Traffic.ALL, Direction.Both))
        .isEqualTo(new PacketFilter(everywhere, everywhere, true));
  }

  @Test
  void saysWhichPeerLeadsNowhere() {
    assertThat(problem(to(new Peer(null, null, null, "api.example")))).isEmpty();
    assertThat(problem(to(service("bd", null))))
        .contains("peers[0] names Service shop/bd, which does not exist");
    assertThat(problem(to(DB_SERVICE, 443))).contains("has none of the ports [443]");
    assertThat(problem(to(service("external", null)))).contains("has no pods behind it");
    assertThat(problem(to(new Peer(null, null, null, "nowhere.example"))))
        .contains("cannot resolve");
    assertThat(problem(to(new Peer(null, Selector.of(Map.of("app", "x")), null, null))))
        .contains("selects no pod with app=x");
  }

  private String problem(Traffic traffic) {
    return peers.problem(traffic, Direction.Egress, Peers::inTraffic).orElse("");
  }

  private static Traffic to(Peer peer, Integer... ports) {
    return new Traffic(null, List.of(peer), List.of(ports), false);
  }

  private static Peer service(String name, String namespace) {
    return new Peer(new ServiceName(name, namespace), null, null, null);
  }

  private static Service.Port port(int number, PortRef target) {
    return new Service.Port(0, "", number, target, "TCP", "");
  }

  private static Flow flow(String remote, int port) {
    return new Flow(Cidr.parse(remote), port);
  }

  @Test
  void aFamilyLeavesTheOtherOut() {
    var database = new Traffic(null, List.of(DB_SERVICE), List.of(5432), false, Family.IPv6);
    var anyone = new Traffic(null, List.of(), List.of(), false, Family.IPv4);

    assertThat(peers.filter(database, Direction.Egress).outbound())
        .containsExactly(flow("fd00::1", 5432));
    assertThat(peers.filter(anyone, Direction.Ingress).inbound())
        .containsExactly(flow("0.0.0.0/0", Flow.ANY_PORT));
  }

  @Test
  void aPeerWithNoAddressOfTheFamilyIsAProblem() {
    var peer = new Peer(null, null, "192.0.2.0/24", null);

    assertThat(
            peers.problem(
                new Traffic(null, List.of(peer), List.of(), false, Family.IPv6),
                Direction.Both,
                Peers::inTraffic))
        .contains("traffic.peers[0] has no IPv6 address; correct traffic.family, or leave it out");
  }
}
