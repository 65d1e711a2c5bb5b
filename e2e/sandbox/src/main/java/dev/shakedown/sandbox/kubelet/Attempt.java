package dev.shakedown.sandbox.kubelet;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.sandbox.host.Processes;
import dev.shakedown.sandbox.kubelet.ContainerState.Exited;
import dev.shakedown.sandbox.kubelet.ContainerState.Phase;
import dev.shakedown.sandbox.kubelet.ContainerState.Running;
import dev.shakedown.sandbox.kubelet.Kubelet.Facilities;
import dev.shakedown.sandbox.network.Attachment;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Lifecycle;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Probe;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One life of a container: its process, its probes, and its way down. */
final class Attempt {
  /** A kubelet leaves this long after SIGTERM, even when preStop used up the grace period. */
  private static final Duration LEAST_GRACE = Duration.ofSeconds(2);

  private static final Duration TICK = Duration.ofMillis(50);
  private static final String RUNTIME = "process://";
  private static final int MESSAGE_BYTES = 2048;

  private final Container container;
  private final Duration grace;
  private final Process process;
  private final Actions actions;
  private final Path log;
  private final Runnable changed;
  private final String id;
  private final Instant since = Instant.now();
  private volatile Instant deadline = Instant.MAX;
  private volatile boolean started;
  private volatile boolean ready;

  private Attempt(
      Pod pod, Container container, Process process, Actions actions, Path log, Runnable changed) {
    this.container = container;
    this.grace = Duration.ofSeconds(pod.getSpec().getTerminationGracePeriodSeconds());
    this.process = process;
    this.actions = actions;
    this.log = log;
    this.changed = changed;
    this.id = Processes.identity(process);
  }

  static Attempt start(
      Pod pod, Container container, Attachment attachment, Facilities facilities, Runnable changed)
      throws IOException {
    var meta = pod.getMetadata();
    var environment = facilities.environment().of(pod, container, attachment);
    var scratch = facilities.home().scratch(meta.getUid());
    var directory = scratch.resolve(requireNonNullElse(container.getWorkingDir(), ""));
    var actions =
        new Actions(container, attachment, environment, directory, facilities.processes());
    var command =
        Stream.concat(container.getCommand().stream(), container.getArgs().stream())
            .map(word -> Variables.expand(word, environment))
            .toList();
    var log = facilities.home().log(meta.getNamespace(), meta.getName(), container.getName());
    var attempt = new Attempt(pod, container, actions.spawn(command, log), actions, log, changed);
    facilities
        .cgroups()
        .add(attempt.process, attempt.id, Boolean.TRUE.equals(pod.getSpec().getHostPID()));
    var unused = attempt.process.onExit().thenRun(changed);
    background(attempt::startUp);
    return attempt;
  }

  Phase phase() {
    if (process.isAlive()) {
      return new Running(RUNTIME + id, since, started, ready);
    }
    return new Exited(
        RUNTIME + id, process.exitValue(), since, Instant.now(), terminationMessage());
  }

  synchronized void stop(Instant by) {
    var before = deadline;
    deadline = by.isBefore(before) ? by : before;
    if (before.equals(Instant.MAX)) {
      background(this::shutDown);
    }
  }

  private void startUp() throws InterruptedException {
    var postStart = Optional.ofNullable(container.getLifecycle()).map(Lifecycle::getPostStart);
    if (postStart.isPresent() && !actions.hook(postStart.get())) {
      stop(Instant.now().plus(grace));
      return;
    }
    var startup = container.getStartupProbe();
    if (startup != null && !probe(startup, _ -> false)) {
      restartFor(startup);
      return;
    }
    var readiness = container.getReadinessProbe();
    var liveness = container.getLivenessProbe();
    started = true;
    ready = readiness == null;
    changed.run();
    if (liveness != null) {
      background(
          () -> {
            probe(liveness, healthy -> healthy);
            restartFor(liveness);
          });
    }
    if (readiness != null) {
      probe(readiness, this::setReady);
    }
  }

  /**
   * Probes while the process lives, and reports each result that has reached its threshold until
   * {@code goOn} says no. Returns whether it stopped on a healthy result.
   */
  private boolean probe(Probe probe, Predicate<Boolean> goOn) throws InterruptedException {
    var next = since.plusSeconds(requireNonNullElse(probe.getInitialDelaySeconds(), 0));
    boolean last = false;
    int streak = 0;
    while (!process.waitFor(Duration.between(Instant.now(), next))) {
      next = Instant.now().plusSeconds(probe.getPeriodSeconds());
      boolean healthy = actions.probe(probe);
      streak = healthy == last ? streak + 1 : 1;
      last = healthy;
      int threshold = healthy ? probe.getSuccessThreshold() : probe.getFailureThreshold();
      if (streak >= threshold && !goOn.test(healthy)) {
        return healthy;
      }
    }
    return false;
  }

  private boolean setReady(boolean healthy) {
    if (ready != healthy) {
      ready = healthy;
      changed.run();
    }
    return true;
  }

  /** A container that is already stopping keeps its grace. */
  private void restartFor(Probe failed) {
    if (process.isAlive() && deadline.equals(Instant.MAX)) {
      var seconds = failed.getTerminationGracePeriodSeconds();
      stop(Instant.now().plus(seconds == null ? grace : Duration.ofSeconds(seconds)));
    }
  }

  private void shutDown() throws InterruptedException {
    var preStop = Optional.ofNullable(container.getLifecycle()).map(Lifecycle::getPreStop);
    if (preStop.isPresent() && inGrace()) {
      var hook = background(() -> actions.hook(preStop.get()));
      while (hook.isAlive() && process.isAlive() && inGrace()) {
        hook.join(TICK);
      }
      hook.interrupt();
    }
    Processes.terminate(process);
    boolean ended = process.waitFor(LEAST_GRACE);
    while (!ended && inGrace()) {
      ended = process.waitFor(TICK);
    }
    process.destroyForcibly();
  }

  private boolean inGrace() {
    return Instant.now().isBefore(deadline);
  }

  private String terminationMessage() {
    if (process.exitValue() == 0
        || !"FallbackToLogsOnError".equals(container.getTerminationMessagePolicy())) {
      return "";
    }
    try (var in = Files.newInputStream(log)) {
      in.skipNBytes(Math.max(0, Files.size(log) - MESSAGE_BYTES));
      return new String(in.readNBytes(MESSAGE_BYTES), StandardCharsets.UTF_8);
    } catch (IOException e) {
      return "The log cannot be read: " + e.getMessage();
    }
  }

  private interface Task {
    void run() throws InterruptedException;
  }

  private static Thread background(Task task) {
    return Thread.startVirtualThread(
        () -> {
          try {
            task.run();
          } catch (InterruptedException cancelled) {
            Thread.currentThread().interrupt();
          }
        });
  }
}
