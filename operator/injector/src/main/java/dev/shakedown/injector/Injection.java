package dev.shakedown.injector;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.shakedown.core.fault.injection.Launch;
import dev.shakedown.core.fault.injection.Message;
import dev.shakedown.core.fault.injection.Message.Apply;
import dev.shakedown.core.fault.injection.Message.Assignment;
import dev.shakedown.core.fault.injection.Message.Report;
import dev.shakedown.core.fault.injection.Message.Stage;
import dev.shakedown.core.fault.injection.ProcessEffect;
import dev.shakedown.injector.linux.KillTimer;
import dev.shakedown.injector.linux.NamespaceFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run's fault on one node. It ends on the operator's word, on a lost connection, a lapsed
 * lease, its own deadline or any error, and a fault that has ended never starts again.
 */
final class Injection {
  private static final Duration REPORT_EVERY = Duration.ofMillis(250);
  private static final Duration ASSIGNMENT_WAIT = Duration.ofSeconds(15);

  /**
   * From the end of the lease until the kernel kills an injector that has not begun to clean up.
   */
  private static final Duration TIME_TO_NOTICE = Duration.ofSeconds(2);

  private final Launch launch;
  private final NamespaceFolder namespaces;
  private final @Nullable Path cgroups;
  private final OperatorLink operator;
  private final long started = System.nanoTime();
  private final List<VictimHold> attachments = new ArrayList<>();
  private @Nullable KillTimer killTimer;
  private Stage stage = Stage.READY;
  private long leaseEnd = Long.MAX_VALUE;

  private interface Step {
    void on(VictimHold victim) throws IOException;
  }

  /** Only an injector that signals processes has {@code cgroups}. */
  Injection(
      Launch launch, NamespaceFolder namespaces, @Nullable Path cgroups, OperatorLink operator) {
    this.cgroups = cgroups;
    this.launch = launch;
    this.namespaces = namespaces;
    this.operator = operator;
  }

  /** Returns once nothing of the fault is left. Throws when something may be. */
  void run() throws IOException {
    String trouble = null;
    try {
      if (operator.receive(ASSIGNMENT_WAIT).orElse(null) instanceof Assignment assignment) {
        attach(assignment);
        follow();
      }
    } catch (IOException | RuntimeException e) {
      trouble = e instanceof IOException ? e.getMessage() : e.toString();
      Log.say("giving up: " + trouble);
    }
    detach();
    stage = Stage.CLEAN;
    report(trouble);
  }

  private void attach(Assignment assignment) throws IOException {
    if (assignment.effect() instanceof ProcessEffect != (cgroups != null)) {
      throw new IOException("it was made from the PodTemplate for another kind of fault");
    }
    killTimer = new KillTimer();
    for (var victim : assignment.victims()) {
      try {
        var namespace = namespaces.pin(victim.addresses(), assignment.nodeAddresses());
        attachments.add(
            cgroups != null
                ? new ContainerHold(victim, namespace, cgroups)
                : new Attachment(victim, namespace, launch.runId()));
      } catch (IOException e) {
        throw about(victim.name(), e);
      }
    }
    each(victim -> victim.prepare(assignment.effect(), assignment.nodeAddresses()));
    Log.say("ready for " + attachments.stream().map(VictimHold::name).toList());
  }

  private void follow() throws IOException {
    while (true) {
      each(VictimHold::observe);
      report(null);
      var order = operator.receive(REPORT_EVERY).orElse(null);
      if (clock() >= leaseEnd) {
        throw new IOException(
            "its lease ran out after %d s without a heartbeat"
                .formatted(Message.LEASE.toSeconds()));
      }
      if (order instanceof Message.Withdraw) {
        return;
      }
      if (clock() >= launch.deadline().toMillis()) {
        throw new IOException("it reached its own deadline");
      }
      if (order instanceof Apply apply) {
        renew(apply);
      }
    }
  }

  private void renew(Apply order) throws IOException {
    long end = Math.min(order.leaseFrom(), clock()) + Message.LEASE.toMillis();
    var left = Duration.ofMillis(end - clock());
    if (!left.isPositive()) {
      return;
    }
    requireNonNull(killTimer).killIn(left.plus(TIME_TO_NOTICE));
    each(victim -> victim.renew(Duration.ofMillis(end - clock()), order.filter()));
    leaseEnd = end;
    stage = Stage.ACTIVE;
  }

  private void detach() throws IOException {
    attachments.forEach(VictimHold::doNoMoreHarm);
    IOException failure = null;
    for (var victim : attachments) {
      try {
        requireNonNull(killTimer).killIn(Message.LEASE);
        victim.detach();
      } catch (IOException e) {
        failure = about(victim.name(), e);
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private void report(@Nullable String trouble) {
    var evidence = attachments.stream().collect(toMap(VictimHold::name, VictimHold::evidence));
    operator.send(new Report(clock(), stage, evidence, trouble));
  }

  private void each(Step step) throws IOException {
    for (var victim : attachments) {
      try {
        step.on(victim);
      } catch (IOException e) {
        throw about(victim.name(), e);
      }
    }
  }

  private static IOException about(String pod, IOException e) {
    return new IOException("pod " + pod + ": " + e.getMessage(), e);
  }

  private long clock() {
    return (System.nanoTime() - started) / 1_000_000;
  }
}
