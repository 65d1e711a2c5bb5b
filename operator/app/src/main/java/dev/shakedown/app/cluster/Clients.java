package dev.shakedown.app.cluster;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientFactory;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.util.function.UnaryOperator;

/** Variants of the shared client, which itself never retries. */
public final class Clients {
  private Clients() {}

  /** For the first list of a watch, which gets 429 while a new CRD's storage starts. */
  public static KubernetesClient patient(KubernetesClient shared) {
    return with(shared, config -> config.withRequestRetryBackoffLimit(6));
  }

  /**
   * With connections and a thread of its own. Fabric8 parses answers on that thread, so a long list
   * or a flood of events would hold up whatever shares it, such as an abort.
   */
  public static KubernetesClient apart(KubernetesClient shared) {
    var files =
        new FileSystemOptions().setClassPathResolvingEnabled(false).setFileCachingEnabled(false);
    var options =
        new VertxOptions()
            .setEventLoopPoolSize(1)
            .setUseDaemonThread(true)
            .setFileSystemOptions(files);
    return new KubernetesClientBuilder()
        .withConfig(shared.getConfiguration())
        .withKubernetesSerialization(shared.getKubernetesSerialization())
        .withHttpClientFactory(new VertxHttpClientFactory(Vertx.vertx(options)))
        .build();
  }

  /** For a step of a run, which cannot withdraw its fault while it hangs on a request. */
  static KubernetesClient prompt(KubernetesClient shared) {
    return with(shared, config -> config.withRequestTimeout(5_000));
  }

  private static KubernetesClient with(
      KubernetesClient shared, UnaryOperator<RequestConfigBuilder> change) {
    var config = new RequestConfigBuilder(shared.getConfiguration().getRequestConfig());
    return shared.newClient(change.apply(config).build()).adapt(KubernetesClient.class);
  }
}
