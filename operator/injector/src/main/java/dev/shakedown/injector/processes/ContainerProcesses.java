package dev.shakedown.injector.processes;

import dev.shakedown.injector.linux.NetworkNamespace;
import dev.shakedown.injector.linux.Pidfd;
import dev.shakedown.injector.linux.ProcFs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Chooses the processes of one container, and signals none.
 *
 * <p>A process is the container's only on two proofs. It is in the pod's network namespace, which
 * rules out the node, other pods and the runtime's helpers. And its cgroup has the container's full
 * id, which rules out the pod's other containers.
 */
public final class ContainerProcesses implements AutoCloseable {
  /** A runtime's ids have 64 digits. One this short could turn up in a cgroup by chance. */
  private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9.]{5,127}");

  /** What runc calls itself while it sets up an exec, when it is already inside the container. */
  private static final String RUNC = "runc:[";

  private final NetworkNamespace network;
  private final Path cgroups;
  private final String id;
  private final Map<Integer, Pidfd> held = new HashMap<>();

  /**
   * Holds nothing until it is asked.
   *
   * @param network from {@link NamespaceFolder#pin}, so neither the node's nor the injector's
   * @param cgroups holds {@code PID/cgroup} for each process, as {@code /proc} does
   */
  public ContainerProcesses(NetworkNamespace network, Path cgroups, String id) throws IOException {
    if (!ID.matcher(id).matches()) {
      throw new IOException("'%s' is not a container's id".formatted(id));
    }
    this.network = network;
    this.cgroups = cgroups;
    this.id = id;
  }

  /** Those that live now. The container's main process comes first. */
  public List<Pidfd> find() throws IOException {
    for (var process : List.copyOf(held.values())) {
      if (process.hasEnded()) {
        held.remove(process.pid());
        process.close();
      }
    }
    for (int pid : ProcFs.processes()) {
      if (!held.containsKey(pid) && belongs(pid)) {
        Pidfd.open(pid).ifPresent(this::holdIfProven);
      }
    }
    return oldestFirst();
  }

  /** As {@link #find}, but throws when there is none. */
  List<Pidfd> require() throws IOException {
    var found = find();
    if (found.isEmpty()) {
      throw new IOException(
          "no process in its network namespace has the id %s in %s/PID/cgroup; the container has ended, or runs in a sandbox such as gVisor or Kata"
              .formatted(id, cgroups));
    }
    return found;
  }

  /** The pid may have changed hands before it was opened, so the proofs are read again. */
  private void holdIfProven(Pidfd process) {
    if (belongs(process.pid()) && !process.hasEnded()) {
      held.put(process.pid(), process);
    } else {
      process.close();
    }
  }

  private boolean belongs(int pid) {
    return pid > 1
        && pid != ProcessHandle.current().pid()
        && ProcFs.networkOf(pid).filter(network::isAt).isPresent()
        && ProcFs.read(cgroups.resolve(pid + "/cgroup")).filter(text -> names(text, id)).isPresent()
        && ProcFs.process(pid).filter(stat -> !stat.name().startsWith(RUNC)).isPresent();
  }

  /**
   * Whether a folder on any of these cgroup paths is the container's: {@code ID}, {@code
   * RUNTIME-ID.scope} or {@code SLICE:RUNTIME:ID}. CRI-O's monitor has {@code crio-conmon-ID}.
   */
  static boolean names(String cgroups, String id) {
    return Pattern.compile(
            "(?<=[/:-])(?<!conmon[:-])" + Pattern.quote(id) + "(\\.scope)?(/|$)", Pattern.MULTILINE)
        .matcher(cgroups)
        .find();
  }

  /** Start times are coarse, so among equals a parent goes before its child. */
  private List<Pidfd> oldestFirst() {
    record Member(Pidfd process, ProcFs.Stat stat) {}
    return held.values().stream()
        .flatMap(it -> ProcFs.process(it.pid()).map(stat -> new Member(it, stat)).stream())
        .sorted(
            Comparator.<Member>comparingLong(member -> member.stat().started())
                .thenComparing(member -> held.containsKey(member.stat().parent())))
        .map(Member::process)
        .toList();
  }

  @Override
  public void close() {
    held.values().forEach(Pidfd::close);
    held.clear();
  }
}
