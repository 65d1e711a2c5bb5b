package dev.shakedown.injector;

import static org.awaitility.Awaitility.await;

import dev.shakedown.injector.linux.ProcFs;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A container that is hard to hold: a shell that keeps forking, and a JVM that keeps starting
 * threads. Each child and each thread writes one letter, and ends.
 */
final class RestlessVictim {
  private static final String SHELL = "\"$@\" & while env printf f; do sleep 0.02; done";

  private final Container container;
  private final AtomicLong forks = new AtomicLong();
  private final AtomicLong threads = new AtomicLong();

  RestlessVictim(Hosts hosts) throws IOException {
    container =
        Container.victim(
            hosts,
            "sh",
            "-c",
            SHELL,
            "sh",
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-Xmx16m",
            "-cp",
            System.getProperty("java.class.path"),
            Jvm.class.getName());
    Echo.untilClosed(
        () -> {
          switch (container.process.getInputStream().read()) {
            case 'f' -> forks.incrementAndGet();
            case 't' -> threads.incrementAndGet();
            default -> throw new EOFException();
          }
        });
    awaitProgress();
    container.publish();
  }

  long work() {
    return forks.get() + threads.get();
  }

  void awaitProgress() {
    long forked = forks.get();
    long started = threads.get();
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(InjectorProcess.PATIENCE)
        .until(() -> forks.get() > forked + 1 && threads.get() > started + 1);
  }

  /** Whether any of its threads is traced or stopped. */
  boolean isHeld() throws IOException {
    return container.publish().stream()
        .flatMap(pid -> ProcFs.threads(pid).stream())
        .anyMatch(
            tid ->
                ProcFs.tracerOf(tid) != 0
                    || ProcFs.thread(tid, tid)
                        .filter(it -> Character.toLowerCase(it.state()) == 't')
                        .isPresent());
  }

  static final class Jvm {
    private Jvm() {}

    public static void main(String[] arguments) throws InterruptedException {
      // An error means that the test has gone.
      while (!System.out.checkError()) {
        new Thread(() -> System.out.print('t')).start();
        Thread.sleep(5);
      }
    }
  }
}
