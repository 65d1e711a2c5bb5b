package dev.shakedown.core.campaign.dependency;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Durations;
import dev.shakedown.api.Selector;
import dev.shakedown.api.experiment.AbortLine;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.api.experiment.CutSpec;
import dev.shakedown.api.experiment.Direction;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentSpecBuilder;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.GrpcProbe;
import dev.shakedown.api.experiment.HttpProbe;
import dev.shakedown.api.experiment.LatencySpec;
import dev.shakedown.api.experiment.NoOptions;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.api.experiment.TcpProbe;
import dev.shakedown.api.experiment.Traffic;
import dev.shakedown.api.experiment.TrafficProbe;
import dev.shakedown.core.fault.calls.CallWatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the experiments on one call. They send few requests, so that few are lost, and so that the
 * victim mostly handles one at a time.
 */
record EdgeSpecs(Caller caller, Call call, List<Probe> probes, List<String> idlePods) {
  private static final String BASELINE = "1500ms";
  private static final Duration RECOVERY = Duration.ofSeconds(15);

  private static final Duration LONGEST_SLOW = CallWatch.LONGEST_WAIT.multipliedBy(2);
  private static final int SLOW_STEPS = 10;

  static Target target(Caller caller, List<String> avoid) {
    return Target.of(caller.ref().kind(), caller.ref().name()).withAvoid(avoid);
  }

  ExperimentSpec slow() {
    return spec(replies(CallWatch.LONGEST_WAIT, true), LONGEST_SLOW, each(this::patient));
  }

  ExperimentSpec margin(Duration delay) {
    return spec(
        replies(delay, true),
        delay.multipliedBy(3).plusSeconds(6),
        each(probe -> paced(probe, 1, null)));
  }

  ExperimentSpec load(Duration answeredAfter) {
    Duration length = answeredAfter.plus(longestLimit()).plusSeconds(2);
    return spec(
        replies(CallWatch.LONGEST_WAIT, false),
        Collections.min(List.of(length, CallWatch.LONGEST_WAIT)),
        each(
            probe ->
                probe.abort() != null ? probe : probe.withAbort(new AbortLine(90.0, null, null))));
  }

  ExperimentSpec down(boolean withHealthChecks) {
    return spec(
        FaultSpecBuilder.builder().partition(new CutSpec(traffic(Direction.Egress), true)).build(),
        Collections.min(List.of(longestLimit(), LONGEST_SLOW)).plusSeconds(3),
        Stream.concat(
                each(probe -> paced(probe, 1, null)).stream(),
                withHealthChecks ? healthChecks().stream() : Stream.empty())
            .limit(8)
            .toList());
  }

  ExperimentSpec health() {
    return spec(reset(false), Duration.ofSeconds(3), healthChecks());
  }

  ExperimentSpec reset() {
    return spec(reset(true), CallWatch.LONGEST_WAIT, each(probe -> paced(probe, 2, null)));
  }

  /** The pod may be failing already, and that must not get the run refused. */
  ExperimentSpec watch(String pod) {
    return spec(
            FaultSpecBuilder.builder().observe(new NoOptions()).build(),
            Reconnection.PATIENCE,
            each(
                probe ->
                    paced(probe, 1, null)
                        .withExpect(probe.expectation().withSuccessPercent(0.0))
                        .withAbort(new AbortLine(0.0, null, null))))
        .withTarget(target(caller, List.of()).withPod(pod));
  }

  /** The longest that a probe's request may take. */
  static Duration limit(Probe probe) {
    Duration timeout = requireNonNull(probe.traffic()).requestLimit();
    String p99 = probe.expectation().p99();
    return p99 == null ? timeout : Collections.min(List.of(timeout, Durations.parse(p99)));
  }

  private Duration longestLimit() {
    return probes.stream()
        .flatMap(probe -> Stream.ofNullable(probe.traffic()))
        .map(TrafficProbe::requestLimit)
        .reduce(Duration.ZERO, BinaryOperator.maxBy(Comparator.naturalOrder()));
  }

