package dev.shakedown.core.campaign.dependency;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.shakedown.api.Durations;
import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Dependency.Need;
import dev.shakedown.api.audit.DependencyBuilder;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.api.experiment.Call;
import dev.shakedown.api.experiment.CallTiming;
import dev.shakedown.core.campaign.dependency.EdgeFacts.Sighting;
import dev.shakedown.core.text.Wording;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the runs on one call into its need and its figures, and says why any is left out. */
record EdgeAssessment(EdgeStudy study) {
  EdgeFacts facts() {
    Call call = study.call();
    CallTiming slow = study.timing(EdgeStage.SLOW);
    EdgeNeed.Found found = new EdgeNeed(study).find();
    Dependency dependency =
        DependencyBuilder.builder()
            .from(study.caller().ref())
            .to(new ResourceRef(call.kind(), call.namespace(), call.name()))
            .port(call.port())
            .basis(
                study.answers().anyMatch(RunReading::proven)
                    ? Dependency.Basis.Forced
                    : Dependency.Basis.Observed)
            .need(found.need())
            .timeout(slow.timeout())
            .attempts(found.need() == Need.Background ? null : attempts())
            .tolerates(delays().tolerated().map(Durations::format).orElse(null))
            .build();
    String reasons =
        Stream.concat(Stream.ofNullable(found.reason()), gaps(dependency)).collect(joining(" "));
    return new EdgeFacts(
        study.caller(),
        dependency.withReason(reasons.isEmpty() ? null : reasons),
        slow.waited() == null ? null : Durations.parse(slow.waited()),
        slow.abandonedAfter() == null ? null : Durations.parse(slow.abandonedAfter()),
        failsWhenSlow().orElse(null),
        sighting(EdgeStage.DOWN, EdgeAssessment::losses).orElse(null),
        failedCheck(Caller.LIVENESS)
            .or(() -> anywhere(RunReading::restarted, _ -> "its container restarted"))
            .orElse(null),
        failedCheck(Caller.READINESS)
            .or(
                () ->
                    anywhere(
                        it -> it.timing().turnedUnready() && !it.restarted(),
                        _ -> "it turned unready"))
            .orElse(null),
        anywhere(
                RunReading::neverRecovered,
                it -> requireNonNullElse(it.run().message(), "").replaceAll("[.]$", ""))
            .or(() -> new Reconnection(study).missing())
            .orElse(null),
        found.reach());
  }

  /**
   * The count on timeouts, unless the caller clearly tries more often on refusals. It is not clear
   * if the count is just doubled, as some HTTP libraries repeat a refused connection by themselves;
   * if calls are made side by side; or if requests wait out a timeout while their pool dials.
   */
  private @Nullable Integer attempts() {
    CallTiming slow = study.timing(EdgeStage.SLOW);
    CallTiming reset = study.timing(EdgeStage.RESET);
    Integer onTimeout = slow.attempts();
    Integer onRefusal = reset.attempts();
    boolean waitsForPool =
        slow.timeout() != null
            && Durations.parse(reset.answeredAfter(), "0s").toMillis()
                >= 0.9 * Durations.parse(slow.timeout()).toMillis();
    if (onRefusal == null || waitsForPool) {
      return onTimeout;
    }
    if (onTimeout == null) {
      return onRefusal;
    }
    return onRefusal == 2 * onTimeout || slow.sideBySide()
        ? onTimeout
        : Integer.valueOf(Math.max(onTimeout, onRefusal));
  }

  private Stream<String> gaps(Dependency known) {
    if (study.next().isPresent() || study.answers().findAny().isEmpty()) {
      return Stream.empty();
    }
    var gaps = new LinkedHashSet<String>();
    CallTiming slow = study.timing(EdgeStage.SLOW);
    if (!study.allowed(EdgeStage.SLOW)) {
      gaps.add("Its timeout and the delay that it tolerates need latency in verify.faults.");
    } else if (known.timeout() == null) {
      gaps.add(
          slow.waited() != null
              ? "It has no timeout under %s.".formatted(slow.waited())
              : requireNonNullElse(slow.reason(), "It was not seen to wait for a reply."));
    }
    if (known.attempts() == null) {
      gaps.add(
          known.need() == Need.Background
              ? "No probed request waits for it, so it has no attempts to count and no delay to"
                  + " tolerate."
              : Stream.of(study.timing(EdgeStage.RESET).reason(), slow.reason())
                  .filter(Objects::nonNull)
                  .findFirst()
                  .orElse("Its attempts could not be matched to requests."));
    }
    if (known.tolerates() == null
        && study.allowed(EdgeStage.SLOW)
        && known.need() != Need.Background) {
      gaps.add(
          delays().affected().isEmpty()
              ? "No probed request was seen to wait for it."
              : "The probes passed under none of the delays that were tried.");
    }
    return gaps.stream();
  }

  private Optional<Sighting> failsWhenSlow() {
    if (!delays().harmsProbes()) {
      return sighting(EdgeStage.LOAD, EdgeAssessment::losses);
    }
    return sighting(
        EdgeStage.SLOW,
        slow ->
            losses(slow)
                .or(
                    () ->
                        delays().affected().stream()
                            .max(Comparator.comparing(slow::slowest))
                            .map(
                                result ->
                                    "requests of probe %s took up to %s, more than it allows"
                                        .formatted(
                                            result.name(),
                                            Durations.format(slow.slowest(result))))));
  }

  private static Optional<String> losses(RunReading reading) {
    return reading.proven() && reading.lostToFault()
        ? Optional.of(
            "the probes lost %d of %s"
                .formatted(reading.lost(), Wording.count(reading.sent(), "request")))
        : Optional.empty();
  }

  private Optional<Sighting> failedCheck(String name) {
    return Stream.of(EdgeStage.DOWN, EdgeStage.HEALTH)
        .flatMap(
            stage ->
                sighting(
                    stage,
                    reading ->
                        reading
                            .failedCheck(name)
                            .map(
                                result ->
                                    "%s failed %s"
                                        .formatted(
                                            result.target(),
                                            Wording.count(
                                                requireNonNull(result.during()).failed(), "time"))))
                    .stream())
        .findFirst();
  }

  private Optional<Sighting> anywhere(
      Predicate<RunReading> seen, Function<RunReading, String> what) {
    return Stream.of(EdgeStage.values())
        .flatMap(
            stage ->
                sighting(
                    stage,
                    reading ->
                        Optional.of(reading).filter(RunReading::proven).filter(seen).map(what))
                    .stream())
        .findFirst();
  }

  private Optional<Sighting> sighting(
      EdgeStage stage, Function<RunReading, Optional<String>> what) {
    List<RunReading> tries = study.tries(stage);
    return IntStream.range(0, tries.size())
        .filter(index -> study.tells(tries.get(index)))
        .boxed()
        .flatMap(
            index ->
                what
                    .apply(tries.get(index))
                    .map(
                        text ->
                            new Sighting(
                                RunReading.key(stage.key(), index),
                                tries.get(index).victim(),
                                text))
                    .stream())
        .findFirst();
  }

  private DelayTolerance delays() {
    return new DelayTolerance(study);
  }
}
