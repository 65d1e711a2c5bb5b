package dev.shakedown.sandbox.kubelet;

import dev.shakedown.sandbox.control.ApiAccess;
import dev.shakedown.sandbox.host.Home;
import dev.shakedown.sandbox.host.Processes;
import dev.shakedown.sandbox.host.Watch;
import dev.shakedown.sandbox.network.PodNetwork;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.HashMap;
import java.util.Map;

/** The kubelet of every node: gives each scheduled pod a worker, on a virtual thread of its own. */
public final class Kubelet {
  /** What all workers share. */
  record Facilities(
      PodApi api,
      PodEnvironment environment,
      PodNetwork network,
      Processes processes,
      CgroupFiles cgroups,
      Home home) {}

  private final Facilities facilities;
  private final Map<String, PodWorker> workers = new HashMap<>();

  public Kubelet(
      KubernetesClient client,
      ApiAccess access,
      PodNetwork network,
      Processes processes,
      Home home) {
    var environment = new PodEnvironment(client, access, home);
    facilities =
        new Facilities(
            new PodApi(client), environment, network, processes, new CgroupFiles(home), home);
  }

  public void follow(SharedIndexInformer<Pod> pods) {
    pods.addEventHandler(new Watch<>(this::seen, this::removed));
  }

  private synchronized void seen(Pod pod) {
    if (pod.getSpec().getNodeName() == null) {
      return;
    }
    var worker = workers.get(pod.getMetadata().getUid());
    if (worker == null) {
      worker = new PodWorker(pod, facilities);
      workers.put(pod.getMetadata().getUid(), worker);
      Thread.startVirtualThread(worker);
    } else {
      worker.update(pod);
    }
  }

  private synchronized void removed(Pod pod) {
    var worker = workers.remove(pod.getMetadata().getUid());
    if (worker != null) {
      worker.removed();
    }
  }
}
