package dev.shakedown.injector.linux;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads {@code /proc}. What has ended in the meantime reads as nothing. */
public final class ProcFs {
  private static final Path ROOT = Path.of("/proc");
  private static final int MILLIS_PER_TICK = 10;

  private ProcFs() {}

  /**
   * What the kernel says of a process or a thread.
   *
   * @param state R runs, S sleeps, D waits in the kernel, t is held by a tracer, Z and X have ended
   * @param started in ticks since the machine's start
   */
  public record Stat(String name, char state, int parent, long cpuMillis, long started) {
    public boolean hasEnded() {
      return state == 'Z' || state == 'X';
    }
  }

  public static List<Integer> processes() {
    return numbersIn(ROOT);
  }

  public static List<Integer> threads(int pid) {
    return numbersIn(ROOT.resolve(pid + "/task"));
  }

  /** Its CPU time is that of all threads. */
  public static Optional<Stat> process(int pid) {
    return read(ROOT.resolve(pid + "/stat")).map(ProcFs::parse);
  }

  /** Empty too when the thread is another process's. */
  public static Optional<Stat> thread(int pid, int tid) {
    return read(ROOT.resolve(pid + "/task/" + tid + "/stat")).map(ProcFs::parse);
  }

  /** The id of the thread that traces this one, or 0. */
  public static int tracerOf(int tid) {
    return read(ROOT.resolve(tid + "/status")).stream()
        .flatMap(String::lines)
        .filter(line -> line.startsWith("TracerPid:"))
        .mapToInt(line -> Integer.parseInt(line.substring(line.indexOf(':') + 1).strip()))
        .findFirst()
        .orElse(0);
  }

  public static int ownThread() throws IOException {
    var link = Files.readSymbolicLink(ROOT.resolve("thread-self"));
    return Integer.parseInt(link.getFileName().toString());
  }

  /** The file of its network namespace. A first thread that has ended has none, so another's. */
  public static Optional<Path> networkOf(int pid) {
    var first = ROOT.resolve(pid + "/ns/net");
    return Files.exists(first)
        ? Optional.of(first)
        : threads(pid).stream()
            .map(tid -> ROOT.resolve(pid + "/task/" + tid + "/ns/net"))
            .filter(Files::exists)
            .findFirst();
  }

  /** Names in these files may hold any byte. */
  public static Optional<String> read(Path file) {
    try {
      return Optional.of(Files.readString(file, ISO_8859_1)).filter(text -> !text.isEmpty());
    } catch (IOException ended) {
      return Optional.empty();
    }
  }

  private static Stat parse(String line) {
    int nameEnd = line.lastIndexOf(')');
    var fields = line.substring(nameEnd + 2).split(" ", -1);
    return new Stat(
        line.substring(line.indexOf('(') + 1, nameEnd),
        fields[0].charAt(0),
        Integer.parseInt(fields[1]),
        (Long.parseLong(fields[11]) + Long.parseLong(fields[12])) * MILLIS_PER_TICK,
        Long.parseLong(fields[19]));
  }

  private static List<Integer> numbersIn(Path folder) {
    try (var entries = Files.list(folder)) {
      return entries
          .map(entry -> entry.getFileName().toString())
          .filter(name -> Character.isDigit(name.charAt(0)))
          .map(Integer::valueOf)
          .toList();
    } catch (IOException | UncheckedIOException ended) {
      return List.of();
    }
  }
}
