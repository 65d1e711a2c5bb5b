package dev.shakedown.core.probe.traffic;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.HttpProbe;
import dev.shakedown.api.experiment.HttpProbeBuilder;
import dev.shakedown.api.experiment.ProbeBuilder;
import dev.shakedown.api.experiment.TrafficProbe;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.model.Service;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.ProbeSite;
import io.fabric8.kubernetes.api.model.IntOrString;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes up a probe for a spec that has none, from a Service in front of the victims. */
public final class DerivedProbe {
  /** Sending HTTP to these can close a connection noisily or trip an intrusion alarm. */
  private static final Set<Integer> NOT_HTTP =
      Set.of(
          22, 25, 53, 443, 1433, 2181, 3306, 4222, 5432, 5672, 6379, 8443, 9042, 9092, 11211,
          27017);

  private static final String PATH = "/[!-~]{0,2047}";

  private record Candidate(
      ProbedService probed, Service.Port port, PodState.@Nullable ReadinessPath readiness) {
    Service service() {
      return probed.service();
    }
  }

  private static final Comparator<Candidate> BEST_FIRST =
      Comparator.comparing((Candidate it) -> it.service().probePath() == null)
          .thenComparing(it -> it.port.name().contains("metrics"))
          .thenComparing(it -> it.service().probePath() != null && !mayBeHttp(it.port))
          .thenComparing(it -> it.readiness == null)
          .thenComparing(it -> !mayBeHttp(it.port))
          .thenComparing(it -> -it.probed.servingPods())
          .thenComparing(it -> it.service().name())
          .thenComparing(it -> it.port.number());

  private DerivedProbe() {}

  /** One plan, or none if no Service will do. */
  public static Choice<List<ProbePlan>> plan(ProbeSite site) {
    return site.view().services().stream()
        .map(service -> new ProbedService(service, site, null))
        // A headless Service is mostly for peers, so its owner has to ask for requests.
        .filter(probed -> !probed.service().headless() || probed.service().probePath() != null)
        .filter(
            probed ->
                !probed.victims().isEmpty()
                    && probed.flaw().isEmpty()
                    && probed.address().isPresent()
                    && isMeantToSurvive(probed))
        .flatMap(DerivedProbe::candidates)
        .min(BEST_FIRST)
        .map(best -> plan(best, site))
        .orElse(new Choice.Made<>(List.of()));
  }

  /**
   * A Service for one pod of several goes down with that pod by design, and one for finding peers
   * keeps sending to it. Their losses say nothing about the workload.
   */
  private static boolean isMeantToSurvive(ProbedService probed) {
    ProbeSite site = probed.site();
    boolean othersServe = site.target().serving() > site.victims().size();
    return !othersServe
        || (probed.servingPods() > probed.victims().size()
            && !(probed.service().publishesUnready()
                && !probed.service().headless()
                && site.fault().removesVictims()));
  }

  private static Stream<Candidate> candidates(ProbedService probed) {
    PodState pod = probed.victims().getFirst();
    return probed
        .tcpPorts()
        .filter(port -> pod.targetOf(port) != null)
        .map(
            port ->
                new Candidate(
                    probed,
                    port,
                    pod.readinessPaths().stream()
                        .filter(path -> Objects.equals(path.port(), pod.targetOf(port)))
                        .findFirst()
                        .orElse(null)));
  }

  private static Choice<List<ProbePlan>> plan(Candidate best, ProbeSite site) {
    String name = best.service().name();
    String named = best.service().probePath();
    if (named != null && !named.matches(PATH)) {
      return new Choice.Refused<>(
          TrafficProbeType.INVALID,
          "The annotation %s of Service %s is no path; write one that starts with / and is percent-encoded, such as /cart."
              .formatted(Names.PROBE_PATH_ANNOTATION, name));
    }
    Endpoint endpoint = best.probed.endpoint(best.port);
    int rate =
        Math.min(
            Math.max(TrafficProbe.DEFAULT_RATE, endpoint.connectionsNeeded()), site.spareRate());
    HttpProbe http =
        HttpProbeBuilder.builder()
            .service(name)
            .port(new IntOrString(best.port.number()))
            .path(named)
            .rate(rate)
            .build();
    var origin = named != null ? TrafficPlan.Origin.ANNOTATION : TrafficPlan.Origin.GUESS;
    if (named == null && best.readiness != null) {
      origin = TrafficPlan.Origin.READINESS_PATH;
      http =
          http.withPath(best.readiness.path())
              .withHeaders(
                  best.readiness.headers().entrySet().stream()
                      .map(header -> new HttpProbe.Header(header.getKey(), header.getValue(), null))
                      .toList());
    }
    var plan =
        new TrafficPlan(
            ProbeBuilder.builder().name(name).http(http).build(),
            origin,
            endpoint,
            site.withSpareRate(site.spareRate() - rate));
    return new Choice.Made<>(
        List.of(
            origin != TrafficPlan.Origin.GUESS || mayBeHttp(best.port) ? plan : plan.overTcp()));
  }

  private static boolean mayBeHttp(Service.Port port) {
    String hint =
        (port.appProtocol().isEmpty() ? port.name() : port.appProtocol()).toLowerCase(Locale.ROOT);
    if (Stream.of(
            "https", "http2", "h2c", "grpc", "tls", "tcp", "redis", "mysql", "postgres", "mongo")
        .anyMatch(hint::contains)) {
      return false;
    }
    return hint.contains("http") || !NOT_HTTP.contains(port.number());
  }
}
