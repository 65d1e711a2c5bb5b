package dev.shakedown.injector;

import dev.shakedown.core.fault.injection.Launch;
import dev.shakedown.injector.linux.NamespaceFolder;
import dev.shakedown.injector.rules.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Exits with 0 only when nothing of its run is left in any victim. Kubernetes starts it again after
 * any other end, and then it only cleans up, because the operator takes each secret once.
 */
public final class Main {
  private static final int STOP_SECONDS = 10;

  private Main() {}

  public static void main(String[] arguments) {
    var operator = new OperatorLink();
    var exitCode = new CompletableFuture<Integer>();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  operator.withdrawNow();
                  var code = exitCode.completeOnTimeout(1, STOP_SECONDS, TimeUnit.SECONDS).join();
                  Runtime.getRuntime().halt(code);
                }));
    try (operator) {
      run(Launch.from(System.getenv()), operator);
      Log.say("clean");
    } catch (IOException | IllegalArgumentException e) {
      Log.say("failed: " + e.getMessage());
      exitCode.complete(1);
    }
    exitCode.complete(0);
  }

  private static void run(Launch launch, OperatorLink operator) throws IOException {
    var namespaces =
        new NamespaceFolder(
            Path.of(System.getenv().getOrDefault("SHAKEDOWN_NETNS_PATH", "/var/run/netns")));
    var cgroups = Optional.ofNullable(System.getenv("SHAKEDOWN_CGROUPS_PATH")).map(Path::of);
    // One that signals processes has left no rules, and may not touch any.
    if (cgroups.isEmpty()) {
      for (var namespace : namespaces.holdingAny(launch.victimAddresses())) {
        try (namespace) {
          Table.ofRun(namespace, launch.runId()).delete();
        }
      }
    }
    try {
      operator.dial(launch);
    } catch (IOException e) {
      Log.say(
          "cannot reach the operator at %s port %d: %s"
              .formatted(launch.operatorHost(), launch.operatorPort(), e.getMessage()));
      return;
    }
    new Injection(launch, namespaces, cgroups.orElse(null), operator).run();
  }
}
