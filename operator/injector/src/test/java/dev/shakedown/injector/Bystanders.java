package dev.shakedown.injector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.injector.linux.ProcFs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Processes that have one of a victim's two marks, and must be left alone. */
final class Bystanders {
  /** Starts a child with a chosen pid, by clone3, and says so. The child ends with its input. */
  private static final String WITH_PID =
      """
      $| = 1;
      my $wanted = pack("l", $ARGV[0]);
      my $arguments = pack("Q8 P Q2", 0, 0, 0, 0, 17, 0, 0, 0, $wanted, 1, 0);
      my $child = syscall(435, $arguments, length $arguments);
      if ($child == 0) { <STDIN>; exit }
      print "$child\\n";
      wait;
      """;

  private Bystanders() {}

  /** By what each stands for. */
  static Map<String, Container> start(Hosts hosts) throws IOException {
    String[] idle = {"sleep", "100"};
    String other = Container.CGROUP.replace("a1", "b2");
    String conmon = Container.CGROUP.replace("cri-containerd", "crio-conmon");
    var runc =
        Container.victim(
            hosts, "perl", "-e", "$0 = 'runc:[2:INIT]'; $| = 1; print qq(\\n); sleep 100");
    runc.process.inputReader().readLine();
    return Map.of(
        "a sidecar", Container.in(hosts, hosts.victim, other, idle),
        "a neighbour pod", Container.in(hosts, hosts.peer, other, idle),
        "a neighbour that claims the id", Container.in(hosts, hosts.peer, Container.CGROUP, idle),
        "a host-network pod that claims the id", Container.onNode(hosts, Container.CGROUP, idle),
        "conmon", Container.onNode(hosts, conmon, idle),
        "conmon in the pod's network", Container.in(hosts, hosts.victim, conmon, idle),
        "runc during an exec", runc);
  }

  /** Ends a container, and gives its pid to a process of the node. Its cgroup file stays. */
  static int takePidOf(Container ended, Hosts hosts) throws IOException {
    ended.process.destroyForcibly().onExit().join();
    var parent = Container.onNode(hosts, "0::/\n", "perl", "-e", WITH_PID, "" + ended.pid());
    int child = Integer.parseInt(parent.process.inputReader().readLine());
    assumeTrue(child > 0, "needs clone3 with set_tid");
    assertThat(child).isEqualTo(ended.pid());
    return child;
  }

  /** A sleeper that was traced or signalled would have woken, which the kernel counts. */
  static String wakeUps(int pid) {
    return ProcFs.read(Path.of("/proc/" + pid + "/status"))
        .orElseThrow()
        .lines()
        .filter(line -> line.matches("(State|TracerPid|SigPnd|ShdPnd|.*ctxt_switches):.*"))
        .toList()
        .toString();
  }
}
