package dev.shakedown.cli.report.overview;

import static java.util.stream.Collectors.joining;

import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.experiment.FurtherFaultResult;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One workload under one fault, and what is known of it.
 *
 * @param workload its name, with its namespace if the report covers several
 * @param situation such as {@code when a pod is killed}
 * @param experiment the one to look at, as NAMESPACE/NAME
 */
public record Scenario(
    Standing standing,
    String workload,
    String situation,
    String detail,
    @Nullable String experiment) {

  /** With what most needs attention first. */
  public enum Standing {
    Failed,
    Untried,
    Proven
  }

  public String title() {
    return workload + " " + situation;
  }

  /** Several with one title and standing, as one. Further experiments are only named. */
  static Scenario merged(List<Scenario> alike) {
    Scenario first = alike.getFirst();
    Stream<String> further =
        alike.stream()
            .skip(1)
            .map(it -> it.experiment == null ? it.detail : "See also " + it.experiment + ".");
    String detail =
        Stream.concat(Stream.of(first.detail), further).distinct().collect(joining(" "));
    return new Scenario(first.standing, first.workload, first.situation, detail, first.experiment);
  }

  static String situation(TrackRecord record) {
    var run = record.status().run();
    return Stream.concat(
            Stream.of(record.fault()),
            run == null ? Stream.of() : run.also().stream().map(FurtherFaultResult::fault))
        .map(Scenario::situation)
        .distinct()
        .collect(joining(", and "));
  }

  /** A finding's scenario is a sentence that follows "When". Its first clause is the event. */
  static String situation(Finding finding) {
    String event =
        finding
            .scenario()
            .replaceFirst("(, and .*)?\\.$", "")
            .replaceFirst("^The dependency", "A dependency");
    boolean capitalised = event.length() > 1 && !Character.isUpperCase(event.charAt(1));
    return "when "
        + (capitalised
            ? event.substring(0, 1).toLowerCase(Locale.ROOT) + event.substring(1)
            : event);
  }

  /** A fault in the words of someone who has not read the manual. */
  static String situation(String fault) {
    return switch (fault) {
      case "podKill" -> "when a pod is killed";
      case "containerKill" -> "when a container crashes";
      case "freeze" -> "when a pod hangs";
      case "cpuThrottle" -> "when CPU is short";
      case "nodeDrain" -> "when a node is drained";
      case "rollingRestart" -> "in a rolling restart";
      case "partition", "networkPolicy" -> "when the network is cut";
      case "latency" -> "when the network is slow";
      case "packetLoss" -> "when packets are lost";
      case "connectionReset" -> "when connections are reset";
      case "connectionExhaustion" -> "when connections run out";
      case "dnsFailure" -> "when DNS fails";
      case "requests" -> "when requests fail or lag";
      case "bandwidth" -> "when bandwidth is short";
      case "mtuBlackHole" -> "when large packets vanish";
      case "observe" -> "with no fault";
      case "" -> "under its fault";
      default -> "under " + fault;
    };
  }
}
