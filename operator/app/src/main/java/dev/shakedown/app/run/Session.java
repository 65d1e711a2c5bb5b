package dev.shakedown.app.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.fault.FaultHandle;
import dev.shakedown.core.kube.ControllerState;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.probe.Stage;
import dev.shakedown.core.run.limit.WorkloadClaim;
import dev.shakedown.core.run.state.Action;
import dev.shakedown.core.run.state.LiveRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What this process holds for one run: its faults, its probes, and what it has seen. */
final class Session {
  private final String runId;
  private final Instant since;
  private final Set<String> anyVictim = new HashSet<>();
  private final Map<String, List<Double>> lowestAfter = new HashMap<>();
  private FaultHandle fault;
  private @Nullable FaultGroup driver;
  private @Nullable Measurement measurement;
  private LiveRun.@Nullable Watch watch;
  private @Nullable Ending ending;

  /** For a run that was found in progress, which can only be ended. */
  Session(String runId, FaultHandle fault, Instant now) {
    this.runId = runId;
    this.fault = fault;
    this.since = now;
  }

  boolean conducts(Run run) {
    return runId.equals(run.id());
  }

  /** Starts an injection. A later repetition keeps the probes, and so the first baseline. */
  void begin(
      Run run, Action.Begin begin, FaultGroup next, Supplier<Measurement> probes, Instant now) {
    if (driver != null) {
      driver.close();
    }
    fault = next;
    driver = next;
    lowestAfter.clear();
    run.victims().forEach(victim -> anyVictim.add(victim.uid()));
    watch =
        new LiveRun.Watch(
            run.faultId(),
            false,
            now,
            watch == null ? Stage.BEFORE : watch.stage(),
            now,
            1,
            List.of(),
            watch == null ? begin.view() : watch.atStart(),
            begin.view(),
            begin.target(),
            anyVictim,
            lowestAfter);
    if (measurement == null) {
      measurement = probes.get();
    }
    next.prepare();
  }

  void stopProbes() {
    requireNonNull(measurement).close();
    measurement = null;
    watch = null;
  }

  void remeasure(Supplier<Measurement> probes, Instant now) {
    requireNonNull(measurement).close();
    measurement = probes.get();
    watch = requireNonNull(watch).withStageSince(now).withAttempt(watch.attempt() + 1);
  }

  void inject(NamespaceContents view, Instant now) {
    watch =
        requireNonNull(watch)
            .withInjected(true)
            .withRenewedAt(now)
            .withSnapshot(view)
            .withTarget(watch.target().in(view));
    enter(Stage.DURING, now);
    requireNonNull(driver).inject();
  }

  void injectFurther(int part) {
    requireNonNull(driver).inject(part);
  }

  void renew(Instant now) {
    if (driver != null && ending == null) {
      driver.renew();
      watch = requireNonNull(watch).withRenewedAt(now);
    }
  }

  void measureRecovery(Instant now) {
    for (ProbeReading reading : requireNonNull(measurement).read()) {
      if (reading.after().min() != null) {
        lowestAfter
            .computeIfAbsent(reading.plan().name(), _ -> new ArrayList<>())
            .add(reading.after().min());
      }
    }
    enter(Stage.AFTER, now);
  }

  /** Remembers a decision to stop, which then holds even if it never reaches status. */
  void stop(Ending cause) {
    ending = requireNonNullElse(ending, cause);
    if (measurement != null) {
      measurement.close();
    }
  }

  void withdraw() {
    if (measurement != null) {
      measurement.faultEnds();
    }
    fault.withdraw();
  }

  boolean clean() {
    return fault.report().clean();
  }

  LiveRun observe(List<WorkloadClaim> others) {
    others.forEach(other -> other.victims().forEach(victim -> anyVictim.add(victim.uid())));
    List<ProbeReading> readings = measurement == null ? List.of() : measurement.read();
    return new LiveRun(
        since,
        fault.report(),
        ending,
        watch == null ? null : watch.withReadings(readings),
        driver == null ? List.of() : driver.parts());
  }

  List<ControllerState> targets() {
    return watch == null ? List.of() : watch.target().workloads();
  }

  void close() {
    if (measurement != null) {
      measurement.close();
    }
    fault.close();
  }

  private void enter(Stage stage, Instant now) {
    LiveRun.Watch old = requireNonNull(watch);
    watch =
        old.withStage(stage)
            .withStageSince(now)
            .withAttempt(old.stage() == stage ? old.attempt() + 1 : 1);
    requireNonNull(measurement).enter(stage);
  }
}
