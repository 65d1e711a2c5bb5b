package dev.shakedown.e2e.harness;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;

/** Looks at a pod, or makes the sandbox do something to it. */
public final class Pods {
  private static final Pattern PROCESS = Pattern.compile("process://(\\d+)\\.(\\d+)");

  private Pods() {}

  /** Ready, and not terminating. */
  public static boolean isReady(Pod pod) {
    return pod.getMetadata().getDeletionTimestamp() == null && Readiness.isPodReady(pod);
  }

  /** The pod as it is now, or null. */
  public static Pod refresh(Pod pod) {
    return resource(pod).get();
  }

  public static int restarts(Pod pod) {
    return pod.getStatus().getContainerStatuses().getFirst().getRestartCount();
  }

  public static String log(Pod pod) {
    return resource(pod).getLog();
  }

  /** Sets one of the sandbox's annotations. */
  public static void annotate(Pod pod, String annotation, String value) {
    Cluster.get().sandbox();
    var patch = "{\"metadata\":{\"annotations\":{\"sandbox.shakedown.dev/%s\":\"%s\"}}}";
    resource(pod).patch(PatchContext.of(PatchType.JSON_MERGE), patch.formatted(annotation, value));
  }

  /** Returns once the pod's status shows it. */
  public static void setReady(Pod pod, boolean ready) {
    annotate(pod, "ready", Boolean.toString(ready));
    Await.until("readiness " + ready, () -> refresh(pod), it -> isReady(it) == ready);
  }

  /** From now on, a new pod of the StatefulSet gets ready only through {@link #setReady}. */
  public static void keepSuccessorsUnready(TestNamespace namespace, String statefulSet) {
    namespace
        .kubectl(
            "patch",
            "statefulset/" + statefulSet,
            "-p",
            """
            {"spec": {"updateStrategy": {"type": "OnDelete", "rollingUpdate": null},
              "template": {"metadata": {"annotations": {"sandbox.shakedown.dev/ready": "false"}}}}}
            """)
        .orThrow();
  }

  /** Sends SIGKILL to the first container. It restarts after a second, if its policy says so. */
  public static void kill(Pod pod) {
    signal(pod, "KILL");
  }

  /** The same, but it stays down until {@link #release}. */
  public static void killAndHold(Pod pod) {
    annotate(pod, "hold", "true");
    kill(pod);
  }

  public static void release(Pod pod) {
    annotate(pod, "hold", "false");
  }

  /** Sends a signal, such as STOP or CONT, to the first container. */
  public static void signal(Pod pod, String signal) {
    Command.of("bash", "-c", "kill -s $0 $1", signal, Long.toString(pid(pod))).run().orThrow();
  }

  /**
   * The pid that the sandbox recorded, once its start time proves that it is still that process.
   */
  public static long pid(Pod pod) {
    Cluster.get().sandbox();
    var id = refresh(pod).getStatus().getContainerStatuses().getFirst().getContainerID();
    var recorded = PROCESS.matcher(String.valueOf(id));
    if (recorded.matches()) {
      var stat = Checkout.read("/proc/" + recorded.group(1) + "/stat");
      var afterName = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      if (afterName[19].equals(recorded.group(2))) {
        return Long.parseLong(recorded.group(1));
      }
    }
    throw new AssertionError("Pod " + pod.getMetadata().getName() + " has no running process.");
  }

  /** A command in the network namespace of a {@link Workload#networked} pod, with its DNS. */
  public static Command inNetwork(Pod pod, String... words) {
    var link = Cluster.get().sandbox().resolve("netns").resolve(pod.getMetadata().getUid());
    try {
      var name = Files.readSymbolicLink(link).getFileName().toString();
      return Command.of("ip", "netns", "exec", name).with(words);
    } catch (IOException e) {
      throw new AssertionError("Pod " + pod.getMetadata().getName() + " has no network.", e);
    }
  }

  private static PodResource resource(Pod pod) {
    var meta = pod.getMetadata();
    return Cluster.get().client().pods().inNamespace(meta.getNamespace()).withName(meta.getName());
  }
}
