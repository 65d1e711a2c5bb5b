package dev.shakedown.core.fault.injection;

import java.util.Map;

/**
 * What an injector saw happen to one container.
 *
 * @param processes how many were killed, or the most that were held at once
 * @param threads the most that were stopped at once
 * @param stoppedMillis for how long they were seen to be stopped
 * @param heldMillis for how long they were traced
 * @param cpuMillis the CPU time that they used while they were seen frozen
 * @param ended whether the container ended while it was held
 */
public record ProcessCounts(
    long processes,
    long threads,
    long stoppedMillis,
    long heldMillis,
    long cpuMillis,
    boolean ended) {

  public static ProcessCounts of(InjectorCounts counts) {
    return new ProcessCounts(
        counts.affected(),
        counts.tally("threads"),
        counts.tally("stoppedMillis"),
        counts.tally("heldMillis"),
        counts.tally("cpuMillis"),
        counts.tally("ended") > 0);
  }

  public InjectorCounts asCounts() {
    return new InjectorCounts(
        processes,
        processes,
        0,
        0,
        Map.of(
            "threads",
            threads,
            "stoppedMillis",
            stoppedMillis,
            "heldMillis",
            heldMillis,
            "cpuMillis",
            cpuMillis,
            "ended",
            ended ? 1L : 0L));
  }

  public double stoppedPercent() {
    return heldMillis == 0 ? 0 : 100.0 * stoppedMillis / heldMillis;
  }
}
