package dev.shakedown.sandbox.kubelet;

import dev.shakedown.sandbox.host.Home;
import dev.shakedown.sandbox.host.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Says which container each process is in, as {@code cgroups/PID/cgroup}, since the sandbox changes
 * no real cgroup. Only a pod with {@code hostPID} has use for that, so the files are kept up to
 * date only while one runs.
 *
 * <p>A container's guard gets a file too. It is in the machine's own network namespace, so it
 * stands in for a runtime's helper, such as conmon.
 */
final class CgroupFiles {
  private static final Logger LOG = LoggerFactory.getLogger(CgroupFiles.class);
  private static final Duration REFRESH = Duration.ofMillis(500);

  private final Path folder;
  private final Map<Process, String> containers = new ConcurrentHashMap<>();
  private final Map<Long, String> published = new HashMap<>();
  private long refreshedAt = System.nanoTime();

  CgroupFiles(Home home) {
    folder = home.root().resolve("cgroups");
  }

  void add(Process main, String containerId, boolean hostPid) {
    containers.put(main, containerId);
    var unused = main.onExit().thenRun(() -> containers.remove(main));
    if (hostPid) {
      refresh(Duration.ZERO);
      Thread.startVirtualThread(() -> refreshWhileAlive(main));
    }
  }

  private void refreshWhileAlive(Process reader) {
    try {
      while (!reader.waitFor(REFRESH)) {
        refresh(REFRESH.dividedBy(2));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void refresh(Duration unlessYoungerThan) {
    if (System.nanoTime() - refreshedAt < unlessYoungerThan.toNanos()) {
      return;
    }
    try {
      Map<Long, String> now = members();
      for (long pid : List.copyOf(published.keySet())) {
        if (!now.containsKey(pid)) {
          Files.deleteIfExists(folder.resolve(pid + "/cgroup"));
          Files.deleteIfExists(folder.resolve(Long.toString(pid)));
          published.remove(pid);
        }
      }
      for (var member : now.entrySet()) {
        if (!member.getValue().equals(published.put(member.getKey(), member.getValue()))) {
          var own = Files.createDirectories(folder.resolve(member.getKey().toString()));
          Files.writeString(own.resolve("cgroup"), "0::/sandbox/" + member.getValue() + "\n");
        }
      }
    } catch (IOException e) {
      LOG.warn("The files under {} may be out of date", folder, e);
    }
    refreshedAt = System.nanoTime();
  }

  /** A process is a container's if it, or one of its ancestors, is in that container's session. */
  private Map<Long, String> members() {
    var bySession = new HashMap<Long, String>();
    containers.forEach((main, id) -> bySession.put(main.pid(), id));
    var all = new HashMap<Long, Kin>();
    ProcessHandle.allProcesses()
        .forEach(it -> Kin.of(it.pid()).ifPresent(kin -> all.put(it.pid(), kin)));
    var members = new HashMap<Long, String>();
    for (long pid : all.keySet()) {
      Stream.iterate(all.get(pid), Objects::nonNull, kin -> all.get(kin.parent()))
          .limit(all.size())
          .map(kin -> bySession.get(kin.session()))
          .filter(Objects::nonNull)
          .findFirst()
          .or(() -> Optional.ofNullable(bySession.get(pid)))
          .ifPresent(id -> members.put(pid, id));
    }
    return members;
  }

  private record Kin(long parent, long session) {
    static Optional<Kin> of(long pid) {
      return Processes.stat(pid)
          .map(it -> new Kin(Long.parseLong(it.get(1)), Long.parseLong(it.get(3))));
    }
  }
}
