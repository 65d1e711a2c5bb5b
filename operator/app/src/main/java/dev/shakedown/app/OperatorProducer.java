package dev.shakedown.app;

import dev.shakedown.app.cluster.Clients;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.quarkus.arc.All;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Makes the SDK's operator out of every reconciler bean. */
final class OperatorProducer {
  @Produces
  @Singleton
  Operator operator(
      KubernetesClient client, Settings settings, @All List<Reconciler<?>> reconcilers) {
    // The SDK would add a dozen fields of its own to every log line.
    System.setProperty("JAVA_OPERATOR_SDK_USE_MDC", "false");
    var operator =
        new Operator(
            config ->
                config
                    .withKubernetesClient(Clients.patient(Clients.apart(client)))
                    .withCloseClientOnStop(false)
                    // Only audits use these threads, and an audit is all CPU.
                    .withConcurrentReconciliationThreads(2)
                    .withReconciliationTerminationTimeout(Duration.ofSeconds(1)));
    // With no core thread, as the SDK makes it, this pool wakes every 10 ms while a task is
    // pending.
    if (operator.getConfigurationService().getExecutorServiceManager().scheduledExecutorService()
        instanceof ScheduledThreadPoolExecutor timers) {
      timers.setCorePoolSize(1);
    }
    reconcilers.forEach(reconciler -> register(operator, reconciler, settings));
    return operator;
  }

  private static <P extends HasMetadata> void register(
      Operator operator, Reconciler<P> reconciler, Settings settings) {
    operator.register(
        reconciler, config -> settings.watchNamespace().ifPresent(config::settingNamespace));
  }
}
