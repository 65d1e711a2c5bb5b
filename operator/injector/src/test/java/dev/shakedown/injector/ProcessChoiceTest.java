package dev.shakedown.injector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.injector.linux.NamespaceFolder;
import dev.shakedown.injector.linux.NetworkNamespace;
import dev.shakedown.injector.linux.Pidfd;
import dev.shakedown.injector.processes.ContainerProcesses;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which processes count as the victim's. The code under test sends no signal. */
class ProcessChoiceTest {
  private static final String[] IDLE = {"sleep", "100"};

  private Hosts hosts;
  private ContainerProcesses choice;

  @BeforeEach
  void pinTheVictim() throws IOException {
    Hosts.assumeRoot();
    hosts = new Hosts();
    choice = new ContainerProcesses(pin(Hosts.VICTIM), hosts.cgroups, Container.ID);
    hosts.keep(choice::close);
  }

  @AfterEach
  void removeHosts() throws IOException {
    if (hosts != null) {
      hosts.close();
    }
  }

  @Test
  void choosesTheContainerWithItsChildrenAndNoBystander() throws IOException {
    Bystanders.start(hosts);
    var victim = Container.victim(hosts, "sh", "-c", "sleep 100 & sleep 100 & wait");
    var all = victim.awaitProcesses(3);

    assertThat(chosen()).containsExactlyInAnyOrderElementsOf(all).startsWith(victim.pid());
  }

  @Test
  void neverChoosesInitOrItselfWhateverTheirCgroupsSay() throws IOException {
    for (long pid : List.of(1L, ProcessHandle.current().pid())) {
      var folder = Files.createDirectories(hosts.cgroups.resolve("" + pid));
      Files.writeString(folder.resolve("cgroup"), Container.CGROUP);
    }

    assertThat(chosen()).isEmpty();
  }

  @Test
  void aHostNetworkPodHasNoNamespaceToChooseIn() {
    assertThatThrownBy(() -> pin(Hosts.NODE)).hasMessageContaining("the node's own");
  }

  @Test
  void aReusedPidIsNotTheProcessThatWasChosen() throws IOException {
    var victim = Container.victim(hosts, IDLE);
    var held = choice.find().getFirst();

    var stranger = Bystanders.takePidOf(victim, hosts);

    assertThat(held.pid()).isEqualTo(stranger);
    assertThat(held.hasEnded()).isTrue();
    assertThat(chosen()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "pod", "../../self", "abcdef|.*"})
  void refusesWhatIsNoId(String id) {
    assertThatThrownBy(() -> new ContainerProcesses(pin(Hosts.VICTIM), hosts.cgroups, id))
        .hasMessageContaining("not a container's id");
  }

  private NetworkNamespace pin(String address) throws IOException {
    return hosts.keep(
        new NamespaceFolder(hosts.folder)
            .pin(List.of(Cidr.parse(address)), List.of(Cidr.parse(Hosts.NODE))));
  }

  private List<Integer> chosen() throws IOException {
    return choice.find().stream().map(Pidfd::pid).toList();
  }
}
