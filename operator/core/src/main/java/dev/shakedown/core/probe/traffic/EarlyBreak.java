package dev.shakedown.core.probe.traffic;

import dev.shakedown.api.experiment.Expect;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.core.probe.ProbeReading;
import java.util.List;
import java.util.Optional;

/** Says, while a fault lasts, that the rest of its duration cannot save a probe's expectation. */
record EarlyBreak(TrafficPlan plan, ProbeReading reading) {

  Optional<String> found() {
    Optional<String> outage = new TrafficExpectation(plan, reading).longOutage();
    return plan.judgedOnRecovery() ? outage : outage.or(this::lostTooMany).or(this::tooSlow);
  }

  private Optional<String> lostTooMany() {
    Expect expect = plan.probe().expectation();
    Figures own = reading.window().own();
    Double line = expect.successPercent();
    if (line == null) {
      return expect.maxOutage() == null
          ? BaselineComparison.evident(own, reading.before())
          : Optional.empty();
    }
    return Losses.exceed(own.failed(), mostRequests(), line)
        ? Losses.underLine(own, line)
        : Optional.empty();
  }

  private Optional<String> tooSlow() {
    Expect expect = plan.probe().expectation();
    return reading.window().overP99() * 100 > mostRequests()
        ? Losses.slowTail(expect, reading.window().own())
        : Optional.empty();
  }

  /** No more than this many are due in the fault's whole duration. */
  private long mostRequests() {
    int rate = TrafficProbeType.peakRate(List.of(plan.probe()));
    return rate * plan.site().faultLength().toMillis() / 1000 + 1;
  }
}
