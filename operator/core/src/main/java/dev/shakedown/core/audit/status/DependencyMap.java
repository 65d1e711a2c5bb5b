package dev.shakedown.core.audit.status;

import static java.util.Comparator.comparing;

import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Dependency.Basis;
import dev.shakedown.api.audit.Dependency.Need;
import dev.shakedown.api.audit.DependencyBuilder;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.model.ClusterView;
import dev.shakedown.core.audit.model.HostMention;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.campaign.verify.Beliefs;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.kube.model.Service;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts together {@code status.dependencies}, with each call on the surest basis that it has.
 *
 * @param surveyed the workloads whose calls verify has looked for
 * @param observed the calls that people's own experiments saw
 */
record DependencyMap(
    ClusterView view, Verify verify, Set<Ref> surveyed, Map<Ref, List<Call>> observed) {
  private static final int MOST_BACKENDS = 3;

  /** The surest first, so that those are kept when not all fit. */
  private static final Comparator<Dependency> ORDER =
      comparing(Dependency::basis, Comparator.reverseOrder())
          .thenComparing(call -> Objects.toString(call.from().namespace(), ""))
          .thenComparing(call -> call.from().name())
          .thenComparing(call -> call.to().name())
          .thenComparing(call -> Objects.requireNonNullElse(call.port(), 0));

  /** The Services that a workload's settings name. Port 0 stands for one that they leave open. */
  static List<Call> inferred(Workload workload) {
    var calls = new LinkedHashSet<Call>();
    for (HostMention host : workload.mentions()) {
      Service service = host.service();
      if (service != null && host.source() != HostMention.Source.SHARED) {
        int only = service.ports().size() == 1 ? service.ports().getFirst().number() : 0;
        calls.add(
            new Call(
                Call.SERVICE,
                service.namespace(),
                service.name(),
                host.port() == 0 ? only : host.port()));
      }
    }
    return List.copyOf(calls);
  }

  List<Dependency> of(List<Workload> workloads) {
    return workloads.stream()
        .flatMap(workload -> callsOf(workload).stream())
        .map(
            call ->
                call.withBelieved(Beliefs.about(call, verify)).withServedBy(backends(call.to())))
        .sorted(ORDER)
        .toList();
  }

  private List<Dependency> callsOf(Workload workload) {
    var known = new ArrayList<Dependency>();
    view.evidence().callsOf(workload.ref()).forEach(call -> known.add(call.dependency()));
    for (Call call : observed.getOrDefault(workload.ref(), List.of())) {
      add(known, workload, call, Basis.Observed, null);
    }
    String unseen =
        surveyed.contains(workload.ref())
            ? "Its settings name it, but no such call was seen."
            : null;
    inferred(workload).forEach(call -> add(known, workload, call, Basis.Inferred, unseen));
    return known;
  }

  private static void add(
      List<Dependency> known, Workload from, Call call, Basis basis, @Nullable String reason) {
    var to = new ResourceRef(call.kind(), call.namespace(), call.name());
    Integer port = call.port() == 0 ? null : call.port();
    if (known.stream()
        .noneMatch(
            it ->
                it.to().equals(to)
                    && (port == null || it.port() == null || port.equals(it.port())))) {
      known.add(
          DependencyBuilder.builder()
              .from(DraftFinding.resource(from.ref()))
              .to(to)
              .port(port)
              .basis(basis)
              .need(Need.Unknown)
              .reason(reason)
              .build());
    }
  }

  private List<ResourceRef> backends(ResourceRef to) {
    String namespace = to.namespace();
    if (namespace == null || !to.kind().equals(Call.SERVICE)) {
      return List.of();
    }
    return view.service(namespace, to.name()).stream()
        .flatMap(service -> view.namespace(namespace).selectedBy(service).stream())
        .filter(workload -> workload.shape() != Workload.Shape.BATCH)
        .limit(MOST_BACKENDS)
        .map(workload -> DraftFinding.resource(workload.ref()))
        .toList();
  }
}
