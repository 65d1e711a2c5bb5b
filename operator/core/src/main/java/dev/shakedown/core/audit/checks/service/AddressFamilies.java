package dev.shakedown.core.audit.checks.service;

import static dev.shakedown.api.audit.Severity.High;
import static dev.shakedown.api.audit.Severity.Medium;
import static dev.shakedown.core.text.Wording.listed;

import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.checks.Rule;
import dev.shakedown.core.audit.model.NamespaceView;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.kube.model.Service;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Service and its pods disagree on the address family. */
public final class AddressFamilies implements Rule {
  private static final Pattern ANY_IPV4 = Pattern.compile("(?<![\\d.])0\\.0\\.0\\.0(?![\\d/])");

  @Override
  public Check check() {
    return new Check(
        "service/address-family",
        "A Service and its pods disagree on the address family",
        "No running pod has an address of one of the Service's ipFamilies. Or, as a Question, the"
            + " Service has IPv6 and a serving container is told to listen on 0.0.0.0.",
        "Services that set no ipFamilies, and containers that also name an IPv6 address to listen"
            + " on.",
        "Give the pods addresses of that family and listen on it, or take it out of ipFamilies.");
  }

  @Override
  public Stream<DraftFinding> inspect(NamespaceView namespace) {
    return namespace.all(Service.class).stream()
        .filter(service -> service.carriesTraffic() && !service.headless())
        .flatMap(
            service -> {
              var backends = namespace.selectedBy(service);
              return unserved(service, backends)
                  .or(() -> unheard(service, backends))
                  .map(
                      draft ->
                          draft
                              .on(service, "spec.ipFamilies")
                              .about(backends)
                              .impact("Its connections fail."))
                  .stream();
            });
  }

  private static Optional<DraftFinding> unserved(Service service, List<Workload> backends) {
    var present = new HashSet<String>();
    for (var workload : backends) {
      for (var pod : workload.pods()) {
        if (present.addAll(pod.families()) && present.containsAll(service.families())) {
          return Optional.empty();
        }
      }
    }
    var absent = service.families().stream().filter(family -> !present.contains(family)).toList();
    if (present.isEmpty() || absent.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        DraftFinding.defect(absent.equals(service.families()) ? High : Medium)
            .evidence(
                "Its ipFamilies are %s, but its pods have only %s addresses."
                    .formatted(listed(service.families()), listed(present)))
            .scenario("A client connects over %s.".formatted(absent.getFirst())));
  }

  /** Only a Question, because Go and Java open both families for 0.0.0.0. */
  private static Optional<DraftFinding> unheard(Service service, List<Workload> backends) {
    if (!service.families().contains("IPv6")
        && !service.familyPolicy().equals("RequireDualStack")) {
      return Optional.empty();
    }
    return backends.stream()
        .flatMap(workload -> workload.servingContainers().stream())
        .filter(
            c ->
                c.settings().anyMatch(ANY_IPV4.asPredicate())
                    && c.settings().noneMatch(text -> text.contains("::")))
        .findFirst()
        .map(
            container ->
                DraftFinding.question(Medium)
                    .evidence(
                        "It has an IPv6 address, and container %s is set to 0.0.0.0. Does that listen on IPv6 too?"
                            .formatted(container.name()))
                    .scenario("A client connects over IPv6."));
  }
}
