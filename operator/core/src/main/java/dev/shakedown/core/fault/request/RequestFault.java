package dev.shakedown.core.fault.request;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Direction;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.RequestsSpec;
import dev.shakedown.api.experiment.Traffic;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.FaultType.AuthorRight;
import dev.shakedown.core.fault.FaultType.Disruption;
import dev.shakedown.core.fault.FaultType.Lifetime;
import dev.shakedown.core.fault.InjectedFault;
import dev.shakedown.core.fault.RequestImpact;
import dev.shakedown.core.fault.Strength;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.Effect.Alteration;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.traffic.KnownPorts;
import dev.shakedown.core.fault.traffic.Peers;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Alters the cleartext HTTP and gRPC requests that reach the victims, or that they send. */
public record RequestFault(RequestsSpec spec) implements InjectedFault {
  public static final FaultType TYPE =
      new FaultType(
          "requests",
          Lifetime.INJECTOR_LEASE,
          Disruption.DEGRADES_PODS,
          AuthorRight.ownVerb("alter-requests"),
          "requestsAltered",
          FaultSpecBuilder.builder()
              .requests(
                  new RequestsSpec(FaultType.EXAMPLE_PORT, null, /* drop= */ 100, 0, 0, 0, 0, null))
              .build(),
          spec -> Optional.ofNullable(spec.requests()).map(RequestFault::read));

  private static Fault read(RequestsSpec spec) {
    var fault = new RequestFault(spec);
    Peers.checkBlocks(fault.traffic(), fault::peerField);
    return fault;
  }

  @Override
  public FaultType type() {
    return TYPE;
  }

  @Override
  public Effect.AlterRequests effect() {
    var match = requireNonNullElse(spec.match(), new RequestsSpec.Match(null, null));
    var respond = requireNonNullElse(spec.respond(), new RequestsSpec.Respond(0, 0));
    return new Effect.AlterRequests(
        spec.port(),
        match.method(),
        requireNonNullElse(match.path(), ""),
        Map.of(
            Alteration.DROP, spec.drop(),
            Alteration.DROP_RESPONSE, spec.dropResponse(),
            Alteration.DUPLICATE, spec.duplicate(),
            Alteration.REORDER, spec.reorder(),
            Alteration.RESPOND, respond.percent(),
            Alteration.TRUNCATE, spec.truncate()),
        respond.status(),
        respond.grpcCode(),
        TimeUnit.MICROSECONDS.convert(delay()),
        spec.peer() != null,
        requireNonNullElse(spec.reconnect(), spec.peer() != null || respond.grpcStatus() != null));
  }

  @Override
  public Traffic traffic() {
    return spec.peer() == null
        ? Traffic.ALL
        : new Traffic(
            Direction.Egress,
            List.of(spec.peer()),
            spec.port() == 0 ? List.of() : List.of(spec.port()),
            false);
  }

  @Override
  public Direction direction() {
    return spec.peer() == null ? Direction.Ingress : Direction.Egress;
  }

  @Override
  public String peerField(int index) {
    return "fault.requests.peer";
  }

  @Override
  public Proof proof(Map<String, InjectorCounts> evidence) {
    return new RequestProof(effect(), evidence).proof();
  }

  @Override
  public List<Strength> strengths(FaultSpec options) {
    return RequestStrengths.of(spec);
  }

  @Override
  public RequestImpact impactOn(int podPort, @Nullable String httpMethod, String path) {
    var effect = effect();
    boolean onlyGrpc =
        spec.delay() == null
            && effect.status() == 0
            && effect.percents().entrySet().stream()
                .allMatch(share -> share.getValue() == 0 || share.getKey() == Alteration.RESPOND);
    boolean matches =
        !effect.outgoing()
            && podPort == spec.port()
            && httpMethod != null
            && httpMethod.equals(requireNonNullElse(effect.method(), httpMethod))
            && path.startsWith(effect.pathPrefix())
            && (!onlyGrpc || path.equals(RequestImpact.GRPC_HEALTH_CHECK));
    return new RequestImpact(matches, spec.drop() == 100, delay());
  }

  @Override
  public Optional<Ending> objection(
      ExperimentSpec experiment, List<PodState> victims, NamespaceContents view) {
    if (delay().compareTo(experiment.faultLength()) >= 0) {
      return Optional.of(
          Ending.refused(
              "DelayTooLong",
              "fault.requests.delay is %s, but duration is %s, so no delay could be seen; shorten it (m is minutes, ms milliseconds), or use drop."
                  .formatted(spec.delay(), Durations.format(experiment.faultLength()))));
    }
    // The sidecar would take the proxy's own calls, and send them back to it.
    var meshed = victims.stream().filter(PodState::meshed).toList();
    if (spec.peer() != null && !meshed.isEmpty()) {
      return Optional.of(
          Ending.refused(
              "MeshHidesCalls",
              "A mesh proxy takes and encrypts the calls of %s, so fault.requests cannot read them; %s."
                  .formatted(PodState.names(meshed), RequestProof.USE_PACKETS)));
    }
    return InjectedFault.super.objection(experiment, victims, view);
  }

  @Override
  public List<String> warnings(
      ExperimentSpec experiment, List<PodState> victims, NamespaceContents view) {
    var ports = new KnownPorts(view);
    return spec.peer() == null
        ? ports.missing("fault.requests.port", spec.port(), victims)
        : ports.missing("fault.requests.port", traffic(), direction(), victims);
  }

  private Duration delay() {
    return Durations.parse(spec.delay(), "0s");
  }
}
