package dev.shakedown.injector;

import static dev.shakedown.injector.InjectorProcess.counts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.ProcessCounts;
import dev.shakedown.core.fault.traffic.PacketFilter;
import dev.shakedown.injector.linux.ProcFs;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The real injector, on processes that the test has started. */
class ProcessFaultsTest {
  private static final Effect KILL = new Effect.KillContainer(null);
  private static final Effect FREEZE = new Effect.StopContainer(null, 100);
  private static final String[] IDLE = {"sleep", "100"};

  private Hosts hosts;

  @BeforeEach
  void makeHosts() throws IOException {
    Hosts.assumeRoot();
    hosts = new Hosts();
  }

  @AfterEach
  void removeHosts() throws IOException {
    if (hosts != null) {
      hosts.close();
    }
  }

  static Stream<Effect> effects() {
    return Stream.of(KILL, FREEZE, new Effect.StopContainer(null, 50));
  }

  @ParameterizedTest
  @MethodSource("effects")
  void hitsTheWholeContainerAndNoBystander(Effect effect) throws IOException {
    var bystanders = new HashMap<String, Integer>();
    Bystanders.start(hosts).forEach((role, container) -> bystanders.put(role, container.pid()));
    var victim = Container.victim(hosts, "sh", "-c", "sleep 100 & sleep 100 & wait");
    victim.awaitProcesses(3);
    var member = Container.victim(hosts, IDLE);
    var injector = InjectorProcess.ready(hosts, effect);
    bystanders.put("the heir of a chosen pid", Bystanders.takePidOf(member, hosts));
    Supplier<Map<String, String>> wakeUps =
        () ->
            bystanders.entrySet().stream()
                .collect(
                    Collectors.toMap(Map.Entry::getKey, it -> Bystanders.wakeUps(it.getValue())));
    var before =
        await()
            .atMost(InjectorProcess.PATIENCE)
            .until(
                wakeUps::get,
                seen -> seen.values().stream().allMatch(it -> it.contains("sleeping")));

    injector.apply(PacketFilter.NOTHING);
    injector.awaitReport(report -> effect.equals(KILL) || counts(report).stoppedMillis() > 300);
    var seen = ProcessCounts.of(injector.withdraw());

    assertThat(wakeUps.get()).isEqualTo(before);
    assertThat(seen.processes()).isEqualTo(3);
    if (effect.equals(KILL)) {
      assertThat(victim.process.onExit().join().exitValue()).isEqualTo(137);
    } else {
      assertThat(victim.awaitProcesses(3)).allMatch(pid -> ProcFs.tracerOf(pid) == 0);
    }
  }

  @ParameterizedTest
  @CsvSource({"100,BOTH_FROZEN", "80,BOTH_KILLED"})
  void aRestlessVictimRunsAgainInTime(int percent, Mishap mishap) throws IOException {
    assertThat(mishap.timeToRunAgain(hosts, percent)).isLessThan(Mishap.PROMISE);
  }

  @Test
  void aFrozenContainerGetsItsSignalsAfterwardsAndASecondInjectorIsRefused() throws IOException {
    var victim =
        Container.victim(
            hosts,
            "perl",
            "-e",
            "$SIG{TERM} = sub { exit 7 }; $| = 1; print qq(\\n); sleep 1 for 1 .. 100");
    victim.process.inputReader().readLine();
    var injector = InjectorProcess.ready(hosts, FREEZE).apply(PacketFilter.NOTHING);
    injector.awaitReport(report -> counts(report).stoppedMillis() > 0);

    victim.process.toHandle().destroy();
    var second = new InjectorProcess(hosts, Duration.ofMinutes(5), Hosts.VICTIM).assign(FREEZE);

    assertThat(second.trouble()).contains("already traced");
    assertThat(victim.process.isAlive()).isTrue();
    injector.withdraw();
    assertThat(victim.process.onExit().join().exitValue()).isEqualTo(7);
  }

  @Test
  void aFrozenContainerCanBeKilledAndItsSuccessorIsLeftAlone() throws IOException {
    var victim = Container.victim(hosts, IDLE);
    var injector = InjectorProcess.ready(hosts, FREEZE).apply(PacketFilter.NOTHING);
    injector.awaitReport(report -> counts(report).stoppedMillis() > 0);

    var successor = Container.in(hosts, hosts.victim, Container.CGROUP.replace("a1", "c3"), IDLE);
    victim.process.destroyForcibly().onExit().join();

    injector.awaitReport(report -> counts(report).ended());
    assertThat(ProcFs.tracerOf(successor.pid())).isZero();
    assertThat(ProcessCounts.of(injector.withdraw()).processes()).isEqualTo(1);
  }
}
