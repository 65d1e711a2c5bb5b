package dev.shakedown.app.run.simulation;

import dev.shakedown.api.Names;
import dev.shakedown.core.kube.ControllerState;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.kube.model.Budget;
import dev.shakedown.core.kube.model.LabelQuery;
import dev.shakedown.core.kube.model.Namespace;
import dev.shakedown.core.run.state.ClusterSnapshot;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The true state of the simulated namespace, with the controllers that keep it going. */
final class Shop {
  static final List<String> APPS = List.of("web", "api");

  final Map<String, PodState> pods = new TreeMap<>();
  final Map<String, ControllerState> workloads = new TreeMap<>();
  final Set<String> withStrictBudget = new HashSet<>();
  final boolean meshed;
  boolean optedIn = true;
  boolean halted;

  /** Until then, a new pod does not get ready. */
  long stuckUntil;

  /** Until then, an app loses requests although its pods are ready. */
  final Map<String, Long> wedgedUntil = new HashMap<>();

  private final Random random;
  private final Map<String, Long> readyAt = new HashMap<>();
  private final Map<String, Long> goneAt = new HashMap<>();
  private int made;

  Shop(Random random) {
    this.random = random;
    meshed = random.nextInt(10) == 0;
    for (String app : APPS) {
      workloads.put(app, Samples.workload(app, 2 + random.nextInt(4)));
      IntStream.range(0, workloads.get(app).desired()).forEach(_ -> add(Samples.pod(app, made++)));
      if (random.nextInt(10) == 0) {
        withStrictBudget.add(app);
      }
    }
  }

  /** Replaces pods, and lets them start and stop. */
  void tick(long second, Instant wall) {
    goneAt.forEach((uid, when) -> pods.compute(uid, (_, pod) -> second >= when ? null : pod));
    readyAt.forEach(
        (uid, when) ->
            pods.computeIfPresent(
                uid,
                (_, pod) ->
                    second >= when
                        ? pod.withReady(true).withReadyChangedAt(Instant.ofEpochSecond(second))
                        : pod));
    goneAt.values().removeIf(when -> second >= when);
    readyAt.values().removeIf(when -> second >= when);
    for (ControllerState workload : workloads.values()) {
      String app = workload.ref().name();
      if (podsOf(app).filter(PodState::alive).count() < workload.desired()) {
        PodState pod = Samples.pod(app, made++).withReady(false).withCreatedAt(wall);
        add(pod);
        readyAt.put(pod.uid(), Math.max(second, stuckUntil) + 1 + random.nextInt(3));
      }
    }
  }

  void delete(String uid, long second) {
    pods.computeIfPresent(uid, (_, pod) -> pod.withGraceEndsAt(Instant.EPOCH));
    goneAt.putIfAbsent(uid, second + 1 + random.nextInt(2));
  }

  void sicken(String uid, long second) {
    pods.computeIfPresent(
        uid, (_, pod) -> pod.withReady(false).withReadyChangedAt(Instant.ofEpochSecond(second)));
    readyAt.put(uid, second + 12);
  }

  boolean wedged(String app, long second) {
    return second < wedgedUntil.getOrDefault(app, 0L);
  }

  Stream<PodState> podsOf(String app) {
    return pods.values().stream().filter(pod -> pod.owner().name().equals(app));
  }

  ClusterSnapshot snapshot() {
    NamespaceContents view =
        Samples.view(List.copyOf(workloads.values()), pods.values())
            .withServices(APPS.stream().map(app -> Samples.service(app, "tcp", 5432)).toList())
            .withBudgets(
                withStrictBudget.stream()
                    .map(
                        app ->
                            new Budget(
                                Samples.meta("PodDisruptionBudget", app),
                                LabelQuery.of(Map.of("app", app)),
                                null,
                                null,
                                0))
                    .toList());
    var labels = optedIn ? Map.of(Names.OPT_IN_LABEL, Names.OPTED_IN) : Map.<String, String>of();
    var namespace = new Namespace(Namespace.of("shop", labels).meta(), halted, null, false);
    return new ClusterSnapshot(namespace, false, view);
  }

  private void add(PodState pod) {
    pods.put(pod.uid(), pod.withMeshed(meshed));
  }
}
