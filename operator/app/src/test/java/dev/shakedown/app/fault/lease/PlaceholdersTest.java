package dev.shakedown.app.fault.lease;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.api.experiment.RunBuilder;
import dev.shakedown.app.fault.TroubledApi;
import dev.shakedown.app.fault.TroubledApi.Answer;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.kube.NamespaceContents;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** An operator that has just started ends a drain before its watches have listed anything. */
class PlaceholdersTest {
  private static final String PODS = "/api/v1/namespaces/shop/pods";
  private static final String REPLICA_SETS = "/apis/apps/v1/namespaces/shop/replicasets";

  private static final String WAITING_POD =
      """
      {"apiVersion": "v1", "kind": "Pod",
       "metadata": {"name": "NAME-1-a", "namespace": "shop", "uid": "NAME", "resourceVersion": "1",
         "creationTimestamp": "2026-01-01T00:00:00Z",
         "ownerReferences": [
           {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "NAME-1", "controller": true}]},
       "spec": {"containers": [{"name": "app"}]},
       "status": {"conditions": [{"type": "PodScheduled", "reason": "Unschedulable"}]}}
      """;

  private static final String REPLICA_SET =
      """
      {"apiVersion": "apps/v1", "kind": "ReplicaSet",
       "metadata": {"name": "NAME-1", "namespace": "shop",
         "ownerReferences": [
           {"apiVersion": "apps/v1", "kind": "Deployment", "name": "NAME", "controller": true}]},
       "spec": {"replicas": 1, "selector": {"matchLabels": {"app": "NAME"}},
         "template": {"metadata": {}, "spec": {"containers": [{"name": "app"}]}}}}
      """;

  private record Pause(String image, Optional<List<String>> secrets) implements IdlePod {}

  @Test
  void theTargetsWaitingPodIsReplacedAndNoOther() throws IOException {
    try (var api = apiWith(webAndOther(REPLICA_SET))) {
      assertThat(adopted(api).remove(true)).isTrue();

      assertThat(api.requests)
          .contains("DELETE " + PODS + "/web-1-a")
          .doesNotContain("DELETE " + PODS + "/other-1-a");
    }
  }

  @Test
  void theDrainIsNotOverWhileAWaitingPodsWorkloadCannotBeRead() throws IOException {
    try (var api = apiWith(new Answer(503, "{}"))) {
      assertThatThrownBy(() -> adopted(api).remove(true))
          .isInstanceOf(KubernetesClientException.class);
    }
  }

  private static TroubledApi apiWith(Answer replicaSets) throws IOException {
    return new TroubledApi(
        request ->
            switch (request) {
              case "GET " + PODS -> webAndOther(WAITING_POD);
              case "GET " + REPLICA_SETS -> replicaSets;
              default -> new Answer(404, "{}");
            });
  }

  private static Answer webAndOther(String item) {
    return new Answer(
        200,
        "{\"items\": [%s, %s]}"
            .formatted(item.replace("NAME", "web"), item.replace("NAME", "other")));
  }

  private static Placeholders adopted(TroubledApi api) {
    RunContext any = TroubledApi.runOn(List.of());
    var context =
        new RunContext(
            any.experiment(),
            RunBuilder.builder(any.run()).workloads(List.of("Deployment/web")).build(),
            () -> NamespaceContents.empty("shop").withUnreadable("it is still being listed"),
            any.wake());
    return new Placeholders(api.client, context, new Pause("pause", Optional.empty()));
  }
}
