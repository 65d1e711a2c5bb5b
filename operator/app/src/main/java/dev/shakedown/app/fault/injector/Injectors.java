package dev.shakedown.app.fault.injector;

import static java.util.stream.Collectors.groupingBy;

import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.fault.injection.Assignments;
import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.injection.Message.Stage;
import dev.shakedown.core.fault.traffic.PacketFilter;
import dev.shakedown.core.kube.PodState;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** The injectors of one injection: one on each node that has a victim. */
public final class Injectors {
  /** Beyond baseline and duration: for starting, and for a baseline that is measured again. */
  private static final Duration SLACK = Duration.ofMinutes(5);

  private final List<NodeInjector> nodes = new CopyOnWriteArrayList<>();
  private final Factory factory;
  private final RunContext context;

  private Injectors(Factory factory, RunContext context) {
    this.factory = factory;
    this.context = context;
  }

  /** Holds what all injections share. */
  @Singleton
  public static final class Factory {
    private final KubernetesClient client;
    private final InjectorJobs jobs;
    private final InjectorEndpoint endpoint;

    Factory(KubernetesClient client, InjectorJobs jobs, InjectorEndpoint endpoint) {
      this.client = client;
      this.jobs = jobs;
      this.endpoint = endpoint;
    }

    public Injectors of(RunContext context) {
      return new Injectors(this, context);
    }
  }

  public boolean enabled() {
    return factory.jobs.enabled();
  }

  boolean processFaultsEnabled() {
    return factory.jobs.processFaultsEnabled();
  }

  /** Has them pin their victims' namespaces. Nothing is harmed until {@link #apply}. */
  public void start(Effect effect, List<PodState> victims, boolean spareKubelet) {
    ExperimentSpec spec = context.experiment().getSpec();
    Duration deadline = spec.baselineLength().multipliedBy(3).plus(spec.faultLength()).plus(SLACK);
    victims.stream()
        .collect(groupingBy(PodState::node))
        .forEach(
            (node, onNode) -> {
              List<Pod> pods = onNode.stream().map(this::read).toList();
              var injector =
                  new NodeInjector(
                      factory.jobs,
                      factory.endpoint,
                      context,
                      node,
                      Assignments.of(effect, pods, spareKubelet));
              nodes.add(injector);
              injector.start(deadline);
            });
  }

  private Pod read(PodState victim) {
    Pod pod = factory.client.pods().inNamespace(context.namespace()).withName(victim.name()).get();
    if (pod == null || !pod.getMetadata().getUid().equals(victim.uid())) {
      throw new IllegalStateException(
          victim.name() + " is gone; run again when the target is steady.");
    }
    return pod;
  }

  public boolean ready() {
    return !nodes.isEmpty()
        && nodes.stream().allMatch(node -> node.conversation().reached(Stage.READY));
  }

  /** Starts the fault, or renews its lease. */
  public void apply(PacketFilter filter) {
    nodes.forEach(node -> node.conversation().apply(filter));
  }

  public Map<String, InjectorCounts> evidence() {
    var all = new HashMap<String, InjectorCounts>();
    nodes.forEach(node -> all.putAll(node.conversation().evidence()));
    return all;
  }

  /** One sentence, without its full stop. */
  public Optional<String> failure() {
    return nodes.stream().flatMap(node -> node.failure().stream()).findFirst();
  }

  public void withdraw() {
    nodes.forEach(NodeInjector::withdraw);
  }

  public boolean clean() {
    return nodes.stream().allMatch(NodeInjector::isClean);
  }

  public void close() {
    nodes.forEach(NodeInjector::close);
  }
}
