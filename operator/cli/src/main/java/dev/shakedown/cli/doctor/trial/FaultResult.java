package dev.shakedown.cli.doctor.trial;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.fault.FaultType;
import java.util.Set;

/** Whether one fault works on this cluster, and the evidence or the cause. */
public record FaultResult(String fault, State state, String message) {
  private static final Set<String> CHOICES_OF_THE_ADMIN =
      Set.of("FaultNotAllowed", "InjectorOff", "ProcessFaultsOff");

  /** How the trial went. */
  public enum State {
    Works,
    Fails,
    /** The admin, or the namespace's owner, has switched it off. */
    Off,
    /** It could not be tried. */
    Unknown
  }

  public static FaultResult untried(FaultType type, String why) {
    return new FaultResult(type.name(), State.Unknown, why);
  }

  /**
   * A fault works when it was seen to act, and then seen to be gone. The verdict is about the
   * throwaway pods, which are not meant to survive anything.
   */
  static FaultResult of(String fault, Run finished) {
    var message = requireNonNullElse(finished.message(), "");
    var proof = finished.proof();
    if (finished.verdict() == Verdict.Refused || proof == null) {
      boolean off = CHOICES_OF_THE_ADMIN.contains(requireNonNullElse(finished.reason(), ""));
      return new FaultResult(fault, off ? State.Off : State.Fails, message);
    }
    if (!proof.proven()) {
      return new FaultResult(
          fault,
          State.Fails,
          message.contains(proof.message()) ? message : proof.message() + " " + message);
    }
    return finished.cleanAt() == null
        ? new FaultResult(fault, State.Fails, "It acted, but was not seen to end. " + message)
        : new FaultResult(fault, State.Works, proof.message());
  }
}
