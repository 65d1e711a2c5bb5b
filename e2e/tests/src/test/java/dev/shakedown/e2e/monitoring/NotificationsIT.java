package dev.shakedown.e2e.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Cluster;
import dev.shakedown.e2e.harness.DisturbsOperator;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.Installed;
import dev.shakedown.e2e.harness.NeedsSandbox;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import dev.shakedown.e2e.monitoring.Receiver.Post;
import dev.shakedown.e2e.monitoring.Receiver.Reply;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@NeedsSandbox
@DisturbsOperator
@Installed({
  "notifications[0].name=slack,notifications[0].format=Slack,notifications[0].secret=slack",
  "notifications[1].name=teams,notifications[1].format=Teams,notifications[1].secret=teams",
  "notifications[2].name=bus,notifications[2].format=CloudEvents,notifications[2].secret=bus",
  "notifications[2].on={Finished}"
})
class NotificationsIT {
  private final Receiver slack = new Receiver();
  private final Receiver teams = new Receiver();
  private final Receiver bus = new Receiver();
  private final Map<String, Receiver> receivers =
      Map.of("slack", slack, "teams", teams, "bus", bus);

  @BeforeEach
  void giveAddresses(Cluster cluster) {
    receivers.forEach(
        (name, receiver) -> {
          var secret = new SecretBuilder().withNewMetadata().withName(name).endMetadata();
          cluster
              .client()
              .resource(secret.addToStringData("url", receiver.url()).build())
              .inNamespace(Operator.NAMESPACE)
              .serverSideApply();
        });
  }

  @AfterEach
  void removeAddresses(Cluster cluster) {
    receivers.values().forEach(Receiver::close);
    cluster
        .kubectl("-n", Operator.NAMESPACE, "delete", "secret", "slack", "teams", "bus")
        .orThrow();
  }

  @Test
  void peopleHearOfChangesAndOfWhatCouldNotBeTold(TestNamespace ns, Operator operator) {
    teams.replies = () -> new Reply(404, Duration.ZERO, 0);
    Experiment experiment = prepare(ns, "cut");
    choose(ns, "slack, teams, bus");

    abort(experiment, 1);
    abort(experiment, 2);
    experiment.patchSpec(
        "{\"duration\": \"1s\", \"fault\": {\"networkPolicy\": null, \"podKill\": {}}}");
    experiment.expect(3, Verdict.Passed, "Recovered");
    ns.apply(
        """
        apiVersion: shakedown.dev/v1alpha1
        kind: ReliabilityAudit
        metadata: {name: all, annotations: {shakedown.dev/notify: slack}}
        spec: {}
        """);
    ns.apply(
        """
        apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: web}
        spec: {selector: {matchLabels: {app: web}}, maxUnavailable: 0}
        """);

    List<JsonNode> chat = slack.await(3);
    String name = ns.name() + "/cut";
    assertThat(chat.get(0).toString())
        .contains(name + " was aborted", "bystander", "describe resilienceexperiment cut");
    assertThat(chat.get(1).toString()).contains(name + " passes again", "podKill on web-");
    assertThat(chat.get(2).toString()).contains("Audit %s/all has".formatted(ns.name()));
    assertThat(bus.await(3).stream().map(event -> event.get("type").asText()))
        .containsExactly(
            "dev.shakedown.experiment.failed",
            "dev.shakedown.experiment.finished",
            "dev.shakedown.experiment.recovered");
    assertThat(bus.posts.getFirst().contentType()).startsWith("application/cloudevents+json");
    Await.until(
        "two given up",
        () ->
            operator
                .metrics()
                .sum("shakedown_notifications_total", "destination", "teams", "result", "dropped"),
        sum -> sum == 2);
    Await.until(
        "the Event",
        () -> ns.kubectl("get", "events", "--field-selector=reason=NotificationDropped").orThrow(),
        it -> it.contains("HTTP 404"));
    assertNoAddressIsShown(ns, operator);
  }

