package dev.shakedown.core.kube.read;

import dev.shakedown.core.kube.model.AffinityTerm;
import dev.shakedown.core.kube.model.Container;
import dev.shakedown.core.kube.model.ContainerProbe;
import dev.shakedown.core.kube.model.LabelQuery;
import dev.shakedown.core.kube.model.Node;
import dev.shakedown.core.kube.model.NodeFilter;
import dev.shakedown.core.kube.model.PodSpec;
import dev.shakedown.core.kube.model.Resources;
import dev.shakedown.core.kube.model.SpreadConstraint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the spec of a pod or of a pod template. */
final class PodSpecReader {
  static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
  static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
  private static final Resources ONE_POD = new Resources(0, 0, 1);

  // Only a hook that always sleeps: a sleep inside a loop or a condition may never run.
  private static final Pattern SLEEP =
      Pattern.compile("(?:^|[\\s;&/])sleep\\s+(\\d{1,9})(?:\\.\\d+)?([sm]?)(?=$|[\\s;&])");
  private static final Pattern BRANCHES =
      Pattern.compile("\\b(while|until|for|if|timeout)\\b|\\|\\||[^&>]&($|[^&>])");

  private PodSpecReader() {}

  /** A template's nodeName pins its pods, while a pod's only says where it was scheduled. */
  static PodSpec read(Fields spec, boolean template, List<String> claimTemplates) {
    var volumes = new Volumes(spec, claimTemplates);
    boolean hostNetwork = spec.get("hostNetwork").flag();
    var containers =
        new ArrayList<>(spec.get("containers").map(c -> container(c, false, hostNetwork, volumes)));
    var initContainers = new ArrayList<Container>();
    var running =
        containers.stream().map(Container::requests).reduce(Resources.NONE, Resources::plus);
    var sidecars = Resources.NONE;
    var starting = Resources.NONE;
    for (var init : spec.get("initContainers").items()) {
      if (init.get("restartPolicy").text().equals("Always")) {
        containers.add(container(init, true, hostNetwork, volumes));
        sidecars = sidecars.plus(containers.getLast().requests());
      } else {
        initContainers.add(container(init, true, hostNetwork, volumes));
        starting = starting.max(sidecars.plus(initContainers.getLast().requests()));
      }
    }
    var podRequests = requests(spec);
    var affinity = spec.get("affinity");
    return new PodSpec(
        List.copyOf(containers),
        List.copyOf(initContainers),
        podRequests
            .orElse(running.plus(sidecars).max(starting))
            .plus(amount(spec.get("overhead")))
            .plus(ONE_POD),
        podRequests,
        spec.get("terminationGracePeriodSeconds").whole(30),
        !spec.get("restartPolicy").text("Always").equals("Always"),
        hostNetwork,
        spec.get("dnsPolicy").text("ClusterFirst"),
        spec.get("hostAliases").items().stream()
            .flatMap(alias -> alias.get("hostnames").texts().stream())
            .toList(),
        nodeFilter(spec, template),
        spec.get("topologySpreadConstraints").map(PodSpecReader::spread),
        terms(affinity.get("podAntiAffinity")),
        terms(affinity.get("podAffinity")),
        !affinity.get("podAffinity").get(REQUIRED).items().isEmpty(),
        ConfigReader.files(spec),
        volumes.claims());
  }

  static Resources amount(Fields resources) {
    return resources.isPresent()
        ? new Resources(
            resources.get("cpu").quantity(1000),
            resources.get("memory").quantity(1),
            resources.get("pods").quantity(1))
        : Resources.NONE;
  }

  /** A limit without a request is also the request. */
  private static Resources requests(Fields owner) {
    var requests = owner.get("resources").get("requests");
    var limits = owner.get("resources").get("limits");
    return new Resources(
        (requests.get("cpu").isPresent() ? requests : limits).get("cpu").quantity(1000),
        (requests.get("memory").isPresent() ? requests : limits).get("memory").quantity(1),
        0);
  }

  private static Container container(
      Fields container, boolean init, boolean hostNetwork, Volumes volumes) {
    var arguments = new ArrayList<>(container.get("command").texts());
    arguments.addAll(container.get("args").texts());
    var env = new HashMap<String, String>();
    for (var variable : container.get("env").items()) {
      boolean namespace =
          variable
              .get("valueFrom")
              .get("fieldRef")
              .get("fieldPath")
              .text()
              .equals("metadata.namespace");
      env.put(
          variable.get("name").text(),
          variable.get("value").text(namespace ? Container.OWN_NAMESPACE : ""));
    }
    var preStop = container.get("lifecycle").get("preStop");
    return new Container(
        container.get("name").text(),
        init,
        container.index(),
        List.copyOf(arguments),
        imageName(container.get("image").text()),
        Map.copyOf(env),
        ConfigReader.variables(container),
        volumes.mounts(container),
        container.get("ports").map(port -> port(port, hostNetwork)),
        container.get("readinessProbe").ifPresent(PodSpecReader::probe),
        container.get("livenessProbe").ifPresent(PodSpecReader::probe),
        container.get("startupProbe").ifPresent(PodSpecReader::probe),
        !preStop.keys().isEmpty(),
        sleepSeconds(preStop),
        requests(container),
        amount(container.get("resources").get("limits")));
  }

