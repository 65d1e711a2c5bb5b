package dev.shakedown.core.fault.injection;

import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/**
 * What an injector saw happen to one victim, counted in packets, requests or connections.
 *
 * @param matched how many the fault could have touched
 * @param affected how many it did touch
 * @param overflowed how many passed untouched because a bound was reached
 * @param medianDelayMicros for how long the median packet was held
 * @param tallies what only one {@link Effect} counts, by names that the effect declares
 * @param calls what it saw of the victim's own calls
 */
public record InjectorCounts(
    long matched,
    long affected,
    long overflowed,
    long medianDelayMicros,
    Map<String, Long> tallies,
    SeenCalls calls) {
  public static final InjectorCounts NONE = new InjectorCounts(0, 0, 0, 0);

  public InjectorCounts(long matched, long affected, long overflowed, long medianDelayMicros) {
    this(matched, affected, overflowed, medianDelayMicros, Map.of());
  }

  public InjectorCounts(
      long matched,
      long affected,
      long overflowed,
      long medianDelayMicros,
      Map<String, Long> tallies) {
    this(matched, affected, overflowed, medianDelayMicros, tallies, SeenCalls.NONE);
  }

  public InjectorCounts withCalls(SeenCalls seen) {
    return new InjectorCounts(matched, affected, overflowed, medianDelayMicros, tallies, seen);
  }

  public long tally(String name) {
    return tallies.getOrDefault(name, 0L);
  }

  /** The sums, with the longest of the medians. */
  public static InjectorCounts total(Collection<InjectorCounts> parts) {
    return parts.stream().reduce(NONE, InjectorCounts::plus);
  }

  private InjectorCounts plus(InjectorCounts other) {
    var sums = new TreeMap<>(tallies);
    other.tallies.forEach((name, count) -> sums.merge(name, count, Long::sum));
    return new InjectorCounts(
        matched + other.matched,
        affected + other.affected,
        overflowed + other.overflowed,
        Math.max(medianDelayMicros, other.medianDelayMicros),
        sums);
  }
}
