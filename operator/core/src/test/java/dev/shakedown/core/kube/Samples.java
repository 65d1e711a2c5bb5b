package dev.shakedown.core.kube;

import static java.util.stream.Collectors.toMap;

import dev.shakedown.api.Selector;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.HttpProbeBuilder;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.ProbeBuilder;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.model.LabelQuery;
import dev.shakedown.core.kube.model.Meta;
import dev.shakedown.core.kube.model.Node;
import dev.shakedown.core.kube.model.PortRef;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.kube.model.Resources;
import dev.shakedown.core.kube.model.Service;
import dev.shakedown.core.kube.model.ServiceBuilder;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.catalogue.ProbeCatalogue;
import dev.shakedown.core.run.limit.Ceilings;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Objects for tests, with only the values that matter left to set. */
public final class Samples {
  public static final Instant LONG_AGO = Instant.parse("2020-01-01T00:00:00Z");
  public static final Ceilings CEILINGS =
      new Ceilings(10, 100, Duration.ofMinutes(30), 3, 1000, Set.of());

  /** An HTTP probe of Service web, with every default. */
  public static final Probe PAGE =
      ProbeBuilder.builder()
          .name("page")
          .http(HttpProbeBuilder.builder().service("web").build())
          .build();

  private static final KubernetesSerialization YAML = new KubernetesSerialization();

  private Samples() {}

  public static WorkloadRef ref(String name) {
    return new WorkloadRef("apps", "StatefulSet", name);
  }

  public static ControllerState workload(String name, int desired) {
    return new ControllerState(
        ref(name),
        null,
        Selector.of(Map.of("app", name)),
        desired,
        false,
        "first",
        false,
        1,
        "first");
  }

  /** A ready pod, whose UID is its name. */
  public static PodState pod(String app, Object suffix) {
    return PodStateBuilder.builder()
        .name(app + "-" + suffix)
        .uid(app + "-" + suffix)
        .node("node-" + suffix)
        .labels(Map.of("app", app))
        .owner(ref(app))
        .createdAt(LONG_AGO)
        .ready(true)
        .readyChangedAt(LONG_AGO)
        .ips(List.of())
        .ports(List.of())
        .namedPorts(Map.of())
        .readinessPaths(List.of())
        .build();
  }

  public static Service service(String app, String portName, int port) {
    return ServiceBuilder.builder()
        .meta(meta("Service", app))
        .clusterIps(List.of("192.0.2.1"))
        .selector(LabelQuery.of(Map.of("app", app)))
        .ports(List.of(new Service.Port(0, portName, port, PortRef.of(port), "TCP", "")))
        .build();
  }

  public static Meta meta(String kind, String name) {
    return new Meta(new Ref(kind, "shop", name), Map.of(), null, true);
  }

  public static Node cordonedNode(String name) {
    return new Node(meta("Node", name), Map.of(), List.of(), Resources.NONE, false, true, false);
  }

  public static NamespaceContents view(List<ControllerState> workloads, Collection<PodState> pods) {
    return NamespaceContents.empty("shop")
        .withControllers(
            workloads.stream().collect(toMap(ControllerState::ref, workload -> workload)))
        .withPods(pods.stream().collect(toMap(PodState::uid, pod -> pod)));
  }

  /** One workload, all of whose pods are ready. */
  public static NamespaceContents healthy(String app, int replicas) {
    return view(
        List.of(workload(app, replicas)),
        IntStream.range(0, replicas).mapToObj(i -> pod(app, i)).toList());
  }

  public static NamespaceContents with(NamespaceContents view, PodState... changed) {
    var pods = new HashMap<>(view.pods());
    Stream.of(changed).forEach(pod -> pods.put(pod.uid(), pod));
    return view.withPods(pods);
  }

  /** Reads a spec from YAML. Its target is StatefulSet web, unless it names another. */
  public static ExperimentSpec spec(String yaml) {
    ExperimentSpec spec = YAML.unmarshal(yaml, ExperimentSpec.class);
    return spec.target() != null ? spec : spec.withTarget(Target.of("StatefulSet", "web"));
  }

  /** Plans probes for a kill of web-0. */
  public static Choice<List<ProbePlan>> plan(NamespaceContents view, Probe... probes) {
    return ProbeCatalogue.plan(
        spec("fault: {podKill: {}}").withProbes(List.of(probes)),
        view,
        target("web", view),
        List.of(view.pods().get("web-0")),
        1000);
  }

  public static ProbePlan onlyPlan(NamespaceContents view, Probe... probes) {
    return ((Choice.Made<List<ProbePlan>>) plan(view, probes)).value().getFirst();
  }

  public static TargetPods target(String app, NamespaceContents view) {
    return TargetPods.resolve(Target.of("StatefulSet", app), view);
  }
}
