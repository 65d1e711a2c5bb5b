package dev.shakedown.core.fault.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Call;
import dev.shakedown.core.fault.injection.SeenCalls;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.Samples;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallNamesTest {
  private static final NamespaceContents VIEW =
      Samples.view(
              List.of(Samples.workload("db", 2)),
              List.of(
                  Samples.pod("db", 0).withIps(List.of("10.0.0.1", "fd00::1")),
                  Samples.pod("db", 1).withIps(List.of("10.0.0.2")),
                  Samples.pod("agent", 0).withIps(List.of("10.9.0.1")).withHostNetwork(true)))
          .withServices(List.of(Samples.service("db", "sql", 5432)));

  @ParameterizedTest
  @CsvSource({
    "192.0.2.1, 5432, Service db",
    "10.0.0.1, 5432, Service db",
    "fd00::1, 5432, Service db",
    "10.0.0.2, 9187, StatefulSet db",
    "10.9.0.1, 10250, External 10.9.0.1",
    "2001:db8:0:0:1:0:0:0, 443, External 2001:db8:0:0:1::"
  })
  void namesAPeer(String address, int port, String expected) {
    Call call = name(address, port, 1);

    assertThat(call.kind() + " " + call.name()).isEqualTo(expected);
  }

  @Test
  void thePodsOfOneServiceAreOnePeer() {
    assertThat(CallNames.merged(List.of(name("10.0.0.2", 5432, 2), name("10.0.0.1", 5432, 3))))
        .singleElement()
        .extracting(Call::connections, Call::addresses)
        .containsExactly(5L, List.of("10.0.0.1", "10.0.0.2"));
  }

  @Test
  void keepsTheHundredBusiestPeers() {
    List<Call> many =
        IntStream.rangeClosed(1, 150).mapToObj(i -> name("203.0.113." + i, 443, i)).toList();

    assertThat(CallNames.merged(many)).hasSize(100).allMatch(call -> call.connections() > 50);
  }

  private static Call name(String address, int port, long count) {
    var dialled = new SeenCalls.Dialled(Cidr.parse(address), port, false, count);
    return CallNames.within(VIEW, true, dialled).orElseGet(() -> CallNames.external(dialled));
  }
}
