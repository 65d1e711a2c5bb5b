package dev.shakedown.app.cluster;

import io.fabric8.kubernetes.client.KubernetesClient;
import jakarta.inject.Singleton;

/** The client for whatever can wait: audits, Events, and the status of experiments at rest. */
@Singleton
public final class BackgroundClient {
  private final KubernetesClient client;

  BackgroundClient(KubernetesClient shared) {
    client = Clients.apart(shared);
  }

  public KubernetesClient get() {
    return client;
  }
}