  private ExperimentSpec spec(FaultSpec fault, Duration longest, List<Probe> sent) {
    return ExperimentSpecBuilder.builder()
        .target(target(caller, idlePods))
        .fault(fault)
        .baseline(BASELINE)
        .duration(Durations.format(longest))
        .probes(sent)
        .recovery(new ExperimentSpec.Recovery(Durations.format(RECOVERY)))
        .build();
  }

  private FaultSpec replies(Duration delay, boolean measure) {
    return FaultSpecBuilder.builder()
        .latency(
            new LatencySpec(
                Durations.format(delay), null, traffic(null), true, measure ? true : null))
        .build();
  }

  private FaultSpec reset(boolean measure) {
    return FaultSpecBuilder.builder()
        .connectionReset(new CutSpec(traffic(Direction.Egress), measure ? true : null))
        .build();
  }

  private Traffic traffic(@Nullable Direction direction) {
    return new Traffic(direction, peers(), List.of(call.port()), false);
  }

  private List<Traffic.Peer> peers() {
    if (call.kind().equals(Call.SERVICE)) {
      boolean own = Objects.equals(call.namespace(), caller.ref().namespace());
      var service = new Traffic.ServiceName(call.name(), own ? null : call.namespace());
      return List.of(new Traffic.Peer(service, null, null, null));
    }
    if (!call.podLabels().isEmpty()) {
      return List.of(new Traffic.Peer(null, Selector.of(call.podLabels()), null, null));
    }
    return (call.addresses().isEmpty() ? List.of(call.name()) : call.addresses())
        .stream().map(address -> new Traffic.Peer(null, null, address, null)).toList();
  }

  private List<Probe> healthChecks() {
    return caller.healthChecks().stream()
        .filter(check -> probes.stream().noneMatch(probe -> probe.name().equals(check.name())))
        // They are sent in the kubelet's place, and must not end the run before the others tell.
        .map(check -> paced(check, 1, null).withAbort(new AbortLine(0.0, null, null)))
        .toList();
  }

  /** Queries stay as they are: they may be what stops a run that does harm. */
  private List<Probe> each(UnaryOperator<Probe> change) {
    return probes.stream()
        .map(probe -> probe.traffic() == null ? probe : change.apply(probe))
        .toList();
  }

  /**
   * A probe that hung up would cut the victim's wait short, so its limit becomes a bound on p99.
   * Its first requests are the ones that are timed, and later ones could only be lost.
   */
  private Probe patient(Probe probe) {
    Probe paced =
        paced(probe, 1, Durations.format(LONGEST_SLOW.plusSeconds(5)))
            .withExpect(probe.expectation().withP99(Durations.format(limit(probe))));
    HttpProbe http = paced.http();
    if (http == null) {
      return paced;
    }
    var steps =
        new ArrayList<>(Collections.nCopies(SLOW_STEPS, Math.ceilDiv(caller.replicas(), 2)));
    steps.set(0, http.steadyRate());
    return paced.withHttp(http.withSteps(steps));
  }

  /**
   * Each request takes a connection of its own, so that the Service spreads them over the pods. The
   * probes get different rates, or a Service that takes its pods in turn would give each probe
   * always the same one.
   */
  private Probe paced(Probe probe, int perPod, @Nullable String timeout) {
    TrafficProbe traffic = requireNonNull(probe.traffic());
    int wanted = perPod * caller.replicas() + 1 + Math.max(0, probes.indexOf(probe)) % 3;
    int rate = Math.min(wanted, Math.max(traffic.steadyRate(), caller.replicas()));
    String limit = timeout != null ? timeout : traffic.timeout();
    return switch (traffic) {
      case HttpProbe http ->
          probe.withHttp(
              http.withRate(rate).withTimeout(limit).withSteps(List.of()).withKeepAlive(false));
      case TcpProbe tcp ->
          probe.withTcp(
              new TcpProbe(tcp.service(), tcp.port(), rate, limit, tcp.send(), tcp.family()));
      case GrpcProbe grpc ->
          probe.withGrpc(
              new GrpcProbe(
                  grpc.service(),
                  grpc.port(),
                  grpc.healthService(),
                  grpc.tls(),
                  rate,
                  limit,
                  grpc.family()));
    };
  }
}
