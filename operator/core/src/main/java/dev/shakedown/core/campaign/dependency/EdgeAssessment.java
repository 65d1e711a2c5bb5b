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
import dev.shakedown.core.campaign.dependency.EdgeFacts.Reach;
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
  static final String DEPENDS_ON_CALLERS =
      "Its need depends on the calls that lead to the caller, which are not known.";

  private record NeedFound(Need need, Reach reach, @Nullable String reason) {
    static NeedFound of(Need need) {
      return new NeedFound(need, Reach.SETTLED, null);
    }

    static NeedFound unknown(String reason) {
      return new NeedFound(Need.Unknown, Reach.SETTLED, reason);
    }
  }

  EdgeFacts facts() {
    Call call = study.call();
    CallTiming slow = timing(EdgeStage.SLOW);
    NeedFound found = need();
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
            .attempts(attempts())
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

  private NeedFound need() {
    if (study.obstacle().isPresent()) {
      return NeedFound.unknown(study.obstacle().get());
    }
    // A refusal comes at once, so it shows the need apart from any wait.
    boolean resetToCome = study.allowed(EdgeStage.RESET) && study.next().isPresent();
    Optional<RunReading> without =
        study
            .answer(EdgeStage.RESET)
            .or(() -> study.answer(EdgeStage.DOWN).filter(_ -> !resetToCome));
    if (without
        .filter(run -> run.proven() && run.lostToFault() && !lostElsewhere(run))
        .isPresent()) {
      return NeedFound.of(Need.Hard);
    }
    if (study.next().isPresent()) {
      return NeedFound.unknown("It is still being measured.");
    }
    if (without.isEmpty() && study.answer(EdgeStage.SLOW).isEmpty()) {
      return NeedFound.unknown(whyNoAnswer());
    }
    return without.isEmpty() ? bySlowRunAlone() : despiteSuccess(without.get());
  }

  /**
   * A pod that another reset left broken loses requests too. So where the probes passed while
   * nothing answered, the victim must be seen to fail under the resets.
   */
  private boolean lostElsewhere(RunReading reset) {
    boolean passedDown =
        study
            .answer(EdgeStage.DOWN)
            .filter(
                down -> down.proven() && down.lost() == 0 && down.timing().requestsFailed() == 0)
            .isPresent();
    boolean unused = study.answer(EdgeStage.SLOW).isPresent() && delays().affected().isEmpty();
    return passedDown && !reset.restarted() && (unused || reset.timing().requestsFailed() == 0);
  }

  private NeedFound bySlowRunAlone() {
    RunReading slow = study.answer(EdgeStage.SLOW).orElseThrow();
    if (slow.lostToFault()
        && slow.timing().requestsFailed() > 0
        && slow.timing().abandonedAfter() == null) {
      return NeedFound.of(Need.Hard);
    }
    return delays().harmsProbes()
        ? NeedFound.unknown(
            "The probes failed while it was slow, but it was never down; add connectionReset to"
                + " verify.faults.")
        : despiteSuccess(slow);
  }

  /** The probes did not fail without it. Either they do not use it, or something made up for it. */
  private NeedFound despiteSuccess(RunReading without) {
    boolean triedSlow = study.answer(EdgeStage.SLOW).isPresent();
    boolean follows = study.answers().anyMatch(run -> run.timing().followsRequests());
    boolean awaited = !delays().affected().isEmpty();
    if ((awaited || (follows && !triedSlow)) && without.timing().requestsFailed() >= 2) {
      return new NeedFound(Need.Unknown, Reach.MASKED, DEPENDS_ON_CALLERS);
    }
    if (awaited) {
      return without.proven() && without.lost() == 0
          ? NeedFound.of(Need.Soft)
          : NeedFound.unknown(
              without.proven()
                  ? "The probes lost requests without it, but that cannot be told from chance."
                  : "The caller made no call while it was down.");
    }
    if (follows && timing(EdgeStage.SLOW).requestsWaiting() < 2) {
      boolean probed =
          study.probes().stream()
              .anyMatch(
                  probe ->
                      probe.traffic() != null
                          && study.caller().services().contains(probe.traffic().service()));
      return probed
          ? NeedFound.of(Need.Soft)
          : new NeedFound(Need.Unknown, Reach.UNAWAITED, DEPENDS_ON_CALLERS);
    }
    if (!study.survey().reached() && !study.survey().unreached()) {
      return NeedFound.unknown(
          "No request reached the pods that were tried, but they may reach others.");
    }
    boolean blind =
        !triedSlow && study.answer(EdgeStage.RESET).isEmpty() && study.survey().reached();
    return blind
        ? NeedFound.unknown(
            "The probes pass without it; add latency to verify.faults to see whether they use it.")
        : NeedFound.of(Need.Background);
  }

  private String whyNoAnswer() {
    return Stream.of(EdgeStage.values())
        .flatMap(stage -> study.tries(stage).stream())
        .reduce((_, later) -> later)
        .map(
            last ->
                last.ranItsCourse()
                    ? "No request reached the pods that were tried."
                    : last.run().message())
        .orElse("It was not forced.");
  }

  /**
   * The greater of the counts on timeouts and on refusals. Some HTTP libraries repeat each refused
   * connection once by themselves, so a count that is just doubled is not taken. Nor is one of
   * calls that are made side by side.
   */
  private @Nullable Integer attempts() {
    Integer onTimeout = timing(EdgeStage.SLOW).attempts();
    Integer onRefusal = timing(EdgeStage.RESET).attempts();
    if (onTimeout == null || onRefusal == null) {
      return onTimeout != null ? onTimeout : onRefusal;
    }
    return onRefusal == 2 * onTimeout || timing(EdgeStage.SLOW).sideBySide()
        ? onTimeout
        : Integer.valueOf(Math.max(onTimeout, onRefusal));
  }

  private Stream<String> gaps(Dependency known) {
    if (study.next().isPresent() || study.answers().findAny().isEmpty()) {
      return Stream.empty();
    }
    var gaps = new LinkedHashSet<String>();
    CallTiming slow = timing(EdgeStage.SLOW);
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
              : Stream.of(timing(EdgeStage.RESET).reason(), slow.reason())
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

  private CallTiming timing(EdgeStage stage) {
    return study.answer(stage).map(RunReading::timing).orElse(CallTiming.NONE);
  }

  private DelayTolerance delays() {
    return new DelayTolerance(study);
  }
}
