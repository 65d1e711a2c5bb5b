package dev.shakedown.core.fault.pod;

import dev.shakedown.api.experiment.FaultSpecBuilder;
import dev.shakedown.api.experiment.NoOptions;
import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.text.Wording;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Evicts every pod in turn, each once the last has been replaced. The workload is not written. */
public record RollingRestart() implements Fault {
  public static final FaultType TYPE =
      new FaultType(
          "rollingRestart",
          FaultType.Lifetime.ONE_SHOT,
          FaultType.Disruption.REMOVES_PODS,
          FaultType.AuthorRight.DELETE_PODS,
          "gone",
          FaultSpecBuilder.builder().rollingRestart(new NoOptions()).build(),
          spec -> Optional.ofNullable(spec.rollingRestart()).map(_ -> new RollingRestart()));

  @Override
  public FaultType type() {
    return TYPE;
  }

  @Override
  public boolean evicts() {
    return true;
  }

  @Override
  public boolean oneAtATime() {
    return true;
  }

  /** Proven once no victim's UID is left. */
  public static Proof proof(List<PodState> victims, NamespaceContents view, int evicted) {
    List<PodState> left =
        victims.stream().filter(victim -> view.pods().containsKey(victim.uid())).toList();
    String done =
        "Shakedown evicted %d of %s in turn"
            .formatted(evicted, Wording.count(victims.size(), "pod"));
    return new Proof(
        left.isEmpty() && view.unreadable() == null,
        left.isEmpty()
            ? done + ", and saw every UID go."
            : "%s; still there: %s.".formatted(done, PodState.names(left)),
        Map.of("evicted", (long) evicted, TYPE.proofCounter(), (long) victims.size() - left.size()),
        null);
  }
}
