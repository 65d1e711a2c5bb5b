package dev.shakedown.core.probe.traffic;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Durations;
import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Expect;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.GrpcProbe;
import dev.shakedown.api.experiment.HttpProbe;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.TcpProbe;
import dev.shakedown.api.experiment.TrafficProbe;
import dev.shakedown.core.fault.RequestImpact;
import dev.shakedown.core.probe.AbortWatch;
import dev.shakedown.core.probe.Judgement;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.probe.ProbeSite;
import dev.shakedown.core.probe.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends requests to a Service at a steady rate. */
public record TrafficPlan(Probe probe, Origin origin, Endpoint endpoint, ProbeSite site)
    implements ProbePlan {
  /** A fallback that answers sooner than this cannot be told from a busy node. */
  private static final Duration LEAST_TELLING_WAIT = Duration.ofMillis(80);

  /** Where the request comes from. */
  public enum Origin {
    AUTHOR,
    /** The Service's annotation names the path. */
    ANNOTATION,
    READINESS_PATH,
    /** Nothing is known but the port. */
    GUESS
  }

  public TrafficProbe traffic() {
    return requireNonNull(probe.traffic());
  }

  @Override
  public boolean derived() {
    return origin != Origin.AUTHOR;
  }

  @Override
  public String describe() {
    String address = endpoint.service() + ":" + endpoint.port();
    return switch (traffic()) {
      case HttpProbe http ->
          "%s %s://%s%s"
              .formatted(method(http), http.tls() == null ? "http" : "https", address, path(http));
      case TcpProbe _ -> "tcp://" + address;
      case GrpcProbe _ -> "grpc://" + address;
    };
  }

  /** Judges a complete HTTP response. */
  public Sample classify(int status, boolean bodyMatches, Duration took) {
    Expect expect = probe.expectation();
    String cause = "HTTP " + status;
    // A mesh proxy gives these itself, without asking the pod.
    boolean denied = (status == 401 || status == 403) && endpoint.meshed();
    boolean anyAnswer = !denied && (origin == Origin.GUESS || origin == Origin.READINESS_PATH);
    boolean wanted =
        !expect.status().isEmpty()
            ? expect.status().contains(status)
            : status >= 200 && status < (anyAnswer ? 500 : 400);
    if (wanted) {
      return bodyMatches ? Sample.SUCCESS : new Sample.Failure(Sample.Failure.WRONG_BODY);
    }
    // Only a pod that is told to stop has a good reason to fail its health check.
    boolean draining =
        status == 503 && origin == Origin.READINESS_PATH && site.fault().removesVictims();
    boolean shed =
        (status == 429 || status == 503)
            && expect.rejectWithin() != null
            && took.compareTo(Durations.parse(expect.rejectWithin())) <= 0;
    return draining || shed ? new Sample.Rejection(cause) : new Sample.Failure(cause);
  }

  /** Whether a TCP connection counts only once the server has said something. */
  public boolean awaitsAnswer() {
    return traffic() instanceof TcpProbe tcp
        && (tcp.send() != null || probe.expectation().bodyContains() != null);
  }

  /** The extra connections a second that it opens while the victims stop, or 0. */
  public int burstRate() {
    return StopBurst.rate(this);
  }

  @Override
  public AbortWatch abortWatch() {
    return new SuccessWatch(
        probe.abortLine().successPercent(),
        Durations.parse(probe.expectation().maxOutage(), "0s"),
        !reconnects());
  }

  @Override
  public Duration tellingSlowdown() {
    Duration delay = impact().delay();
    return delay.isZero() ? LEAST_TELLING_WAIT : delay.multipliedBy(3).dividedBy(4);
  }

  @Override
  public Optional<Ending> refusal(ProbeReading reading) {
    if (neverAnswered(reading.before())) {
      return Optional.of(
          Ending.refused(
              "ProbeUnreachable",
              "Probe %s never got an answer from %s (%s); %s."
                  .formatted(
                      name(),
                      describe(),
                      String.join(", ", reading.before().failures().keySet()),
                      endpoint.obstacle())));
    }
    return new TrafficExpectation(this, reading).unsteady().map(this::unsteady);
  }

  @Override
  public Optional<ProbePlan> fallback(ProbeReading reading) {
    return origin == Origin.GUESS
            && traffic() instanceof HttpProbe
            && neverAnswered(reading.before())
        ? Optional.of(overTcp())
        : Optional.empty();
  }

  @Override
  public Judgement judge(ProbeReading reading) {
    Judgement judgement = new TrafficExpectation(this, reading).judge();
    if (judgement.equals(Judgement.HELD) && probe.expectation().maxOutage() != null) {
      return new Judgement.Held(
          "was without a success for at most %s (expect.maxOutage is %s)"
              .formatted(
                  Durations.format(reading.window().longestOutage()),
                  probe.expectation().maxOutage()));
    }
    if (judgement.equals(Judgement.HELD)
        && endpoint.headless()
        && endpoint.reachesVictims()
        && site.fault().removesVictims()) {
      return new Judgement.Held(
          "left each pod as soon as it began to stop, which a client that caches DNS does not");
    }
    boolean shallow =
        (origin == Origin.READINESS_PATH || origin == Origin.GUESS)
            && !site.fault().removesVictims();
    return shallow && judgement.equals(Judgement.HELD)
        ? new Judgement.Held(
            "was derived, and may make none of the calls that real requests do; name one in the"
                + " Service's annotation "
                + Names.PROBE_PATH_ANNOTATION)
        : judgement;
  }

  @Override
  public Optional<String> brokenAlready(ProbeReading reading) {
    return new EarlyBreak(this, reading).found();
  }

  @Override
  public boolean degraded(ProbeReading reading) {
    return new TrafficExpectation(this, reading).degraded();
  }

  @Override
  public Optional<String> unrecovered(ProbeReading reading, boolean strict) {
    return new TrafficExpectation(this, reading).unrecovered(strict);
  }

  @Override
  public @Nullable Instant lastTrouble(ProbeReading reading) {
    return new TrafficExpectation(this, reading).lastTrouble();
  }

  @Override
  public Figures shownDuring(ProbeReading reading) {
    return StopBurst.shown(reading);
  }

  @Override
  public Optional<Ending> missingEvidence(ProbeReading reading) {
    return new FaultCoverage(this, reading).gap();
  }

  @Override
  public Boolean metFault(ProbeReading reading) {
    return new FaultCoverage(this, reading).metFault();
  }

  @Override
  public boolean seesOnlyProxy() {
    return endpoint.meshed() && traffic() instanceof TcpProbe && !awaitsAnswer();
  }

  @Override
  public Optional<String> advice(ProbeReading reading, Run run) {
    return new LossCause(this, reading, run).advice();
  }

  @Override
  public @Nullable Double trendValue(Figures after) {
    return after.p99() == null
        ? null
        : Double.valueOf(Durations.parse(after.p99()).toNanos() / 1e6);
  }

  /** What the fault does to this probe's own request on its way to a victim. */
  RequestImpact impact() {
    if (!site.victims().stream()
        .allMatch(pod -> site.fault().touchesPort(pod, endpoint.podPort()))) {
      return RequestImpact.NONE;
    }
    int port = endpoint.podPort();
    return switch (traffic()) {
      case HttpProbe http when http.tls() == null ->
          site.fault().impactOn(port, method(http), path(http));
      case GrpcProbe grpc when grpc.tls() == null ->
          site.fault().impactOn(port, "POST", RequestImpact.GRPC_HEALTH_CHECK);
      default -> site.fault().impactOn(port, null, "");
    };
  }

  /** Whether each request opens a connection of its own. */
  boolean reconnects() {
    return !(traffic() instanceof HttpProbe http && http.keepAlive());
  }

  /** The same derived probe for a port that does not speak HTTP. */
  TrafficPlan overTcp() {
    TrafficProbe http = traffic();
    return new TrafficPlan(
        probe
            .withHttp(null)
            .withTcp(new TcpProbe(http.service(), http.port(), http.rate(), http.timeout())),
        origin,
        endpoint,
        site);
  }

  private static boolean neverAnswered(Figures figures) {
    return figures.requests() > 0
        && figures.failed() == figures.requests()
        && Sample.Failure.UNANSWERED.containsAll(figures.failures().keySet());
  }

  private static String method(HttpProbe http) {
    return requireNonNullElse(http.method(), HttpProbe.Method.GET).name();
  }

  private static String path(HttpProbe http) {
    return requireNonNullElse(http.path(), "/");
  }
}
