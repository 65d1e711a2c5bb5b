package dev.shakedown.core.fault;

import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.FaultSpec;
import java.util.Optional;
import java.util.function.Function;

/**
 * What is true of one kind of fault, whatever its options.
 *
 * @param name its field in {@code spec.fault}
 * @param proofCounter the counter of {@code status.run.proof} that shows that it acted
 * @param example plainly felt by a pod that serves HTTP on {@link #EXAMPLE_PORT}, and that calls
 *     another pod by the name of its Service
 * @param parser gives nothing for the spec of another fault
 */
public record FaultType(
    String name,
    Lifetime lifetime,
    Disruption disruption,
    AuthorRight authorRight,
    String proofCounter,
    FaultSpec example,
    Function<FaultSpec, Optional<Fault>> parser) {
  public static final int EXAMPLE_PORT = 8080;

  /** How the fault ends, whatever else dies. */
  public enum Lifetime {
    /** It is over as soon as it has been done. */
    ONE_SHOT,
    /** It lasts while the operator pushes on the deadline of a Job. */
    JOB_LEASE,
    /** An injector on the victim's node holds it, while the operator's heartbeats arrive. */
    INJECTOR_LEASE
  }

  /** What is meant to happen to the victims, and so is neither collateral nor a surprise. */
  public enum Disruption {
    /** They go for good, so that recovery needs other pods. */
    REMOVES_PODS,
    /** A container of each ends, and the kubelet starts another in the same pod. */
    RESTARTS_CONTAINERS,
    /** They keep running, and work worse until the fault ends. */
    DEGRADES_PODS
  }

  /** What an author must be allowed in the experiment's namespace, in the words of RBAC. */
  public record AuthorRight(String verb, String group, String resource) {
    public static final AuthorRight DELETE_PODS = new AuthorRight("delete", "", "pods");
    public static final AuthorRight INJECT_PACKETS = ownVerb("inject-packets");
    public static final AuthorRight SIGNAL_PROCESSES = ownVerb("signal-processes");

    /** For what nobody can do without Shakedown. */
    public static AuthorRight ownVerb(String verb) {
      return new AuthorRight(verb, Names.GROUP, "resilienceexperiments");
    }
  }

  @Override
  public String toString() {
    return name;
  }

  public boolean needsInjector() {
    return lifetime == Lifetime.INJECTOR_LEASE || signalsProcesses();
  }

  /** Its injector sees every process of the node, so the admin has to switch it on. */
  public boolean signalsProcesses() {
    return authorRight.equals(AuthorRight.SIGNAL_PROCESSES);
  }
}
