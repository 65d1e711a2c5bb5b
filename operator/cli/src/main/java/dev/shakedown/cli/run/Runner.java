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
import dev.shakedown.cli.Connection;
import dev.shakedown.cli.input.Manifest;
import dev.shakedown.cli.text.Escape;
import dev.shakedown.cli.text.Phrases;
import dev.shakedown.core.run.state.Cancellation;
import dev.shakedown.core.run.state.Reasons;
import dev.shakedown.core.text.Digests;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FieldValidateable.Validation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.io.PrintWriter;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Asks for one run of one experiment, and follows it to its verdict. */
final class Runner {
  private static final Duration POLL = Duration.ofMillis(250);
  private static final Duration OPERATOR_SILENCE = Duration.ofSeconds(15);
  private static final Duration HOLD_PATIENCE = Duration.ofSeconds(3);
  private static final Duration WITHDRAWAL = Duration.ofSeconds(30);

  private final KubernetesClient client;
  private final Manifest manifest;
  private final String namespace;
  private final PrintWriter out;
  private final String token = UUID.randomUUID().toString();
  private final Set<String> shown = ConcurrentHashMap.newKeySet();
  private final LiveTimeline timeline = new LiveTimeline();
  private volatile boolean interrupted;

  Runner(KubernetesClient client, Manifest manifest, String namespace, PrintWriter out) {
    this.client = client;
    this.manifest = manifest;
    this.namespace = namespace;
    this.out = out;
  }

  void validate() {
    apply(true, true);
  }

  RunResult run(Duration limit) throws InterruptedException {
    var started = Instant.now();
    say("Running %s/%s".formatted(namespace, manifest.name()));
    var onCtrlC = new Thread(this::interrupt);
    Runtime.getRuntime().addShutdownHook(onCtrlC);
    try {
      request(started.plus(limit));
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
    var existing = stored().get();
    if (manifest.hasField("spec", "schedule")
        && (existing == null || ExperimentStatus.of(existing).trigger() == null)) {
      // A scheduled experiment takes an annotation that it is born with for an old one.
      apply(false, false);
      while (ExperimentStatus.of(stored().require()).observedGeneration() < 0
          && Instant.now().isBefore(deadline)) {
        Thread.sleep(POLL);
      }
    }
    apply(true, false);
    new RunHalt(stored()).lift();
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
        return halt()
            .map(halted -> finish(halted, took, true))
            .orElseGet(() -> new RunResult(namespace, manifest.name(), null, why, took, true));
      }
    }
  }

  /** A cluster under experiment may well drop a request, and that is no reason to stop watching. */
  private Optional<ResilienceExperiment> poll() {
    ResilienceExperiment experiment;
    try {
      experiment = stored().get();
    } catch (KubernetesClientException e) {
      sayOnce("The cluster did not answer; still trying.");
      return Optional.empty();
    }
    if (experiment == null) {
      throw new BadInputException(
          "experiment %s/%s was deleted, which withdraws its fault"
              .formatted(namespace, manifest.name()));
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
        throw manifest.problem("spec", condition.message());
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
    var halt = new RunHalt(stored());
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
      if (run.isEmpty() && RunHalt.isByAPerson(experiment)) {
        // Otherwise the run would start when that person resumes the experiment.
        Annotations.set(stored(), Names.RUN_ANNOTATION, null);
        return Optional.empty();
      }
      halt.set(new Cancellation(run.map(Run::id).orElse(token)));
    }
    say(
        "The halt is not confirmed. Check with: kubectl -n %s get rexp %s"
            .formatted(namespace, manifest.name()));
    return Optional.empty();
  }

  private Optional<Run> ours(ExperimentStatus status) {
    var trigger = status.trigger();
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
        namespace, manifest.name(), run, requireNonNullElse(run.message(), ""), took, stopped);
  }

  /** Sent as it was written, so that the API server names a field that is misspelt. */
  private void apply(boolean askForRun, boolean dryRun) {
    var resource = manifest.as(GenericKubernetesResource.class);
    var metadata =
        new ObjectMetaBuilder()
            .withName(manifest.name())
            .withNamespace(namespace)
            .withLabels(resource.getMetadata().getLabels())
            .withAnnotations(resource.getMetadata().getAnnotations());
    resource.setMetadata(
        (askForRun ? metadata.addToAnnotations(Names.RUN_ANNOTATION, token) : metadata).build());
    resource.getAdditionalProperties().remove("status");
    try {
      client
          .genericKubernetesResources(
              ResourceDefinitionContext.fromResourceType(ResilienceExperiment.class))
          .inNamespace(namespace)
          .resource(resource)
          .dryRun(dryRun)
          .fieldValidation(Validation.STRICT)
          .fieldManager("shakedown")
          .forceConflicts()
          .serverSideApply();
    } catch (KubernetesClientException e) {
      if (e.getCode() <= 0) {
        throw e;
      }
      boolean noCrd =
          e.getCode() == HttpURLConnection.HTTP_NOT_FOUND
              && (e.getStatus() == null
                  || e.getStatus().getDetails() == null
                  || e.getStatus().getDetails().getName() == null);
      throw manifest.problem(
          "",
          noCrd
              ? "the cluster has no ResilienceExperiments; install Shakedown first"
              : Connection.describe(e));
    }
  }

  private Resource<ResilienceExperiment> stored() {
    return client
        .resources(ResilienceExperiment.class)
        .inNamespace(namespace)
        .withName(manifest.name());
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
