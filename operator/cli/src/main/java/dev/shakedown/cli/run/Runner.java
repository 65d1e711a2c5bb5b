package dev.shakedown.cli.run;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.Condition;
import dev.shakedown.api.Durations;
import dev.shakedown.api.Names;
import dev.shakedown.api.experiment.ExperimentStatus;
import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.api.experiment.Verdict;
import dev.shakedown.cli.BadInputException;
import dev.shakedown.cli.text.Escape;
import dev.shakedown.cli.text.Phrases;
import dev.shakedown.core.run.state.Cancellation;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.text.Digests;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Asks for one run of one experiment, and follows it to its verdict. */
final class Runner {
  private static final Duration POLL = Duration.ofMillis(250);
  private static final Duration OPERATOR_SILENCE = Duration.ofSeconds(15);
  private static final Duration HOLD_PATIENCE = Duration.ofSeconds(3);
  private static final Duration WITHDRAWAL = Duration.ofSeconds(30);

  private final StoredExperiment stored;
  private final PrintWriter out;
  private final String token = UUID.randomUUID().toString();
  private final Set<String> shown = ConcurrentHashMap.newKeySet();
  private final LiveTimeline timeline = new LiveTimeline();
  private volatile boolean interrupted;

  /** The pass of the step before, if the operator starts this run by itself. */
  private volatile @Nullable Run after;

  Runner(StoredExperiment stored, PrintWriter out) {
    this.stored = stored;
    this.out = out;
  }

  /** Follows the run with which the operator answers that pass. */
  RunResult followAfter(Run pass, Duration limit) throws InterruptedException {
    after = pass;
    return run(List.of(), limit);
  }

  /** Halts that run instead, if it is not over yet. */
  RunResult haltAfter(Run pass, String why) throws InterruptedException {
    after = pass;
    say("Stopping %s/%s: %s.".formatted(stored.namespace(), stored.name(), why));
    return stop("It was stopped, because %s.".formatted(why), Duration.ZERO);
  }

  RunResult skip(String why) {
    say("Skipping %s/%s: %s.".formatted(stored.namespace(), stored.name(), why));
    return RunResult.none(stored, "It was not run, because %s.".formatted(why));
  }

  /** Asks for a run, and applies the steps that follow it. */
  RunResult run(List<StoredExperiment> following, Duration limit) throws InterruptedException {
    var started = Instant.now();
    say("Running %s/%s".formatted(stored.namespace(), stored.name()));
    var onCtrlC = new Thread(this::interrupt);
    Runtime.getRuntime().addShutdownHook(onCtrlC);
    try {
      if (after == null) {
        request(started.plus(limit));
      }
      for (StoredExperiment step : following) {
        step.apply(null);
        new RunHalt(step.resource()).lift();
      }
      return follow(started, limit);
    } finally {
      if (interrupted) {
        onCtrlC.join(); // The hook still needs the client, and ends the process itself.
      } else {
        Runtime.getRuntime().removeShutdownHook(onCtrlC);
      }
    }
  }

  private void request(Instant deadline) throws InterruptedException {
    var existing = stored.resource().get();
    if (stored.manifest().hasField("spec", "schedule")
        && (existing == null || ExperimentStatus.of(existing).trigger() == null)) {
      // A scheduled experiment takes an annotation that it is born with for an old one.
      stored.apply(null);
      while (ExperimentStatus.of(stored.resource().require()).observedGeneration() < 0
          && Instant.now().isBefore(deadline)) {
        Thread.sleep(POLL);
      }
    }
    stored.apply(token);
    new RunHalt(stored.resource()).lift();
  }

  private RunResult follow(Instant started, Duration limit) throws InterruptedException {
    var lastUnheld = started;
    for (; ; Thread.sleep(POLL)) {
      var now = Instant.now();
      var took = Duration.between(started, now);
      var experiment = poll();
      var status = experiment.map(ExperimentStatus::of).orElse(ExperimentStatus.NONE);
      var run = ours(status);
      run.ifPresent(this::show);
      if (run.isPresent() && run.get().verdict() != null) {
        return finish(
            run.get(),
            took,
            run.get().verdict() == Verdict.Aborted
                && !Reasons.showsWeakness(
                    Verdict.Aborted, requireNonNullElse(run.get().reason(), "")));
      }
      experiment.ifPresent(seen -> explainWait(seen, took));
      var waiting = status.waiting();
      lastUnheld =
          waiting != null && Set.of(Reasons.HALTED, Reasons.SUSPENDED).contains(waiting.reason())
              ? lastUnheld
              : now;
      boolean held = now.isAfter(lastUnheld.plus(HOLD_PATIENCE));
      if (held || took.compareTo(limit) > 0) {
        var why =
            held
                ? requireNonNullElse(status.message(), "")
                : "There was no verdict within %s.".formatted(Durations.format(limit));
        say(why);
        return stop(why, took);
      }
    }
  }

