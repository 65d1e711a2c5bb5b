package dev.shakedown.app.cluster;

import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Lets a step make several requests in the time of one, since an abort waits for that step. */
public final class SideBySide {
  private SideBySide() {}

  /** Starts a request. The result waits for its answer, and throws what it threw. */
  public static <T> Supplier<T> start(Supplier<T> request) {
    var answer = CompletableFuture.supplyAsync(request, Thread::startVirtualThread);
    return () -> {
      try {
        return answer.join();
      } catch (CompletionException e) {
        throw KubernetesClientException.launderThrowable(e.getCause());
      }
    };
  }
}