  @Test
  @Tag("soak")
  void everyMessageOutlastsATroubledReceiverAndACrashAndNoAbortWaits(
      TestNamespace ns, Operator operator) {
    int each = 7;
    Experiment unheard = prepare(ns, "unheard");
    List<Long> quiet =
        IntStream.rangeClosed(1, each).mapToObj(run -> abort(unheard, run)).sorted().toList();

    Instant mended = Instant.now().plusSeconds(60);
    slack.replies =
        () -> Instant.now().isBefore(mended) ? new Reply(429, Duration.ZERO, 20) : Reply.OK;
    teams.replies =
        () -> new Reply(200, Duration.ofSeconds(Instant.now().isBefore(mended) ? 20 : 0), 0);
    bus.close();
    choose(ns, "slack,teams,bus");
    List<Long> troubled =
        IntStream.rangeClosed(1, each)
            .mapToObj(i -> abort(new Experiment(ns, "cut-" + i), 1))
            .sorted()
            .toList();
    operator.killAndRestart();
    Await.until("a minute to pass", () -> Instant.now().isAfter(mended));
    bus.open();

    String[] names =
        IntStream.rangeClosed(1, each).mapToObj(i -> "cut-" + i).toArray(String[]::new);
    assertThat(slack.await(each).stream().map(NotificationsIT::experimentIn))
        .containsExactly(names);
    assertThat(bus.await(each).stream().map(NotificationsIT::experimentIn)).containsExactly(names);
    // The request that the crash cut short is sent again.
    Await.until(
        "the last message",
        () -> teams.await(1).stream().map(NotificationsIT::experimentIn).distinct().toList(),
        List.of(names)::equals);
    List<Post> asked = slack.posts;
    for (int i = 1; i < asked.size(); i++) {
      assertThat(Duration.between(asked.get(i - 1).time(), asked.get(i).time()))
          .isGreaterThanOrEqualTo(Duration.ofSeconds(asked.get(i - 1).status() == 429 ? 20 : 1));
    }
    System.out.printf(
        "Aborts in ms, with nobody to tell: %s. With troubled receivers: %s%n", quiet, troubled);
    assertThat(troubled.get(each / 2)).isLessThan(2 * quiet.get(each / 2) + 100);
    assertNoAddressIsShown(ns, operator);
  }

  private static String experimentIn(JsonNode message) {
    return message.toString().replaceFirst(".*describe resilienceexperiment ([-\\w]+).*", "$1");
  }

  private static void assertNoAddressIsShown(TestNamespace ns, Operator operator) {
    assertThat(
            List.of(
                operator.logs(),
                operator.metrics().text(),
                ns.kubectl("get", "shakedown,events", "-o", "yaml").orThrow(),
                ns.cluster()
                    .kubectl("-n", Operator.NAMESPACE, "get", "cm,deploy", "-o", "yaml")
                    .orThrow()))
        .noneMatch(text -> text.contains(Receiver.TOKEN));
  }

  private static Experiment prepare(TestNamespace ns, String name) {
    ns.deploy(Workload.inert("web"), Workload.inert("bystander").replicas(1));
    return new Experiment(ns, name);
  }

  private static void choose(TestNamespace ns, String destinations) {
    ns.kubectl("annotate", "namespace", ns.name(), "shakedown.dev/notify=" + destinations)
        .orThrow();
  }

  /** Runs it into a limit. Gives the milliseconds from the breach until the fault was gone. */
  private static long abort(Experiment experiment, int run) {
    TestNamespace ns = experiment.namespace();
    if (run == 1) {
      Experiment.apply(
          ns,
          experiment.name(),
          "target: {workload: {kind: Deployment, name: web}}",
          "fault: {networkPolicy: {direction: Ingress}}",
          Experiment.ENDLESS);
    } else {
      experiment.runAgain();
    }
    var policies = ns.client().resources(NetworkPolicy.class).inNamespace(ns.name());
    Await.until("the policy", () -> policies.list().getItems().getFirst(), _ -> true);
    var gone = policies.informOnCondition(List::isEmpty).thenApply(_ -> System.nanoTime());
    Pod bystander = ns.pods("bystander").getFirst();
    long start = System.nanoTime();
    setReady(ns, bystander, "False");
    long millis = (gone.orTimeout(1, TimeUnit.MINUTES).join() - start) / 1_000_000;
    experiment.await(status -> status.run().number() == run && status.run().cleanAt() != null);
    setReady(ns, bystander, "True");
    experiment.expect(run, Verdict.Aborted, "CollateralDamage");
    return millis;
  }

  private static void setReady(TestNamespace ns, Pod pod, String ready) {
    var patch = "{\"status\": {\"conditions\": [{\"type\": \"Ready\", \"status\": \"%s\"}]}}";
    ns.client()
        .resource(pod)
        .subresource("status")
        .patch(PatchContext.of(PatchType.STRATEGIC_MERGE), patch.formatted(ready));
  }
}
