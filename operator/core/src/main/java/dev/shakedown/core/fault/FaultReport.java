package dev.shakedown.core.fault;

import dev.shakedown.api.experiment.Call;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Proof;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a driver knows.
 *
 * @param ready whether the fault can be injected now
 * @param proof the evidence so far; it is read for the last time once the fault is clean
 * @param clean whether, after a withdrawal, nothing of the fault is left or still on its way
 * @param trouble ends the run; Refused only if nothing was injected
 * @param lastStepAt for a fault that takes one victim at a time, when it took the latest
 * @param calls whom the victims were seen to call
 */
public record FaultReport(
    boolean ready,
    @Nullable Proof proof,
    boolean clean,
    @Nullable Ending trouble,
    @Nullable Instant lastStepAt,
    List<Call> calls) {

  public FaultReport(
      boolean ready,
      @Nullable Proof proof,
      boolean clean,
      @Nullable Ending trouble,
      @Nullable Instant lastStepAt) {
    this(ready, proof, clean, trouble, lastStepAt, List.of());
  }

  public FaultReport(
      boolean ready, @Nullable Proof proof, boolean clean, @Nullable Ending trouble) {
    this(ready, proof, clean, trouble, null);
  }

  public boolean proven() {
    return proof != null && proof.proven();
  }

  /** The report on two faults together. The proof and the calls stay this one's. */
  public FaultReport and(FaultReport other) {
    return new FaultReport(
        ready && other.ready,
        proof,
        clean && other.clean,
        trouble != null ? trouble : other.trouble,
        lastStepAt,
        calls);
  }
}
