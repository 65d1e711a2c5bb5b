package dev.shakedown.sandbox.host;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Starts processes that cannot outlive the sandbox, and whose children cannot outlive them. */
public final class Processes implements AutoCloseable {
  /**
   * Each command leads a new process group, with a guard in it that reads a pipe from this JVM. The
   * pipe closes when the command ends or the JVM dies, by SIGKILL too. The guard then kills its own
   * group, so it needs no pid that might have been reused.
   */
  private static final String GUARDED =
      """
      exec 3<&0
      (trap '' HUP INT TERM; read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 &
      exec -- "$@" </dev/null 3<&-
      """;

  private final Set<Process> running = new HashSet<>();
  private boolean closed;

  /** Runs a command with exactly this environment, and appends its output to the log. */
  public synchronized Process start(
      List<String> command, Map<String, String> environment, Path directory, Path log)
      throws IOException {
    if (closed) {
      throw new IOException("The sandbox is stopping.");
    }
    var line = new ArrayList<>(List.of("setsid", "/bin/bash", "--norc", "-c", GUARDED, "guard"));
    line.addAll(command);
    var builder =
        new ProcessBuilder(line)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(log.toFile()));
    builder.environment().clear();
    builder.environment().putAll(environment);
    var process = builder.start();
    running.add(process);
    var unused = process.onExit().thenAccept(this::forget);
    return process;
  }

  /** Sends SIGTERM. {@link Process#destroy} would also close the pipe, and so wake the guard. */
  public static void terminate(Process process) {
    process.toHandle().destroy();
  }

  /** The pid and the start time in clock ticks, which together name one process for good. */
  public static String identity(Process process) {
    return process.pid() + "." + stat(process.pid()).map(fields -> fields.get(19)).orElse("0");
  }

  /** The fields of {@code /proc/PID/stat} that follow the name. Empty once it has ended. */
  public static Optional<List<String>> stat(long pid) {
    try {
      var stat =
          Files.readString(
              Path.of("/proc", Long.toString(pid), "stat"), StandardCharsets.ISO_8859_1);
      return Optional.of(stat)
          .filter(text -> !text.isEmpty())
          .map(text -> List.of(text.substring(text.lastIndexOf(')') + 2).split(" ", -1)));
    } catch (IOException alreadyEnded) {
      return Optional.empty();
    }
  }

  private synchronized void forget(Process process) {
    running.remove(process);
  }

  @Override
  public void close() {
    List<Process> left;
    synchronized (this) {
      closed = true;
      left = List.copyOf(running);
    }
    left.forEach(Process::destroyForcibly);
    try {
      for (var process : left) {
        process.waitFor(10, TimeUnit.SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
