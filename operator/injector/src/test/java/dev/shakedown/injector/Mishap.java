package dev.shakedown.injector;

import static dev.shakedown.injector.InjectorProcess.counts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.traffic.PacketFilter;
import java.io.IOException;
import java.time.Duration;

/** What can befall the operator and an injector while a container is held. */
enum Mishap {
  OPERATOR_KILLED,
  OPERATOR_FROZEN,
  INJECTOR_KILLED,
  INJECTOR_FROZEN,
  BOTH_KILLED,
  BOTH_FROZEN;

  static final Duration PROMISE = Duration.ofSeconds(10);

  private void strike(InjectorProcess injector) throws IOException {
    switch (this) {
      case OPERATOR_KILLED -> injector.disconnect();
      case OPERATOR_FROZEN -> injector.stopHeartbeat();
      case INJECTOR_KILLED -> injector.signal("KILL");
      case INJECTOR_FROZEN -> injector.signal("STOP");
      case BOTH_KILLED -> {
        // Frozen first, or it would see the operator die and let go by itself.
        injector.signal("STOP");
        injector.disconnect();
        injector.signal("KILL");
      }
      case BOTH_FROZEN -> {
        injector.signal("STOP");
        injector.stopHeartbeat();
      }
    }
  }

  /** Holds a {@link RestlessVictim} for this share of the time, and then lets the mishap happen. */
  Duration timeToRunAgain(Hosts hosts, int percent) throws IOException {
    var victim = new RestlessVictim(hosts);
    var injector =
        InjectorProcess.ready(hosts, new Effect.StopContainer(null, percent))
            .apply(PacketFilter.NOTHING);
    var held = counts(injector.awaitReport(report -> counts(report).stoppedMillis() > 400));
    long work = victim.work();
    injector.awaitReport(report -> counts(report).stoppedMillis() > held.stoppedMillis() + 400);
    if (percent == 100) {
      assertThat(victim.work()).as("work done while frozen").isEqualTo(work);
    } else {
      victim.awaitProgress();
    }
    assertThat(victim.isHeld()).isTrue();

    strike(injector);
    long struck = System.nanoTime();
    await().atMost(InjectorProcess.PATIENCE).until(() -> !victim.isHeld());
    var took = Duration.ofNanos(System.nanoTime() - struck);
    victim.awaitProgress();

    return took;
  }
}
