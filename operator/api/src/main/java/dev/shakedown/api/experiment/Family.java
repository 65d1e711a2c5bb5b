package dev.shakedown.api.experiment;

/** An IP family, spelt as Kubernetes spells it. */
public enum Family {
  IPv4,
  IPv6
}
