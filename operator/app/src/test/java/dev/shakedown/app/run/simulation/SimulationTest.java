package dev.shakedown.app.run.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.run.guard.Guards;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Plays seeded histories of concurrent experiments. A failure names the seed that shows it again.
 */
class SimulationTest {
  private static final int HISTORIES = Integer.getInteger("histories", 10_000);
  private static final Set<Mechanism> SOUND = EnumSet.allOf(Mechanism.class);

  /** Tried first, which only saves time: each needs a guard that few histories do. */
  private static final long[] TELLING = {433, 496, 1119, 1896, 5388};

  @Test
  void noHistoryBreaksAPromise() {
    var feats = new ConcurrentHashMap<Feat, Integer>();
    var verdicts = new ConcurrentHashMap<Verdict, Integer>();

    LongStream.range(0, HISTORIES)
        .parallel()
        .forEach(
            seed -> {
              try {
                Referee referee = new World(seed, Guards.all(), SOUND).play();
                referee.verdicts.forEach(
                    (verdict, count) -> verdicts.merge(verdict, count, Integer::sum));
                referee.feats.forEach(feat -> feats.merge(feat, 1, Integer::sum));
              } catch (AssertionError e) {
                throw new AssertionError("With seed %d: %s".formatted(seed, e.getMessage()), e);
              }
            });

    System.out.println(verdicts + " " + feats);
    // An operator that refused everything would keep every promise too.
    assertThat(verdicts)
        .hasSize(Verdict.values().length)
        .allSatisfy((_, count) -> assertThat(count).isGreaterThan(HISTORIES / 20));
    assertThat(feats)
        .hasSize(Feat.values().length)
        .allSatisfy((_, count) -> assertThat(count).isGreaterThan(HISTORIES / 1000));
  }

  /** The referee objects to a renewal while the watch shows a halt. */
  @Test
  void aHaltThatArrivesDuringAWriteWaitsForNoRenewal() {
    var halts = new AtomicInteger();
    for (long seed = 0; seed < 100; seed++) {
      var world = new World(seed, Guards.all(), SOUND);
      world.api.duringWrite =
          status -> {
            Run run = status.activeRun();
            if (run != null
                && run.also().isEmpty()
                && world.injections.stream()
                    .anyMatch(it -> it.inPlace() && it.runId().equals(run.id()))) {
              world.shop.halted = true;
              world.api.watched = world.shop.snapshot();
              halts.incrementAndGet();
            }
          };
      world.play();
    }
    assertThat(halts).hasValueGreaterThan(20);
  }

  @ParameterizedTest
  @MethodSource("eachGuardLeftOut")
  void someHistoryBreaksAPromiseWithout(Guards guards) {
    assertThat(firstViolation(guards, SOUND)).isPresent();
  }

  @ParameterizedTest
  @EnumSource
  void someHistoryBreaksAPromiseWithout(Mechanism mechanism) {
    assertThat(firstViolation(Guards.all(), without(mechanism))).isPresent();
  }

  static Stream<Named<Guards>> eachGuardLeftOut() {
    Guards all = Guards.all();
    return Stream.of(
            each(all.permissions(), all::withPermissions),
            each(all.waits(), all::withWaits),
            each(all.limits(), all::withLimits),
            each(all.aborts(), all::withAborts),
            each(all.evidence(), all::withEvidence))
        .flatMap(variants -> variants);
  }

  private static <G extends Enum<G>> Stream<Named<Guards>> each(
      Set<G> guards, Function<Set<G>, Guards> with) {
    return guards.stream()
        .map(
            guard ->
                Named.of(
                    guard.getDeclaringClass().getSimpleName() + "." + guard,
                    with.apply(without(guard))));
  }

  private static <G extends Enum<G>> Set<G> without(G guard) {
    return EnumSet.complementOf(EnumSet.of(guard));
  }

  private static Optional<Violation> firstViolation(Guards guards, Set<Mechanism> mechanisms) {
    for (long seed :
        LongStream.concat(LongStream.of(TELLING), LongStream.range(0, HISTORIES)).toArray()) {
      try {
        new World(seed, guards, mechanisms).play();
      } catch (Violation violation) {
        System.out.println("Seed " + seed + ": " + violation.getMessage());
        return Optional.of(violation);
      }
    }
    return Optional.empty();
  }
}
