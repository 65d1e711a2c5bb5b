package dev.shakedown.core.run.guard;

import dev.shakedown.api.Durations;
import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.core.kube.model.Namespace;
import dev.shakedown.core.probe.traffic.TrafficProbeType;
import dev.shakedown.core.run.state.Observation;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the admin, the namespace's owner and the earlier steps must have allowed. */
public enum PermissionRule {
  OPT_IN {
    @Override
    Optional<Ending> objection(Observation seen) {
      Namespace namespace = seen.namespace();
      if (namespace.name().equals("kube-system")) {
        return refuse(
            "ProtectedNamespace",
            "Pods of kube-system are never victims; run the experiment in another namespace.");
      }
      if (namespace.terminating()) {
        return refuse(
            "NamespaceTerminating", "Namespace %s is being deleted.".formatted(namespace.name()));
      }
      return namespace.optedIn() ? Optional.empty() : refuse("NotOptedIn", namespace.optInHint());
    }
  },

  FAULT {
    @Override
    Optional<Ending> objection(Observation seen) {
      return seen.faults().stream()
          .flatMap(fault -> objection(seen, fault.name()).stream())
          .findFirst();
    }

    private Optional<Ending> objection(Observation seen, String fault) {
      if (!seen.ceilings().allowsFault(fault)) {
        return refuse(
            "FaultNotAllowed",
            "The admin does not allow %s; ask for it in the Helm value limits.allowedFaults."
                .formatted(fault));
      }
      return seen.namespace().allowsFault(fault)
          ? Optional.empty()
          : refuse(
              "FaultNotAllowed",
              "Namespace %s does not allow %s; its owner can add it to the annotation %s."
                  .formatted(seen.namespace().name(), fault, Names.FAULTS_ANNOTATION));
    }
  },

  DURATION {
    @Override
    Optional<Ending> objection(Observation seen) {
      ExperimentSpec spec = seen.spec();
      Duration ceiling = seen.ceilings().maxDuration();
      return Stream.of(
              Map.entry("baseline", spec.baselineLength()),
              Map.entry(
                  spec.repetitions() > 1 ? "duration times repeat" : "duration",
                  spec.faultLength().multipliedBy(spec.repetitions())))
          .filter(field -> field.getValue().compareTo(ceiling) > 0)
          .findFirst()
          .flatMap(
              field ->
                  refuse(
                      OVER_CEILING,
                      "%s is %s, over the admin's ceiling of %s (Helm value limits.maxDuration); shorten it."
                          .formatted(
                              field.getKey(),
                              Durations.format(field.getValue()),
                              Durations.format(ceiling))));
    }
  },

  PROBE_RATE {
    @Override
    Optional<Ending> objection(Observation seen) {
      int rate = TrafficProbeType.peakRate(seen.spec().probes());
      return rate <= seen.ceilings().maxProbeRate()
          ? Optional.empty()
          : refuse(
              OVER_CEILING,
              "The probes send up to %d requests a second, over the admin's ceiling of %d (Helm value limits.maxProbeRate); lower their rate."
                  .formatted(rate, seen.ceilings().maxProbeRate()));
    }
  },

  EARLIER_STEPS {
    @Override
    Optional<Ending> objection(Observation seen) {
      if (seen.spec().dryRun()) {
        return Optional.empty();
      }
      var chain = new StepChain(seen);
      return chain
          .flaw()
          .or(
              () ->
                  chain
                      .notPassed()
                      .map(
                          why ->
                              "A step runs only after the steps before it have passed, but "
                                  + why
                                  + "; run the game day from there."))
          .flatMap(message -> refuse("EarlierStepNotPassed", message));
    }
  };

  private static final String OVER_CEILING = "OverCeiling";

  abstract Optional<Ending> objection(Observation seen);

  public static Optional<Ending> firstObjection(Set<PermissionRule> permissions, Observation seen) {
    return permissions.stream().flatMap(permit -> permit.objection(seen).stream()).findFirst();
  }

  private static Optional<Ending> refuse(String reason, String message) {
    return Optional.of(Ending.refused(reason, message));
  }
}
