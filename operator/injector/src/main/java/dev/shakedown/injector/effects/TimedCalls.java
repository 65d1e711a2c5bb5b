package dev.shakedown.injector.effects;

import dev.shakedown.api.experiment.CallTiming;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.injection.SeenCalls;
import dev.shakedown.core.fault.traffic.Flow;
import dev.shakedown.core.fault.traffic.PacketFilter;
import dev.shakedown.injector.calls.CallTimer;
import dev.shakedown.injector.linux.TcpConnection;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;

/** Another disturbance, with a record of how the victim waits and retries under it. */
final class TimedCalls implements Disturbance {
  private final Site site;
  private final Effect effect;
  private final Disturbance fault;
  private final CallTimer timer;
  private volatile List<Flow> peers = List.of();
  private boolean begun;

  TimedCalls(Site site, Effect effect) throws IOException {
    this.site = site;
    this.effect = effect;
    timer = new CallTimer(site.namespace(), site.addresses());
    try {
      fault = Disturbance.prepare(effect, site);
    } catch (IOException e) {
      timer.close();
      throw e;
    }
  }

  @Override
  public void apply(PacketFilter filter) throws IOException {
    peers = filter.outbound();
    Set<Integer> listening = TcpConnection.listeningPorts(site.namespace());
    fault.apply(filter);
    if (!begun) {
      begun = true;
      timer.begin(
          connection ->
              peers.stream()
                      .anyMatch(flow -> flow.covers(connection.remote(), connection.remotePort()))
                  && !listening.contains(connection.localPort()),
          connection ->
              listening.contains(connection.localPort())
                  && !site.spared().covers(connection.remote(), connection.localPort()));
    }
  }

  @Override
  public void keepUp() throws IOException {
    fault.keepUp();
  }

  @Override
  public void doNoMoreHarm() {
    timer.stop();
    fault.doNoMoreHarm();
  }

  @Override
  public void windDown() {
    fault.windDown();
  }

  @Override
  public InjectorCounts evidence() throws IOException {
    Duration held =
        effect instanceof Effect.DelayReplies(Effect.Delay delay)
            ? Duration.of(delay.delayMicros(), ChronoUnit.MICROS)
            : Duration.ZERO;
    CallTiming timing = timer.timing(held);
    // Dropped calls never reach the wire, so only the probes can tell when they have seen enough.
    if (timing != null && effect instanceof Effect.Drop) {
      timing = timing.withComplete(false).withReason("Calls that are dropped cannot be timed.");
    }
    return fault.evidence().withCalls(new SeenCalls(List.of(), timing));
  }

  @Override
  public void close() throws IOException {
    timer.close();
    fault.close();
  }
}
