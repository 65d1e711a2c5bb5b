package dev.shakedown.e2e.drills;

import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.NeedsRoot;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@EndToEnd
@NeedsRoot
@Tag("soak")
class DrillsSoakIT {
  /** {@code DRILL_TIMES=1} is a quick way to try every drill after a change to verdicts. */
  private static final int TIMES =
      Integer.parseInt(System.getenv().getOrDefault("DRILL_TIMES", "5"));

  static Stream<Drill> everyDrillSeveralTimes() {
    return IntStream.range(0, TIMES)
        .boxed()
        .flatMap(_ -> Drill.all().stream().filter(DrillsSoakIT::isChosen));
  }

  /** {@code DRILLS=orders} chooses a topic, and {@code DRILLS=3,5} two drills. */
  private static boolean isChosen(Drill drill) {
    var chosen = List.of(System.getenv().getOrDefault("DRILLS", drill.topic()).split(",", -1));
    return chosen.contains(drill.topic()) || chosen.contains(String.valueOf(drill.number()));
  }

  @ParameterizedTest
  @MethodSource("everyDrillSeveralTimes")
  void alwaysFindsItsBugInTheNaiveShop(Drill drill) {
    Trial.expectItsBug(drill);
  }

  @ParameterizedTest
  @MethodSource("everyDrillSeveralTimes")
  void alwaysPassesOnTheFixedShop(Drill drill) {
    Trial.expectAPass(drill);
  }

  /** The naive shop has every bug, so this shows which of them a drill finds. */
  @ParameterizedTest
  @CsvSource({
    "KILL_MID_REQUEST, no-transaction",
    "KILL_DATABASE_CONNECTION, no-reconnect",
    "SLOW_DATABASE, no-timeout",
    "DROP_REQUESTS, retry-without-backoff",
    "DUPLICATE_MESSAGES, no-idempotency-key",
    "REORDER_EVENTS, last-write-wins",
    "EXHAUST_CONNECTIONS, unbounded-queue",
    "RECOVER_UNAIDED, leak-on-error"
  })
  void findsItsBugWhenThatIsTheOnlyOne(OrdersDrill drill, String bug) {
    Trial.expectItsBug(drill, "fixed", fixed -> OrdersDrill.withOnly(bug, fixed));
  }
}