  /** {@code postgres} for {@code example.com:5000/library/postgres:17}. */
  private static String imageName(String image) {
    return image.substring(image.lastIndexOf('/') + 1).split("[:@]", 2)[0];
  }

  private static Container.Port port(Fields port, boolean hostNetwork) {
    int number = port.get("containerPort").integer(0);
    return new Container.Port(
        port.get("name").text(),
        number,
        port.get("protocol").text("TCP"),
        port.get("hostPort").positive(hostNetwork ? number : 0));
  }

  private static ContainerProbe probe(Fields probe) {
    return new ContainerProbe(
        handler(probe),
        probe.get("initialDelaySeconds").integer(0),
        probe.get("periodSeconds").positive(10),
        probe.get("failureThreshold").positive(3),
        probe.get("timeoutSeconds").positive(1));
  }

  private static ContainerProbe.Handler handler(Fields probe) {
    for (var type : List.of("httpGet", "tcpSocket", "grpc")) {
      var action = probe.get(type);
      if (action.isPresent()) {
        var request =
            type.equals("httpGet") ? action.get("path").text("/") : action.get("service").text();
        return new ContainerProbe.Handler(
            type, action.get("host").text(), action.get("port").port(), request);
      }
    }
    return new ContainerProbe.Handler(
        "exec", "", null, String.join(" ", probe.get("exec").get("command").texts()));
  }

  private static long sleepSeconds(Fields preStop) {
    if (!preStop.get("exec").isPresent()) {
      return preStop.get("sleep").get("seconds").whole(0);
    }
    var command = String.join(" ", preStop.get("exec").get("command").texts());
    if (BRANCHES.matcher(command).find()) {
      return 0;
    }
    return SLEEP
        .matcher(command)
        .results()
        .mapToLong(sleep -> Long.parseLong(sleep.group(1)) * (sleep.group(2).equals("m") ? 60 : 1))
        .sum();
  }

  private static NodeFilter nodeFilter(Fields spec, boolean template) {
    var labels = new HashMap<>(spec.get("nodeSelector").textMap());
    if (template && !spec.get("nodeName").text().isEmpty()) {
      labels.put(Node.NAME_FIELD, spec.get("nodeName").text());
    }
    var selector = LabelQuery.of(labels);
    var terms =
        spec.get("affinity")
            .get("nodeAffinity")
            .get(REQUIRED)
            .get("nodeSelectorTerms")
            .map(
                term ->
                    selector
                        .and(SelectorReader.terms(term.get("matchExpressions")))
                        .and(SelectorReader.terms(term.get("matchFields"))));
    var tolerations =
        spec.get("tolerations")
            .map(
                toleration ->
                    new NodeFilter.Toleration(
                        toleration.get("key").text(),
                            toleration.get("operator").text().equals("Exists"),
                        toleration.get("value").text(), toleration.get("effect").text()));
    return new NodeFilter(terms.isEmpty() ? List.of(selector) : terms, tolerations);
  }

  private static SpreadConstraint spread(Fields constraint) {
    return new SpreadConstraint(
        constraint.index(),
        constraint.get("topologyKey").text(),
        constraint.get("maxSkew").positive(1),
        !constraint.get("whenUnsatisfiable").text().equals("ScheduleAnyway"),
        constraint.get("labelSelector").ifPresent(SelectorReader::read),
        constraint.get("minDomains").positive(1),
        !constraint.get("nodeAffinityPolicy").text().equals("Ignore"),
        constraint.get("nodeTaintsPolicy").text().equals("Honor"),
        !constraint.get("matchLabelKeys").items().isEmpty());
  }

  private static List<AffinityTerm> terms(Fields affinity) {
    var terms = new ArrayList<AffinityTerm>();
    affinity.get(REQUIRED).items().forEach(term -> add(terms, term, true));
    affinity
        .get(PREFERRED)
        .items()
        .forEach(weighted -> add(terms, weighted.get("podAffinityTerm"), false));
    return List.copyOf(terms);
  }

  private static void add(List<AffinityTerm> terms, Fields term, boolean hard) {
    if (!term.get("labelSelector").isPresent()) {
      return;
    }
    // A term that lists namespaces or excludes labels may not apply to the pod's twins, so it is
    // taken as a preference: good enough to be a spread, too unsure to rule out a node.
    boolean sure =
        term.get("namespaces").items().isEmpty()
            && term.get("namespaceSelector").keys().isEmpty()
            && term.get("mismatchLabelKeys").items().isEmpty();
    terms.add(
        new AffinityTerm(
            term.get("topologyKey").text(),
            hard && sure,
            SelectorReader.read(term.get("labelSelector")),
            !term.get("matchLabelKeys").items().isEmpty()));
  }
}
