package dev.shakedown.core.fault.process;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.kube.PodContainer;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.text.Wording;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the kubelet has said of the killed containers. It is kept from look to look, because a pod's
 * status forgets one exit at the next.
 */
public record KillProgress(@Nullable String container, List<Killed> victims) {
  private static final int SIGKILLED = 137;

  /** {@code id} is the killed container's. */
  public record Killed(
      String pod, String uid, String id, @Nullable Integer exitCode, boolean replaced) {
    private boolean sigkilled() {
      return exitCode != null && exitCode == SIGKILLED;
    }
  }

  public static KillProgress before(ContainerKill fault, List<PodState> victims) {
    return new KillProgress(
        fault.container(),
        victims.stream()
            .map(
                pod ->
                    new Killed(
                        pod.name(),
                        pod.uid(),
                        pod.container(fault.container()).map(PodContainer::id).orElse(""),
                        null,
                        false))
            .toList());
  }

  /** {@code pods} is by UID. */
  public KillProgress seeing(Map<String, PodState> pods) {
    return new KillProgress(
        container,
        victims.stream()
            .map(
                victim ->
                    Optional.ofNullable(pods.get(victim.uid()))
                        .flatMap(pod -> pod.container(container))
                        .map(now -> seeing(victim, now))
                        .orElse(victim))
            .toList());
  }

  private static Killed seeing(Killed victim, PodContainer now) {
    return new Killed(
        victim.pod(),
        victim.uid(),
        victim.id(),
        victim.exitCode() != null ? victim.exitCode() : now.exitCodes().get(victim.id()),
        victim.replaced() || (!now.id().isEmpty() && !now.id().equals(victim.id())));
  }

  /** {@code signals} is the injectors' half of the proof. */
  public Proof proof(Proof signals) {
    List<String> done = pods(it -> it.sigkilled() && it.replaced());
    var counters = new TreeMap<>(signals.counters());
    counters.put(ContainerKill.TYPE.proofCounter(), (long) done.size());
    if (!signals.proven()) {
      return new Proof(false, signals.message(), counters, null);
    }
    boolean proven = done.size() == victims.size();
    return new Proof(
        proven,
        proven
            ? "The container of %s exited with code 137, and a new one started in the same pod."
                .formatted(Wording.firstFew(done))
            : "SIGKILL was sent, but the status of %s does not show both exit code 137 and a new container."
                .formatted(Wording.firstFew(pods(it -> !done.contains(it.pod())))),
        counters,
        null);
  }

  /** Set once the proof can no longer come. */
  public Optional<Ending> disproof() {
    return victims.stream()
        .filter(it -> !it.sigkilled() && (it.exitCode() != null || it.replaced()))
        .findFirst()
        .map(
            it ->
                Ending.inconclusive(
                    Reasons.FAULT_UNPROVEN,
                    "The container of %s ended with %s, so nothing shows that SIGKILL ended it; read kubectl logs --previous, and run again."
                        .formatted(
                            it.pod(),
                            it.exitCode() == null
                                ? "an exit code that was not seen"
                                : "exit code " + it.exitCode() + " and not 137")));
  }

  private List<String> pods(Predicate<Killed> test) {
    return victims.stream().filter(test).map(Killed::pod).toList();
  }
}
