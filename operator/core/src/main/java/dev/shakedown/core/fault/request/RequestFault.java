package dev.shakedown.core.fault.request;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.FaultSpec;
import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.api.experiment.RequestsSpec;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.FaultType.AuthorRight;
import dev.shakedown.core.fault.FaultType.Disruption;
import dev.shakedown.core.fault.FaultType.Lifetime;
import dev.shakedown.core.fault.InjectedFault;
import dev.shakedown.core.fault.RequestImpact;
import dev.shakedown.core.fault.Strength;
import dev.shakedown.core.fault.injection.Counted;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.Effect.Alteration;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.traffic.KnownPorts;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Alters the HTTP/1.1 requests that reach a port of the victims. */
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
          spec -> Optional.ofNullable(spec.requests()).map(RequestFault::new));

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
        respond.status());
  }

  @Override
  public Proof proof(Map<String, InjectorCounts> evidence) {
    return new Counted("matching request", "altered", "requestsMatched", TYPE.proofCounter())
        .proof(
            evidence,
            "No plain HTTP/1.1 request on a new connection to port "
                + spec.port()
                + " of %s matched; check the port and match, and that no TLS or mesh is in the"
                + " way.");
  }

  @Override
  public List<Strength> strengths(FaultSpec options) {
    return RequestStrengths.of(spec);
  }

  @Override
  public RequestImpact impactOn(int podPort, @Nullable String httpMethod, String path) {
    var effect = effect();
    boolean matches =
        podPort == spec.port()
            && httpMethod != null
            && httpMethod.equals(requireNonNullElse(effect.method(), httpMethod))
            && path.startsWith(effect.pathPrefix());
    return new RequestImpact(matches, spec.drop() == 100, Duration.ZERO);
  }

  @Override
  public List<String> warnings(
      ExperimentSpec experiment, List<PodState> victims, NamespaceContents view) {
    return new KnownPorts(view).missing("fault.requests.port", spec.port(), victims);
  }
}
