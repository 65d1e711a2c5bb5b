package dev.shakedown.core.run.phase;

import static java.util.stream.Collectors.joining;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.TrafficProbe;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.run.state.Observation;
import dev.shakedown.core.run.state.PlannedFault;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds what a spec may say, but its author is unlikely to mean. */
final class SpecWarnings {
  private SpecWarnings() {}

  /** Those that the spec alone shows, so that they are there long before a scheduled run. */
  static List<String> of(Observation seen) {
    var nothing = NamespaceContents.empty(seen.metadata().getNamespace());
    return seen.parts().stream()
        .flatMap(part -> of(part, List.of(), nothing).stream())
        .distinct()
        .toList();
  }

  /** Those of every fault, once its victims are chosen. */
  static List<String> of(Observation seen, List<PlannedFault> faults) {
    return IntStream.range(0, faults.size())
        .mapToObj(part -> of(seen.parts().get(part), faults.get(part).victims(), seen.view()))
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  private static List<String> of(Observation seen, List<PodState> victims, NamespaceContents view) {
    var warnings = new ArrayList<>(seen.fault().warnings(seen.spec(), victims, view));
    for (Probe probe : seen.spec().probes()) {
      fraction(probe, "expect", probe.expectation().successPercent()).ifPresent(warnings::add);
      fraction(probe, "abort", probe.abortLine().successPercent()).ifPresent(warnings::add);
      tooSlowForItsOutage(probe).ifPresent(warnings::add);
    }
    return warnings;
  }

  /** A message with the warnings after it, for those who read nothing else. */
  static String after(String message, List<String> warnings) {
    return warnings.stream()
        .map(warning -> " Warning: " + warning)
        .collect(joining("", message, ""));
  }

  private static Optional<String> tooSlowForItsOutage(Probe probe) {
    TrafficProbe traffic = probe.traffic();
    String outage = probe.expectation().maxOutage();
    if (traffic == null
        || outage == null
        || Durations.parse(outage).compareTo(Duration.ofSeconds(1).dividedBy(traffic.steadyRate()))
            > 0) {
      return Optional.empty();
    }
    return Optional.of(
        "probe %s sends %s a second, so even the pause between two breaks expect.maxOutage of %s; raise its rate."
            .formatted(probe.name(), Wording.count(traffic.steadyRate(), "request"), outage));
  }

  private static Optional<String> fraction(Probe probe, String field, @Nullable Double percent) {
    if (percent == null || percent == 0 || percent > 1) {
      return Optional.empty();
    }
    return Optional.of(
        "%s.successPercent of probe %s is a percentage, so %s lets nearly every request be lost; write %s if that is what you mean."
            .formatted(
                field, probe.name(), Wording.number(percent), Wording.number(percent * 100)));
  }
}
