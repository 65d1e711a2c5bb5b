package dev.shakedown.core.run.history;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentStatus.PastRun;
import dev.shakedown.api.experiment.ExperimentStatusPastRunBuilder;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.PastProbe;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.text.Digests;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shortens a finished run to an entry of under 4 kB, however long its names and its message. */
public final class PastRuns {
  private static final int MESSAGE_BYTES = 800;
  private static final int VICTIMS_BYTES = 400;
  private static final int IMAGES_BYTES = 800;
  private static final int IMAGE_BYTES = 396;
  private static final String CUT = "...";

  /** What JSON spends on a character that it escapes. */
  private static final int ESCAPED_BYTES = 6;

  private PastRuns() {}

  public static PastRun of(Run run, Ending ending, @Nullable ExperimentSpec spec) {
    List<String> victims =
        Stream.concat(
                run.victims().stream(),
                run.also().stream().flatMap(further -> further.victims().stream()))
            .map(Run.Victim::name)
            .distinct()
            .toList();
    List<String> named = first(victims, VICTIMS_BYTES);
    return ExperimentStatusPastRunBuilder.builder()
        .id(run.id())
        .verdict(ending.verdict())
        .reason(ending.reason())
        .message(cut(ending.message(), MESSAGE_BYTES))
        .outcome(ending.outcome())
        .startedAt(run.startedAt())
        .finishedAt(requireNonNull(run.finishedAt()))
        .recoveryTime(run.recoveryTime())
        .victims(named)
        .moreVictims(victims.size() - named.size())
        .images(images(run.images()))
        .revision(run.revision())
        .probes(probes(run))
        .holds(run.search() == null ? null : run.search().holds())
        .trial(spec == null ? null : trial(spec))
        .build();
  }

  /** As many as fit in an entry. */
  public static List<String> images(List<String> images) {
    return first(images.stream().map(image -> cut(image, IMAGE_BYTES)).toList(), IMAGES_BYTES);
  }

  public static boolean showsWeakness(PastRun run) {
    return Reasons.showsWeakness(run.verdict(), run.reason());
  }

  /** Whether they tried the same thing. An entry of an earlier release does not say. */
  public static boolean comparable(PastRun one, PastRun other) {
    return one.trial() == null || other.trial() == null || one.trial().equals(other.trial());
  }

  /** Whether the run tried what the spec now asks for. */
  public static boolean tried(PastRun run, ExperimentSpec spec) {
    return run.trial() == null || run.trial().equals(trial(spec));
  }

  /** A stored figure, if it is a length of time. */
  public static Optional<Duration> duration(@Nullable String figure) {
    try {
      return Optional.ofNullable(figure).map(Durations::parse);
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  private static String trial(ExperimentSpec spec) {
    return Digests.of(
        spec.target(),
        spec.fault(),
        spec.also(),
        spec.probes(),
        spec.faultLength().toMillis(),
        spec.recoveryLimit().toMillis(),
        spec.restartLimit());
  }

  private static List<PastProbe> probes(Run run) {
    var probes = new ArrayList<PastProbe>();
    for (ProbeResult probe : run.probes()) {
      // A Job that checks only after recovery has no figures of the fault.
      Figures seen = probe.during() != null ? probe.during() : probe.after();
      if (seen != null) {
        probes.add(
            new PastProbe(
                probe.name(), seen.requests(), seen.failed(), seen.p99(), seen.min(), seen.max()));
      }
    }
    return probes;
  }

  private static List<String> first(List<String> names, int room) {
    int count = 0;
    int left = room;
    for (String name : names) {
      left -= bytes(name) + "\"\",".length();
      if (left < 0) {
        break;
      }
      count++;
    }
    return names.subList(0, count);
  }

  /** Keeps both ends: an image ends with its tag, and a message with what to do. */
  private static String cut(String text, int room) {
    if (bytes(text) <= room) {
      return text;
    }
    int[] points = text.codePoints().toArray();
    int kept = 0;
    int left = room - CUT.length();
    while (true) {
      left -= bytes(points[kept]) + bytes(points[points.length - 1 - kept]);
      if (left < 0) {
        return new String(points, 0, kept) + CUT + new String(points, points.length - kept, kept);
      }
      kept++;
    }
  }

  private static int bytes(String text) {
    return text.codePoints().map(PastRuns::bytes).sum();
  }

  private static int bytes(int point) {
    if (point >= ' ' && point <= '~' && "\"\\<>&".indexOf(point) < 0) {
      return 1;
    }
    return ESCAPED_BYTES * Character.charCount(point);
  }
}
