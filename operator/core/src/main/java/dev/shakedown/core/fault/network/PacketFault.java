package dev.shakedown.core.fault.network;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.BandwidthSpec;
import dev.shakedown.api.experiment.CutSpec;
import dev.shakedown.api.experiment.Direction;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.Family;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.LatencySpec;
import dev.shakedown.api.experiment.MtuBlackHoleSpec;
import dev.shakedown.api.experiment.NoOptions;
import dev.shakedown.api.experiment.PacketLossSpec;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.Traffic;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.FaultType.AuthorRight;
import dev.shakedown.core.fault.FaultType.Disruption;
import dev.shakedown.core.fault.FaultType.Lifetime;
import dev.shakedown.core.fault.InjectedFault;
import dev.shakedown.core.fault.RequestImpact;
import dev.shakedown.core.fault.Strength;
import dev.shakedown.core.fault.calls.MeasuredFault;
import dev.shakedown.core.fault.injection.Counted;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.fault.traffic.KnownPorts;
import dev.shakedown.core.fault.traffic.Peers;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Delays, slows, drops or resets the packets that {@code traffic} chooses.
 *
 * @param direction that of {@code traffic}, or the fault's default
 * @param verb what happens to a packet, for the proof
 */
public record PacketFault(
    FaultType type, Effect effect, Traffic traffic, Direction direction, String verb)
    implements InjectedFault {
  public static final FaultType LATENCY =
      type(
          "latency",
          "packetsDelayed",
          FaultSpecBuilder.builder().latency(new LatencySpec("1s", null, null)),
          spec -> Optional.ofNullable(spec.latency()).map(PacketFault::latency));
  public static final FaultType PACKET_LOSS =
      type(
          "packetLoss",
          "packetsDropped",
          FaultSpecBuilder.builder().packetLoss(new PacketLossSpec(100, null)),
          spec -> Optional.ofNullable(spec.packetLoss()).map(PacketFault::loss));
  public static final FaultType PARTITION =
      type(
          "partition",
          "packetsDropped",
          FaultSpecBuilder.builder().partition(new CutSpec(null)),
          spec -> Optional.ofNullable(spec.partition()).map(PacketFault::partition));
  public static final FaultType CONNECTION_RESET =
      type(
          "connectionReset",
          "packetsReset",
          FaultSpecBuilder.builder().connectionReset(new CutSpec(null)),
          spec -> Optional.ofNullable(spec.connectionReset()).map(PacketFault::reset));
  public static final FaultType DNS_FAILURE =
      type(
          "dnsFailure",
          "packetsDropped",
          FaultSpecBuilder.builder().dnsFailure(new NoOptions()),
          spec -> Optional.ofNullable(spec.dnsFailure()).map(_ -> dnsFailure()));

  public static final FaultType BANDWIDTH =
      type(
          "bandwidth",
          "packetsSlowed",
          FaultSpecBuilder.builder().bandwidth(new BandwidthSpec("800bit", null)),
          spec -> Optional.ofNullable(spec.bandwidth()).map(PacketFault::bandwidth));
  public static final FaultType MTU_BLACK_HOLE =
      type(
          "mtuBlackHole",
          "packetsDropped",
          FaultSpecBuilder.builder().mtuBlackHole(new MtuBlackHoleSpec(100, null)),
          spec -> Optional.ofNullable(spec.mtuBlackHole()).map(PacketFault::blackHole));

  private static FaultType type(
      String name,
      String proofCounter,
      FaultSpecBuilder example,
      Function<FaultSpec, Optional<Fault>> parser) {
    return new FaultType(
        name,
        Lifetime.INJECTOR_LEASE,
        Disruption.DEGRADES_PODS,
        AuthorRight.INJECT_PACKETS,
        proofCounter,
        example.build(),
        parser);
  }

  private static Fault latency(LatencySpec spec) {
    var delay = new Effect.Delay(micros(spec.delay()), micros(spec.jitter()));
    boolean repliesOnly = Boolean.TRUE.equals(spec.repliesOnly());
    PacketFault fault =
        of(
            LATENCY,
            repliesOnly ? new Effect.DelayReplies(delay) : delay,
            spec.traffic(),
            Direction.Egress,
            "delayed");
    if (repliesOnly && fault.direction() != Direction.Egress) {
      throw new IllegalArgumentException(
          "fault.latency.repliesOnly delays the answers to the victim's own calls, so leave out"
              + " traffic.direction.");
    }
    return MeasuredFault.wrap(fault, spec.measure());
  }

  private static Fault loss(PacketLossSpec spec) {
    return of(
        PACKET_LOSS, new Effect.Drop(spec.percent()), spec.traffic(), Direction.Egress, "dropped");
  }

  private static Fault partition(CutSpec spec) {
    return MeasuredFault.wrap(
        of(PARTITION, new Effect.Drop(100), spec.traffic(), Direction.Both, "dropped"),
        spec.measure());
  }

  private static Fault reset(CutSpec spec) {
    return MeasuredFault.wrap(
        of(
            CONNECTION_RESET,
            new Effect.Reset(),
            spec.traffic(),
            Direction.Both,
            "answered with a reset"),
        spec.measure());
  }

  private static Fault dnsFailure() {
    var queries = new Traffic(null, List.of(), List.of(53), false);
    return of(DNS_FAILURE, new Effect.Drop(100), queries, Direction.Egress, "dropped");
  }

  private static Fault bandwidth(BandwidthSpec spec) {
    var limit =
        new Effect.LimitRate(BitRate.parse("fault.bandwidth.rate", spec.rate()).bitsPerSecond());
    return of(BANDWIDTH, limit, spec.traffic(), Direction.Both, "slowed");
  }

  private static Fault blackHole(MtuBlackHoleSpec spec) {
    return of(
        MTU_BLACK_HOLE,
        new Effect.DropLarge(spec.size()),
        spec.traffic(),
        Direction.Both,
        "dropped");
  }

  private static PacketFault of(
      FaultType type, Effect effect, @Nullable Traffic given, Direction byDefault, String verb) {
    Traffic traffic = requireNonNullElse(given, Traffic.ALL);
    Peers.checkBlocks(traffic);
    return new PacketFault(
        type, effect, traffic, requireNonNullElse(traffic.direction(), byDefault), verb);
  }

  private static long micros(@Nullable String duration) {
    return TimeUnit.MICROSECONDS.convert(Durations.parse(duration, "0s"));
  }

  @Override
  public Proof proof(Map<String, InjectorCounts> evidence) {
    var proof =
        new Counted("matching packet", verb, "packetsMatched", type.proofCounter())
            .proof(evidence, this::whyUnproven);
    return effect instanceof Effect.LimitRate
        ? MeasuredRate.addTo(proof, InjectorCounts.total(evidence.values()))
        : proof;
  }

  private String whyUnproven(String pods, long matched) {
    if (matched == 0) {
      return "The rules were in place but matched no packet of %s; check the %sdirection, peers and ports, and that such traffic flows during the run."
          .formatted(pods, traffic.family() == null ? "" : "family, ");
    }
    String none = "None of %s of %s ".formatted(Wording.count(matched, "matching packet"), pods);
    return switch (effect) {
      case Effect.LimitRate(long bits) ->
          none
              + "had to wait, because the traffic stayed under %s; lower the rate, or probe with larger or more requests."
                  .formatted(new BitRate(bits));
      case Effect.DropLarge(int size) ->
          none
              + "was over %d bytes; give a size below the network's MTU, and probe a request with a large body or response."
                  .formatted(size);
      default -> none + "was %s; run it for longer, or under more traffic.".formatted(verb);
    };
  }

  @Override
  public List<Strength> strengths(FaultSpec options) {
    return PacketStrengths.of(options);
  }

  @Override
  public RequestImpact impactOn(int podPort, @Nullable String httpMethod, String path) {
    if (effect instanceof Effect.DelayReplies(Effect.Delay delay)) {
      return new RequestImpact(
          false, false, Duration.of(delay.delayMicros() - delay.jitterMicros(), ChronoUnit.MICROS));
    }
    boolean onPort =
        traffic.ports().isEmpty()
            || (direction.coversIngress() && traffic.ports().contains(podPort));
    boolean blocks =
        effect instanceof Effect.Reset
            || (effect instanceof Effect.Drop(double percent) && percent >= 100);
    boolean anyClient = traffic.peers().isEmpty() && traffic.family() == null;
    // A small request passes a black hole as if it were not there.
    boolean anySize = !(effect instanceof Effect.DropLarge);
    return new RequestImpact(onPort && anyClient && anySize, blocks, leastDelay());
  }

  @Override
  public Optional<Ending> objection(
      ExperimentSpec experiment, List<PodState> victims, NamespaceContents view) {
    if (leastDelay().compareTo(experiment.faultLength()) >= 0) {
      return Optional.of(
          Ending.refused(
              "DelayTooLong",
              "fault.latency.delay holds each packet for at least %s, but duration is %s, so no delay could be seen; shorten it (m is minutes, ms milliseconds), or use partition."
                  .formatted(
                      Durations.format(leastDelay()), Durations.format(experiment.faultLength()))));
    }
    return InjectedFault.super.objection(experiment, victims, view);
  }

  @Override
  public List<String> warnings(
      ExperimentSpec experiment, List<PodState> victims, NamespaceContents view) {
    if (type.equals(DNS_FAILURE)) {
      return List.of();
    }
    var field = "fault.%s.traffic".formatted(name());
    var warnings =
        new ArrayList<>(
            new KnownPorts(view).missing(field + ".ports", traffic, direction, victims));
    var others = victims.stream().filter(this::lacksTheFamily).toList();
    if (!others.isEmpty()) {
      warnings.add(
          "%s.family is %s, but there is no such address on %s, so the fault may hit nothing; leave it out."
              .formatted(field, traffic.family(), PodState.names(others)));
    }
    return warnings;
  }

  private boolean lacksTheFamily(PodState pod) {
    return traffic.family() != null
        && pod.ips().stream()
            .noneMatch(ip -> Cidr.parse(ip).ipv6() == (traffic.family() == Family.IPv6));
  }

  private Duration leastDelay() {
    return effect instanceof Effect.Delay(long delay, long jitter)
        ? Duration.of(delay - jitter, ChronoUnit.MICROS)
        : Duration.ZERO;
  }
}
