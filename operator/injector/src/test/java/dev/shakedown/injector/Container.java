package dev.shakedown.injector;

import static org.awaitility.Awaitility.await;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A process that a test started, with the cgroup file that a runtime would have given it. Its
 * descendants get theirs on {@link #publish}.
 */
final class Container implements Closeable {
  static final String ID = "a1".repeat(32);
  static final String CGROUP = "0::/kubepods.slice/cri-containerd-" + ID + ".scope\n";

  final Process process;
  private final Path cgroups;
  private final String cgroup;
  private final Set<ProcessHandle> descendants = new HashSet<>();

  private Container(Path cgroups, String cgroup, List<String> command) throws IOException {
    this.cgroups = cgroups;
    this.cgroup = cgroup;
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    publish();
  }

  /** Returns once the process is in that host's network namespace. */
  static Container in(Hosts hosts, Hosts.Host host, String cgroup, String... command)
      throws IOException {
    var file = Path.of("/run/netns", host.name);
    var line = Stream.concat(Stream.of("nsenter", "--net=" + file), Stream.of(command)).toList();
    var container = hosts.keep(new Container(hosts.cgroups, cgroup, line));
    var own = Path.of("/proc/" + container.pid() + "/ns/net");
    await().atMost(InjectorProcess.PATIENCE).until(() -> Files.isSameFile(own, file));
    return container;
  }

  static Container victim(Hosts hosts, String... command) throws IOException {
    return in(hosts, hosts.victim, CGROUP, command);
  }

  /** In the network namespace of the injector itself. */
  static Container onNode(Hosts hosts, String cgroup, String... command) throws IOException {
    return hosts.keep(new Container(hosts.cgroups, cgroup, List.of(command)));
  }

  int pid() {
    return (int) process.pid();
  }

  /** Returns the pids of the process and of its descendants. */
  List<Integer> publish() throws IOException {
    var now = process.descendants().toList();
    descendants.addAll(now);
    var pids =
        Stream.concat(Stream.of(process.toHandle()), now.stream())
            .map(it -> (int) it.pid())
            .toList();
    for (int pid : pids) {
      Files.writeString(
          Files.createDirectories(cgroups.resolve("" + pid)).resolve("cgroup"), cgroup);
    }
    return pids;
  }

  /** Waits until it has this many processes in all. */
  List<Integer> awaitProcesses(int count) {
    return await()
        .atMost(InjectorProcess.PATIENCE)
        .until(this::publish, pids -> pids.size() == count);
  }

  @Override
  public void close() {
    if (process.isAlive()) {
      process.descendants().forEach(descendants::add);
    }
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
