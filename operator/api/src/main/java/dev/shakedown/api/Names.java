package dev.shakedown.api;

/** The API group, and the labels and annotations that users set. */
public final class Names {
  public static final String GROUP = "shakedown.dev";
  public static final String VERSION = "v1alpha1";

  /** A Namespace allows experiments by carrying this label with the value {@link #OPTED_IN}. */
  public static final String OPT_IN_LABEL = GROUP + "/experiments";

  public static final String OPTED_IN = "allowed";

  /** On an experiment or a Namespace, with any value: abort what runs and start nothing. */
  public static final String HALT_ANNOTATION = GROUP + "/halt";

  /** On an experiment: each new value asks for one more run. */
  public static final String RUN_ANNOTATION = GROUP + "/run";

  /** On a Namespace: the faults allowed there, separated by commas. */
  public static final String FAULTS_ANNOTATION = GROUP + "/faults";

  /** On a Service: the path that the derived probe asks for, such as /cart. */
  public static final String PROBE_PATH_ANNOTATION = GROUP + "/probe-path";

  /** On a Namespace, an experiment or an audit: the destinations to tell, separated by commas. */
  public static final String NOTIFY_ANNOTATION = GROUP + "/notify";

  /** Marks the experiments that an audit wrote. */
  public static final String WRITTEN_BY_AUDIT_LABEL = GROUP + "/written-by-audit";

  /**
   * On an experiment that an audit wrote: the time after which its window is too short to start.
   */
  public static final String START_BY_ANNOTATION = GROUP + "/start-by";

  /** On an experiment that an audit wrote: the pod that it evicts because that did not recover. */
  public static final String REPLACES_ANNOTATION = GROUP + "/replaces";

  /** On the Jobs, pods and policies that a fault creates: the id of its injection. */
  public static final String FAULT_LABEL = GROUP + "/fault";

  /** On what {@code shakedown doctor --try} creates. */
  public static final String DOCTOR_LABEL = GROUP + "/doctor";

  private Names() {}
}
