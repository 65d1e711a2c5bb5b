package dev.shakedown.app.fault.injector;

import dev.shakedown.api.experiment.Call;
import dev.shakedown.app.fault.Poller;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.fault.calls.CallNames;
import dev.shakedown.core.fault.injection.SeenCalls;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodStates;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.kube.model.Service;
import dev.shakedown.core.kube.read.ObjectReader;
import io.fabric8.kubernetes.api.model.ListOptions;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names what the victims dial, away from the run's own thread. A destination keeps its first name,
 * since a pod that is gone leaves its address to another.
 */
final class CallNamer {
  private static final Duration REFRESH = Duration.ofMillis(300);
  private static final int MOST_FAILURES = 5;

  private final KubernetesClient client;
  private final RunContext context;
  private final Supplier<List<SeenCalls.Dialled>> dialled;
  private final Poller poller = new Poller("calls");
  private final Map<SeenCalls.Dialled, Call> names = new ConcurrentHashMap<>();
  private @Nullable List<Service> services;
  private int failures;

  CallNamer(
      KubernetesClient client, RunContext context, Supplier<List<SeenCalls.Dialled>> dialled) {
    this.client = client;
    this.context = context;
    this.dialled = dialled;
  }

  /** The destinations that have a name so far. */
  List<Call> calls() {
    if (!caughtUp()) {
      poller.repeat(REFRESH, this::nameNewOnes);
    }
    return CallNames.merged(
        dialled.get().stream()
            .flatMap(
                it ->
                    Stream.ofNullable(names.get(key(it)))
                        .map(call -> call.withConnections(it.count())))
            .toList());
  }

  boolean caughtUp() {
    return dialled.get().stream().allMatch(it -> names.containsKey(key(it)));
  }

  private boolean nameNewOnes() {
    for (SeenCalls.Dialled destination : dialled.get()) {
      if (!names.containsKey(key(destination))) {
        names.put(key(destination), name(destination));
      }
    }
    return false;
  }

  private Call name(SeenCalls.Dialled destination) {
    try {
      return CallNames.within(context.view().get(), true, destination)
          .or(() -> elsewhere(destination))
          .orElseGet(() -> CallNames.external(destination));
    } catch (KubernetesClientException e) {
      // An operator that is confined to one namespace knows everything else by its address.
      if (e.getCode() == 403 || ++failures > MOST_FAILURES) {
        return CallNames.external(destination);
      }
      throw e;
    }
  }

  private Optional<Call> elsewhere(SeenCalls.Dialled destination) {
    Map<String, List<Service>> byNamespace =
        services().stream().collect(Collectors.groupingBy(Service::namespace));
    Function<String, NamespaceContents> view =
        namespace ->
            NamespaceContents.empty(namespace)
                .withServices(byNamespace.getOrDefault(namespace, List.of()));
    return byNamespace.keySet().stream()
        .flatMap(namespace -> CallNames.within(view.apply(namespace), false, destination).stream())
        .findFirst()
        .or(
            () ->
                client
                    .pods()
                    .inAnyNamespace()
                    .withField("status.podIP", CallNames.text(destination.address()))
                    .list(cached())
                    .getItems()
                    .stream()
                    .flatMap(
                        pod ->
                            CallNames.within(
                                view.apply(pod.getMetadata().getNamespace())
                                    .withPods(
                                        Map.of(pod.getMetadata().getUid(), PodStates.of(pod))),
                                false,
                                destination)
                                .stream())
                    .findFirst());
  }

  private List<Service> services() {
    if (services == null) {
      services =
          client
              .genericKubernetesResources(Kind.SERVICE.definition())
              .inAnyNamespace()
              .list(cached())
              .getItems()
              .stream()
              .map(found -> (Service) ObjectReader.read(Kind.SERVICE, found))
              .toList();
    }
    return services;
  }

  /** From the API server's cache, which spares etcd a scan of every pod. */
  private static ListOptions cached() {
    return new ListOptionsBuilder().withResourceVersion("0").build();
  }

  private static SeenCalls.Dialled key(SeenCalls.Dialled destination) {
    return new SeenCalls.Dialled(destination.address(), destination.port(), destination.udp(), 0);
  }

  void close() {
    poller.close();
  }
}
