package dev.shakedown.core.probe.traffic;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.shakedown.api.experiment.Expect;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.TrafficProbe;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.model.PortRef;
import dev.shakedown.core.kube.model.Service;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.ProbeSite;
import dev.shakedown.core.probe.ProbeType;
import io.fabric8.kubernetes.api.model.IntOrString;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Plans the {@code http}, {@code tcp} and {@code grpc} probes that an author wrote. */
public final class TrafficProbeType implements ProbeType {
  static final String INVALID = "ProbeInvalid";

  /** The most requests a second that these probes send together. */
  public static int peakRate(List<Probe> probes) {
    return probes.stream()
        .map(Probe::traffic)
        .filter(Objects::nonNull)
        .mapToInt(probe -> probe.steps().stream().reduce(probe.steadyRate(), Math::max))
        .sum();
  }

  @Override
  public boolean covers(Probe probe) {
    return probe.traffic() != null;
  }

  @Override
  public Choice<ProbePlan> plan(Probe probe, ProbeSite site) {
    TrafficProbe traffic = requireNonNull(probe.traffic());
    String subject = "Probe %s names Service %s, which".formatted(probe.name(), traffic.service());
    Service service = site.view().service(traffic.service()).orElse(null);
    if (service == null) {
      return new Choice.Refused<>(
          INVALID,
          "%s does not exist in namespace %s; correct the name."
              .formatted(subject, site.view().name()));
    }
    var probed = new ProbedService(service, site, traffic.family());
    Optional<String> flaw = probed.flaw();
    if (flaw.isPresent()) {
      return new Choice.Refused<>(
          INVALID,
          "%s %s; probe a Service in front of ordinary pods.".formatted(subject, flaw.get()));
    }
    if (probed.address().isEmpty()) {
      return new Choice.Refused<>(
          INVALID,
          traffic.family() == null
              ? "%s selects no pod with an address; run again once one has started."
                  .formatted(subject)
              : "%s has no %s address; give it that family in ipFamilies, or leave out the probe's family."
                  .formatted(subject, traffic.family()));
    }
    IntOrString asked = traffic.port();
    List<Service.Port> ports =
        probed
            .tcpPorts()
            .filter(
                port ->
                    asked == null
                        || asked.getValue().equals(port.number())
                        || asked.getValue().equals(port.name()))
            .toList();
    if (service.headless()
        && service.ports().isEmpty()
        && asked != null
        && asked.getIntVal() != null) {
      // A headless Service need not list its ports.
      ports =
          List.of(
              new Service.Port(0, "", asked.getIntVal(), PortRef.of(asked.getIntVal()), "TCP", ""));
    }
    if (ports.size() != 1) {
      return new Choice.Refused<>(
          INVALID,
          "%s has the TCP ports [%s]; set the probe's port to one of them."
              .formatted(
                  subject,
                  probed
                      .tcpPorts()
                      .map(port -> String.valueOf(port.number()))
                      .collect(joining(", "))));
    }
    return new Choice.Made<>(
        new TrafficPlan(probe, TrafficPlan.Origin.AUTHOR, probed.endpoint(ports.getFirst()), site));
  }

  @Override
  public Optional<String> alreadyBroken(
      Probe probe, Figures during, Figures before, boolean faultOver) {
    Expect expect = probe.expectation();
    Double line = expect.successPercent();
    Optional<String> lost =
        line == null
            ? BaselineComparison.evident(during, before)
            : Losses.underLine(during, line).filter(_ -> faultOver || line == 100);
    return lost.or(() -> Losses.slowTail(expect, during).filter(_ -> faultOver));
  }
}
