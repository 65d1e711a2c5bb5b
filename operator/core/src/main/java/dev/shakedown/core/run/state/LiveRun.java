package dev.shakedown.core.run.state;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.core.fault.FaultReport;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.probe.Stage;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What only the process that conducts a run knows about it.
 *
 * @param since when this process took the run on
 * @param fault on all its faults together, with the proof of the first
 * @param ending a decision to stop that may not have reached status yet
 * @param watch absent for a run that was found in progress
 * @param parts in the order of {@link RunParts}; empty for a run that was found in progress
 */
@RecordBuilder
public record LiveRun(
    Instant since,
    FaultReport fault,
    @Nullable Ending ending,
    @Nullable Watch watch,
    List<Part> parts)
    implements LiveRunBuilder.With {

  public LiveRun(Instant since, FaultReport fault, @Nullable Ending ending, @Nullable Watch watch) {
    this(since, fault, ending, watch, List.of());
  }

  /** One fault, and what this process has done about it. */
  public record Part(PlannedFault plan, boolean injected, FaultReport report) {}

  public List<ProbeReading> readings() {
    return watch == null ? List.of() : watch.readings;
  }

  /**
   * What has been seen of the run.
   *
   * @param faultId the injection that the driver belongs to
   * @param renewedAt when its lease was last extended, which a status write alone does not show
   * @param attempt counts the tries at this stage, from 1
   * @param atStart the namespace at the start of the baseline
   * @param snapshot the namespace at the start of the baseline, and then at the injection
   * @param target the target in that snapshot
   * @param anyVictim the UIDs of the victims of every run that has overlapped this one
   * @param lowestAfter by probe, a query's lowest value in each earlier window after the fault
   */
  @RecordBuilder
  public record Watch(
      String faultId,
      boolean injected,
      Instant renewedAt,
      Stage stage,
      Instant stageSince,
      int attempt,
      List<ProbeReading> readings,
      NamespaceContents atStart,
      NamespaceContents snapshot,
      TargetPods target,
      Set<String> anyVictim,
      Map<String, List<Double>> lowestAfter)
      implements LiveRunWatchBuilder.With {

    /** Whether the stage has lasted this long, and every answer from that time is in. */
    public boolean settled(Duration length, Instant now) {
      return !now.isBefore(stageSince.plus(length))
          && readings.stream().allMatch(reading -> reading.settled().compareTo(length) >= 0);
    }
  }
}
