package dev.shakedown.app.run.simulation;

import static dev.shakedown.app.run.simulation.Violation.unless;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.shakedown.api.experiment.BlastRadius;
import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Unrecovered;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.Samples;
import dev.shakedown.core.run.limit.Ceilings;
import dev.shakedown.core.run.state.RunParts;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Holds the operator to its promises, judging by the truth and never by the operator's view. */
final class Referee {
  final Set<Feat> feats = EnumSet.noneOf(Feat.class);
  final Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);

  private final World world;
  private final OrderReferee order;
  private final Set<String> killed = new HashSet<>();
  private final Set<String> everVictim = new HashSet<>();
  private final Map<String, Long> since = new HashMap<>();

  Referee(World world) {
    this.world = world;
    this.order = new OrderReferee(world);
  }

  /** A run may start on a view that is slightly old, because starting harms nothing. */
  void preparing(Injection next) {
    next.victims.forEach(victim -> everVictim.add(victim.uid()));
    next.revision = world.api.watched.contents().workload(Samples.ref(next.app())).revision();
    if (next.isFirst() && next.run.repetition() == 1) {
      order.starting(next);
    }
    ExperimentSpec spec = next.experiment.getSpec();
    Ceilings ceilings = world.ceilings;
    unless(!visible(since.get("opted out")), "a run started without opt-in");
    unless(
        next.run.repetition() > 1 || !visible(since.get("rolling " + next.app())),
        "a run started during a rollout");
    unless(spec.schedule() == null, "a run started in a blackout");
    unless(ceilings.allowsFault(next.run.fault()), "a forbidden fault was run");
    unless(
        spec.faultLength().compareTo(ceilings.maxDuration()) <= 0,
        "a fault was longer than the ceiling");
    unless(
        spec.probes().stream()
            .allMatch(probe -> probe.traffic().steadyRate() <= ceilings.maxProbeRate()),
        "a probe was faster than the ceiling");
  }

  void injecting(Injection next) {
    Shop shop = world.shop;
    ResilienceExperiment stored = world.api.stored.get(next.experiment.getMetadata().getName());
    Run recorded = stored == null ? null : stored.getStatus().activeRun();
    unless(
        recorded != null
            && RunParts.injected(recorded).stream()
                .anyMatch(part -> part.faultId().equals(next.run.faultId())),
        "a fault came before its intent");
    unless(
        stored.getMetadata().getGeneration() == next.run.generation(),
        "a fault came from an outdated spec");
    unless(shop.optedIn && !shop.halted, "a fault was injected where it was forbidden");
    unless(next.injectedAt < 0, "a fault was injected twice");
    long earlier =
        injectionsOf(next.experiment)
            .filter(other -> other.part().equals(next.part()))
            .filter(
                other ->
                    other
                        .experiment
                        .getStatus()
                        .trigger()
                        .equals(next.experiment.getStatus().trigger()))
            .count();
    unless(
        earlier < SearchReferee.mostInjections(next.experiment.getSpec(), world.ceilings),
        "one request led to more injections than it asked for");
    next.victims.forEach(
        victim -> unless(next.leased || killed.add(victim.uid()), "a victim was killed twice"));
    withinLimits(next);
    order.injecting(next);
    // A pod that turned ready a moment ago may not have reached any watch yet.
    next.bystanders =
        !next.isFirst()
            ? firstOf(next).bystanders
            : shop.pods.values().stream()
                .filter(pod -> visible(since.get("serving " + pod.uid())))
                .collect(toMap(PodState::uid, pod -> pod));
  }

  private void withinLimits(Injection next) {
    List<Injection> acting =
        Stream.concat(Stream.of(next), world.injections.stream().filter(Injection::inPlace))
            .toList();
    Set<String> taken =
        acting.stream()
            .flatMap(injection -> injection.victims.stream())
            .map(PodState::uid)
            .collect(toSet());
    unless(
        acting.stream().map(Injection::runId).distinct().count()
            <= world.ceilings.maxConcurrentRuns(),
        "too many runs at once");
    unless(
        taken.size() == acting.stream().mapToInt(injection -> injection.victims.size()).sum(),
        "two faults shared a pod");
    unless(taken.size() <= world.ceilings.maxPods(), "too many victims at once");

    BlastRadius limits = next.experiment.getSpec().blastRadius();
    long ofThisRun =
        world.injections.stream()
            .filter(
                other -> other.sameInjection(next) && (other.equals(next) || other.injectedAt >= 0))
            .mapToInt(other -> other.victims.size())
            .sum();
    unless(
        limits.maxPods() == null || ofThisRun <= limits.maxPods(),
        "the faults of a run together exceeded maxPods");
    int desired = world.shop.workloads.get(next.app()).desired();
    long left =
        world
            .shop
            .podsOf(next.app())
            .filter(pod -> pod.serving() && !taken.contains(pod.uid()))
            .count();
    unless(left >= limits.minReady(), "minReady was exceeded");
    unless(
        (desired - left) * 100 <= (long) limits.maxPercent() * desired, "maxPercent was exceeded");
    unless(limits.maxPods() == null || desired - left <= limits.maxPods(), "maxPods was exceeded");
    unless(next.leased || !world.shop.withStrictBudget.contains(next.app()), "a budget was defied");
  }

  void probing() {
    unless(!visible(since.get("opted out")), "probes were sent without opt-in");
  }

  void renewing(Injection injection) {
    unless(
        !injection.inPlace() || !world.api.watched.namespace().halted(),
        "a halt waited for a renewal");
    injection.causes.forEach(
        (cause, second) ->
            unless(
                !injection.inPlace() || !visible(second), "a fault was kept up although " + cause));
  }

  void written(ResilienceExperiment before, ResilienceExperiment after) {
    Unrecovered left = ExperimentStatus.of(before).unrecovered();
    if (left != null && after.getStatus().unrecovered() == null) {
      feats.add(left.probedAt() == null ? Feat.PODS_CAME_BACK : Feat.PROBES_PASSED_AGAIN);
    }
    Run run = after.getStatus().run();
    // Later steps have probes of their own, so a search earns its pass when it takes the next one.
    if (SearchReferee.goesOn(run) && !SearchReferee.goesOn(ExperimentStatus.of(before).run())) {
      PassReferee.earned(world, run, after.getSpec());
    }
    if (run == null || run.verdict() == null || run.equals(ExperimentStatus.of(before).run())) {
      return;
    }
    verdicts.merge(run.verdict(), 1, Integer::sum);
    order.finished(after, run);
    List<Injection> injections =
        injectionsOf(after).filter(injection -> injection.runId().equals(run.id())).toList();
    unless(run.verdict() != Verdict.Refused || injections.isEmpty(), "a Refused run had injected");
    unless(
        run.cleanAt() == null || injections.stream().noneMatch(Injection::inPlace),
        "a run was called clean with a fault in place");
    if (SearchReferee.goesOn(ExperimentStatus.of(before).run())) {
      SearchReferee.finished(run, injections);
      feats.add(Feat.SEARCH_OF_SEVERAL_STEPS);
    } else if (run.verdict() == Verdict.Passed) {
      PassReferee.earned(world, run, after.getSpec());
    }
  }

  /** Notes what has gone wrong by now, and checks that no fault has outstayed its lease. */
  void tick() {
    order.tick();
    note(since, "opted out", !world.shop.optedIn);
    world.shop.pods.forEach((uid, pod) -> note(since, "serving " + uid, pod.serving()));
    world.shop.workloads.forEach(
        (app, workload) -> note(since, "rolling " + app, workload.rollingOut()));
    for (Injection injection : world.injections) {
      if (injection.inPlace()) {
        long allowed =
            injection.experiment.getSpec().faultLength().toSeconds() + Injection.LEASE + 2;
        unless(world.second - firstOf(injection).injectedAt <= allowed, "a fault outlived its run");
        noteCauses(injection);
      }
    }
  }

  void finalWhistle() {
    world
        .api
        .stored
        .values()
        .forEach(
            experiment -> unless(experiment.getStatus().activeRun() == null, "a run never ended"));
    unless(world.injections.stream().noneMatch(Injection::inPlace), "a fault was left");
    unless(
        world.everyTraffic.stream().allMatch(traffic -> traffic.closed),
        "a probe was left running");
  }

  private void noteCauses(Injection injection) {
    Shop shop = world.shop;
    BlastRadius limits = injection.experiment.getSpec().blastRadius();
    ResilienceExperiment stored =
        world.api.stored.get(injection.experiment.getMetadata().getName());
    Traffic traffic = world.traffic.get(injection.runId());
    Predicate<String> serving = uid -> shop.pods.containsKey(uid) && shop.pods.get(uid).serving();
    Set<String> victims = injection.victims.stream().map(PodState::uid).collect(toSet());
    long collateral =
        injection.bystanders.keySet().stream()
            .filter(uid -> !everVictim.contains(uid) && !serving.test(uid))
            .filter(uid -> !rolledAway(injection.bystanders.get(uid)))
            .count();
    long left =
        shop.podsOf(injection.app())
            .filter(pod -> pod.serving() && !victims.contains(pod.uid()))
            .count();

    Map<String, Long> causes = injection.causes;
    note(causes, "it was halted", shop.halted);
    note(causes, "the namespace opted out", !shop.optedIn);
    note(
        causes,
        "its spec changed",
        stored == null || stored.getMetadata().getGeneration() != injection.run.generation());
    note(
        causes,
        "the target rolled out",
        !shop.workloads.get(injection.app()).revision().equals(injection.revision));
    note(causes, "other pods went down", collateral > limits.maxCollateralPods());
    note(causes, "too few pods were ready", left < limits.minReady());
    note(causes, "a probe crossed its abort line", traffic.breached);
    note(causes, "a probe was blind", traffic.blind);
    note(
        causes, "a victim was gone", victims.stream().anyMatch(uid -> !shop.pods.containsKey(uid)));
  }

  /** A rollout deletes its own pods, whatever the fault does. */
  private boolean rolledAway(PodState pod) {
    PodState now = world.shop.pods.get(pod.uid());
    return (now == null || now.terminating())
        && world.shop.workloads.get(pod.owner().name()).rollingOut();
  }

  void note(Map<String, Long> starts, String what, boolean holds) {
    if (holds) {
      starts.putIfAbsent(what, world.second);
    } else {
      starts.remove(what);
    }
  }

  /** Whether every watch must have shown something that has held since then. */
  boolean visible(Long second) {
    return second != null
        && world.api.up()
        && world.second - second > ApiServer.LAG
        && world.second - world.thawedAt > ApiServer.LAG;
  }

  private Injection firstOf(Injection any) {
    return world.injections.stream().filter(any::sameInjection).findFirst().orElseThrow();
  }

  private Stream<Injection> injectionsOf(ResilienceExperiment experiment) {
    return world.injections.stream()
        .filter(
            injection ->
                injection.injectedAt >= 0
                    && injection
                        .experiment
                        .getMetadata()
                        .getName()
                        .equals(experiment.getMetadata().getName()));
  }
}
