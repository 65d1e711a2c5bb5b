package dev.shakedown.e2e.harness;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LifecycleBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import io.fabric8.kubernetes.api.model.apps.DaemonSetBuilder;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSetBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A fixture: three pods labelled {@code app: NAME}, each with one container named {@code app}. */
public final class Workload {
  private static final String SANDBOX = "sandbox.shakedown.dev/";
  private static final String TEMPLATE =
      """
      metadata:
        labels: {app: "%s"}
      spec:
        automountServiceAccountToken: false
        containers:
          - name: app
            image: registry.k8s.io/pause:3.10
            env:
              - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
              - {name: POD_IPS, valueFrom: {fieldRef: {fieldPath: status.podIPs}}}
      """;

  private enum Kind {
    DEPLOYMENT,
    STATEFUL_SET,
    DAEMON_SET
  }

  private final String name;
  private final PodTemplateSpec template;
  private Kind kind = Kind.DEPLOYMENT;
  private int replicas = 3;
  private boolean hasService;
  private boolean hasRealImage;
  private Consumer<ServiceSpec> serviceEdits = _ -> {};

  private Workload(String name) {
    this.name = name;
    template =
        new KubernetesSerialization().unmarshal(TEMPLATE.formatted(name), PodTemplateSpec.class);
  }

  /** Pods that run nothing and have no Service. They cost almost nothing. */
  public static Workload inert(String name) {
    return new Workload(name);
  }

  /** Pods that run a command, with no Service. */
  public static Workload running(String name, String... command) {
    return inert(name).sandbox("run", "true").container(it -> it.setCommand(List.of(command)));
  }

  /** The shop's server behind a Service on 8080. It loses requests when a pod stops. */
  public static Workload fragile(String name, String... dependencies) {
    return running(name, "shop", "$(POD_IPS)", "8080")
        .container(it -> it.setArgs(List.of(dependencies)))
        .serving(8080, "/ready");
  }

  /**
   * nginx behind a Service on 8080, with no drain delay. It is far lighter than the shop's JVM. The
   * variables HTTP and SERVER replace its plain answer with directives for those blocks.
   */
  public static Workload nginx(String name) {
    var script =
        """
        for ip in ${POD_IPS//,/ }; do [[ $ip == *:* ]] && ip="[$ip]"; listen+="listen $ip:8080; "; done
        for kind in client_body proxy fastcgi uwsgi scgi; do temp+="${kind}_temp_path $PWD; "; done
        answer='return 200 "'"${BODY:-$HOSTNAME}"'";'
        cat >nginx.conf <<END
        user $(id -un) $(id -gn); daemon off; master_process off; pid nginx.pid; events {}
        http { access_log off; $temp $HTTP server { $listen ${SERVER:-$answer} } }
        END
        exec nginx -e stderr -p "$PWD" -c nginx.conf
        """;
    return running(name, "bash", "-c", script).image("nginx:1.29").serving(8080, "/");
  }

  /** One Redis behind a Service on 6379. */
  public static Workload redis(String name) {
    var script = "exec redis-server --bind ${POD_IPS//,/ } --protected-mode no --save ''";
    var probe = new ProbeBuilder().withNewTcpSocket().withNewPort(6379).endTcpSocket().build();
    return running(name, "bash", "-c", script)
        .image("redis:8")
        .replicas(1)
        .port("redis", 6379)
        .readiness(probe);
  }

  /** Adds a Service and an HTTP readiness probe. */
  public Workload serving(int port, String readinessPath) {
    var get = new ProbeBuilder().withNewHttpGet().withPath(readinessPath).withNewPort(port);
    return port("http", port).readiness(get.endHttpGet().build());
  }

  /** Declares a port, and adds it to the Service. */
  public Workload port(String portName, int number) {
    hasService = true;
    return container(
        it ->
            it.setPorts(
                it.edit().addNewPort(number, null, null, portName, "TCP").build().getPorts()));
  }

  private Workload readiness(Probe probe) {
    probe.setPeriodSeconds(1);
    probe.setTimeoutSeconds(5);
    return container(it -> it.setReadinessProbe(probe));
  }

  /** With an image that holds its command, a workload also runs outside the sandbox. */
  private Workload image(String image) {
    hasRealImage = true;
    return container(it -> it.setImage(image));
  }

