package dev.shakedown.e2e.drills;

import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.NeedsRoot;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A pod fault, a packet fault and a request fault. {@link DrillsSoakIT} runs every drill. */
@EndToEnd
@NeedsRoot
class DrillsIT {
  static List<Drill> someDrills() {
    return List.of(
        OrdersDrill.KILL_MID_REQUEST, OrdersDrill.SLOW_DATABASE, OrdersDrill.DUPLICATE_MESSAGES);
  }

  @ParameterizedTest
  @MethodSource("someDrills")
  void findsItsBugInTheNaiveShop(Drill drill) {
    Trial.expectItsBug(drill);
  }

  @ParameterizedTest
  @MethodSource("someDrills")
  void passesOnTheFixedShop(Drill drill) {
    Trial.expectAPass(drill);
  }
}
