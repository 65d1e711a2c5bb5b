package dev.shakedown.injector;

import static dev.shakedown.injector.Hosts.PEER;
import static dev.shakedown.injector.Hosts.VICTIM;
import static dev.shakedown.injector.Hosts.VICTIM6;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.Message;
import dev.shakedown.core.fault.injection.Message.Stage;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A fault ends by itself, whatever dies or hangs. */
class LeaseTest extends WithHosts {
  private static final Duration PROMISE = Duration.ofSeconds(10);
  private static final Effect PARTITION = new Effect.Drop(100);

  private String before;

  @BeforeEach
  void giveTheVictimRulesAndAQdiscOfItsOwn() throws IOException {
    hosts.victim.nft(
        "table inet own { chain in { type filter hook input priority 0; tcp dport 9 drop; }; }");
    hosts.victim.run("tc qdisc add dev eth1 root pfifo limit 999");
    before = hosts.victim.rulesAndQdiscs();
  }

  static Stream<Effect> packetEffects() {
    return Stream.of(delay(5000), PARTITION, new Effect.Reset(), new Effect.LimitRate(80));
  }

  @ParameterizedTest
  @MethodSource("packetEffects")
  void theKernelEndsTheFaultOfAKilledInjectorAndARestartRemovesItsRules(Effect effect)
      throws IOException {
    var injector = inject(effect, EVERYTHING);
    assertThat(trafficIsNormal()).isFalse();

    injector.signal("KILL");
    injector.disconnect();

    awaitNormalTraffic();
    assertThat(hosts.victim.run("nft list tables")).contains("shakedown_");
    injector.start();
    assertThat(injector.awaitExit()).isZero();
    assertThat(hosts.victim.rulesAndQdiscs()).isEqualTo(before);
  }

  @Test
  void theKernelKillsAFrozenInjectorWhichFreesItsQueue() throws IOException {
    var injector = inject(delay(600_000), EVERYTHING);
    assertThat(trafficIsNormal()).isFalse();

    injector.signal("STOP");

    await().atMost(PROMISE).until(() -> !injector.isAlive());
    assertThat(injector.awaitExit()).as("killed by SIGKILL").isEqualTo(128 + 9);
    assertThat(hosts.victim.run("cat /proc/net/netfilter/nfnetlink_queue")).isEmpty();
    assertThat(trafficIsNormal()).isTrue();
  }

  @Test
  void refusesToBePidOneWhichNoTimerCanKill() throws IOException {
    var injector = new InjectorProcess(hosts, Duration.ofMinutes(5), VICTIM).asPidOne();

    assertThat(injector.assign(PARTITION).trouble()).contains("shareProcessNamespace");
    assertThat(hosts.victim.rulesAndQdiscs()).isEqualTo(before);
  }

  @Test
  void aSilentOperatorEndsTheFault() throws IOException {
    var injector = inject(PARTITION, EVERYTHING);

    injector.stopHeartbeat();

    awaitNormalTraffic();
    assertThat(injector.awaitClean().trouble()).contains("without a heartbeat");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLostOperatorOrSigtermEndsItWithNothingLeft(boolean sigterm) throws IOException {
    var injector = inject(PARTITION, EVERYTHING);

    if (sigterm) {
      injector.signal("TERM");
    } else {
      injector.disconnect();
    }

    assertThat(injector.awaitExit()).isZero();
    assertThat(hosts.victim.rulesAndQdiscs()).isEqualTo(before);
  }

  @Test
  void aStaleOrderStartsNothing() throws IOException {
    var injector = InjectorProcess.ready(hosts, PARTITION);
    long now = injector.latest().clock();

    injector.send(new Message.Apply(now - Message.LEASE.toMillis(), EVERYTHING));

    assertThat(injector.awaitReport(report -> report.clock() > now + 1000).stage())
        .isEqualTo(Stage.READY);
    assertThat(trafficIsNormal()).isTrue();
  }

  @Test
  void itsOwnDeadlineEndsIt() throws IOException {
    var injector = new InjectorProcess(hosts, Duration.ofSeconds(1), VICTIM);

    injector.assign(PARTITION);

    assertThat(injector.awaitClean().trouble()).contains("its own deadline");
  }

  @Test
  void aSecondFaultIsRefusedWhileTheFirstLivesAndSweepsItOnceInert() throws IOException {
    var first = inject(PARTITION, EVERYTHING);
    var second = new InjectorProcess(hosts, Duration.ofMinutes(5), VICTIM).assign(delay(10));
    assertThat(second.trouble()).contains("another run's fault is active");
    assertThat(trafficIsNormal()).isFalse();

    first.signal("KILL");
    awaitNormalTraffic();
    InjectorProcess.ready(hosts, delay(10)).withdraw();

    assertThat(hosts.victim.rulesAndQdiscs()).isEqualTo(before);
  }

  private void awaitNormalTraffic() {
    await().atMost(PROMISE).pollInSameThread().until(this::trafficIsNormal);
  }

  private boolean trafficIsNormal() {
    try {
      return victimReaches(PEER, PORT) && peerReaches(VICTIM6, PORT);
    } catch (IOException reset) {
      return false;
    }
  }
}