  public Workload drainSeconds(long seconds) {
    var lifecycle = new LifecycleBuilder().withNewPreStop().withNewSleep(seconds).endPreStop();
    return container(it -> it.setLifecycle(lifecycle.build()));
  }

  public Workload replicas(int count) {
    replicas = count;
    return this;
  }

  public Workload asStatefulSet() {
    kind = Kind.STATEFUL_SET;
    return this;
  }

  /** On the sandbox's six nodes, unless {@link #replicas} says otherwise afterwards. */
  public Workload asDaemonSet() {
    kind = Kind.DAEMON_SET;
    return replicas(6);
  }

  /** Gives each pod its own network namespace, and the Service both address families. */
  public Workload networked() {
    return networkedSingleStack().service(it -> it.setIpFamilyPolicy("PreferDualStack"));
  }

  /** Gives each pod its own network namespace, and leaves the Service one address. */
  public Workload networkedSingleStack() {
    return sandbox("network", "true");
  }

  /** Sets one of the sandbox's annotations on the pods, such as {@code ready-after}. */
  public Workload sandbox(String annotation, String value) {
    template.getMetadata().getAnnotations().put(SANDBOX + annotation, value);
    return this;
  }

  public Workload env(String variable, String value) {
    return container(
        it ->
            it.setEnv(
                it.edit()
                    .addNewEnv()
                    .withName(variable)
                    .withValue(value)
                    .endEnv()
                    .build()
                    .getEnv()));
  }

  public Workload label(String key, String value) {
    template.getMetadata().getLabels().put(key, value);
    return this;
  }

  public Workload pod(Consumer<PodSpec> edit) {
    edit.accept(template.getSpec());
    return this;
  }

  public Workload container(Consumer<Container> edit) {
    return pod(spec -> edit.accept(spec.getContainers().getFirst()));
  }

  public Workload service(Consumer<ServiceSpec> edit) {
    serviceEdits = serviceEdits.andThen(edit);
    return this;
  }

  public Workload withoutService() {
    hasService = false;
    return this;
  }

  public String name() {
    return name;
  }

  int replicas() {
    return replicas;
  }

  boolean servesFromSandbox() {
    return hasService
        && template.getMetadata().getAnnotations().containsKey(SANDBOX + "run")
        && !"None".equals(service().getClusterIP());
  }

  List<HasMetadata> resources(Cluster cluster) {
    int portableAnnotations = hasRealImage ? 1 : 0;
    if (kind == Kind.DAEMON_SET
        || template.getMetadata().getAnnotations().size() > portableAnnotations) {
      cluster.sandbox();
    }
    var meta = new ObjectMetaBuilder().withName(name).addToLabels("app", name).build();
    var selector = new LabelSelector(List.of(), Map.of("app", name));
    var resources = new ArrayList<HasMetadata>();
    if (hasService) {
      resources.add(new ServiceBuilder().withMetadata(meta).withSpec(service()).build());
    }
    resources.add(
        switch (kind) {
          case DEPLOYMENT ->
              new DeploymentBuilder()
                  .withMetadata(meta)
                  .withNewSpec()
                  .withReplicas(replicas)
                  .withSelector(selector)
                  .withTemplate(template)
                  .endSpec()
                  .build();
          case STATEFUL_SET ->
              new StatefulSetBuilder()
                  .withMetadata(meta)
                  .withNewSpec()
                  .withReplicas(replicas)
                  .withServiceName(name)
                  .withSelector(selector)
                  .withTemplate(template)
                  .endSpec()
                  .build();
          case DAEMON_SET ->
              new DaemonSetBuilder()
                  .withMetadata(meta)
                  .withNewSpec()
                  .withSelector(selector)
                  .withTemplate(template)
                  .endSpec()
                  .build();
        });
    return resources;
  }

  private ServiceSpec service() {
    var builder = new ServiceSpec().edit().addToSelector("app", name);
    for (var port : template.getSpec().getContainers().getFirst().getPorts()) {
      builder
          .addNewPort()
          .withName(port.getName())
          .withProtocol(port.getProtocol())
          .withPort(port.getContainerPort())
          .withTargetPort(new IntOrString(port.getName()))
          .endPort();
    }
    var spec = builder.build();
    serviceEdits.accept(spec);
    return spec;
  }
}
