package dev.shakedown.watch;

import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets a request go on while its caller does something else. */
public final class SideBySide {
  private SideBySide() {}

  /** Starts a request. The result waits for its answer, and throws what it threw. */
  public static <T extends @Nullable Object> Supplier<T> start(Supplier<T> request) {
    var answer = CompletableFuture.<T>supplyAsync(request, Thread::startVirtualThread);
    return () -> {
      try {
        return answer.join();
      } catch (CompletionException e) {
        throw KubernetesClientException.launderThrowable(e.getCause());
      }
    };
  }
}