  private RunResult stop(String why, Duration took) throws InterruptedException {
    return halt()
        .map(halted -> finish(halted, took, true))
        .orElseGet(() -> new RunResult(stored.namespace(), stored.name(), null, why, took, true));
  }

  /** A cluster under experiment may well drop a request, and that is no reason to stop watching. */
  private Optional<ResilienceExperiment> poll() {
    ResilienceExperiment experiment;
    try {
      experiment = stored.resource().get();
    } catch (KubernetesClientException e) {
      sayOnce("The cluster did not answer; still trying.");
      return Optional.empty();
    }
    if (experiment == null) {
      throw new BadInputException(
          "experiment %s/%s was deleted, which withdraws its fault"
              .formatted(stored.namespace(), stored.name()));
    }
    return Optional.of(experiment);
  }

  private void explainWait(ResilienceExperiment experiment, Duration took) {
    var status = ExperimentStatus.of(experiment);
    if (status.observedGeneration() < experiment.getMetadata().getGeneration()) {
      if (took.compareTo(OPERATOR_SILENCE) > 0) {
        sayOnce("No operator has picked it up yet. Is Shakedown running?");
      }
      return;
    }
    for (var condition : status.conditions()) {
      if (condition.type().equals(Condition.STALLED) && condition.status().equals(Condition.TRUE)) {
        throw stored.manifest().problem("spec", condition.message());
      }
    }
    if (status.waiting() != null && status.message() != null) {
      sayOnce("  Waiting: " + status.message());
    }
  }

  private void interrupt() {
    interrupted = true;
    try {
      halt().ifPresent(run -> finish(run, Duration.ZERO, true));
    } catch (BadInputException deleted) {
      say("The experiment was deleted, which withdraws its fault.");
    } catch (InterruptedException | KubernetesClientException e) {
      say(
          "The halt could not be confirmed. The run goes on within its limits; try `shakedown"
              + " halt`.");
    }
  }

  /** Ends our run, or takes back the request for it, and leaves later runs free to start. */
  private Optional<Run> halt() throws InterruptedException {
    sayOnce("Halting.");
    var halt = new RunHalt(stored.resource());
    for (var deadline = Instant.now().plus(WITHDRAWAL);
        Instant.now().isBefore(deadline);
        Thread.sleep(POLL)) {
      var experiment = poll().orElse(null);
      if (experiment == null) {
        continue;
      }
      var run = ours(ExperimentStatus.of(experiment));
      if (run.isPresent() && run.get().verdict() != null) {
        halt.lift();
        show(run.get());
        return run;
      }
      if (run.isEmpty() && after == null && RunHalt.isByAPerson(experiment)) {
        // Otherwise the run would start when that person resumes the experiment.
        Annotations.set(stored.resource(), Names.RUN_ANNOTATION, null);
        return Optional.empty();
      }
      halt.set(new Cancellation(run.map(Run::id).orElse(after == null ? token : after.id())));
    }
    say(
        "The halt is not confirmed. Check with: kubectl -n %s get rexp %s"
            .formatted(stored.namespace(), stored.name()));
    return Optional.empty();
  }

  private Optional<Run> ours(ExperimentStatus status) {
    var trigger = status.trigger();
    var pass = after;
    if (pass != null) {
      boolean answered =
          trigger != null && trigger.after() != null && pass.id().equals(trigger.after().run());
      return Optional.ofNullable(status.run())
          .filter(run -> answered && !run.startedAt().isBefore(pass.startedAt()));
    }
    return trigger != null && Digests.of(token).equals(trigger.annotation())
        ? Optional.ofNullable(status.run())
        : Optional.empty();
  }

  private void show(Run run) {
    timeline.news(run).forEach(line -> say("  " + line));
  }

  private RunResult finish(Run run, Duration took, boolean stopped) {
    if (!Reasons.DRY_RUN.equals(run.reason())) {
      run.probes().forEach(probe -> sayOnce("  " + Phrases.probe(probe)));
    }
    SearchTable.of(run).forEach(line -> sayOnce("  " + line));
    sayOnce(run.verdict() + ": " + run.message());
    return new RunResult(
        stored.namespace(),
        stored.name(),
        run,
        requireNonNullElse(run.message(), ""),
        took,
        stopped);
  }

  private void sayOnce(String line) {
    if (shown.add(line)) {
      say(line);
    }
  }

  private void say(String line) {
    out.println(Escape.terminal(line));
    out.flush();
  }
}
