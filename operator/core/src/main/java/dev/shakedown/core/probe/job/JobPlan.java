package dev.shakedown.core.probe.job;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Durations;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.JobProbe;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.core.Choice;
import dev.shakedown.core.probe.Judgement;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.probe.ProbeSite;
import dev.shakedown.core.probe.ProbeType;
import java.util.Optional;

/**
 * Runs a check before the fault, after recovery, and if asked in between. It passes by exiting with
 * 0.
 */
public record JobPlan(Probe probe, JobProbe job, ProbeSite site) implements ProbePlan {
  /** Plans {@code job} probes. */
  public static final class Type implements ProbeType {
    @Override
    public boolean covers(Probe probe) {
      return probe.job() != null;
    }

    @Override
    public Choice<ProbePlan> plan(Probe probe, ProbeSite site) {
      return new Choice.Made<>(new JobPlan(probe, requireNonNull(probe.job()), site));
    }

    @Override
    public Optional<String> alreadyBroken(
        Probe probe, Figures during, Figures before, boolean faultOver) {
      return failure(requireNonNull(probe.job()), during);
    }
  }

  @Override
  public String describe() {
    return "CronJob " + job.fromCronJob();
  }

  @Override
  public boolean waitingHelps() {
    return false;
  }

  @Override
  public Optional<Ending> refusal(ProbeReading reading) {
    return shortfall(reading.before(), reading).map(this::unsteady);
  }

  @Override
  public Judgement judge(ProbeReading reading) {
    return judgedOnRecovery() ? Judgement.HELD : Judgement.of(explained(reading.during(), reading));
  }

  @Override
  public boolean degraded(ProbeReading reading) {
    return reading.during().failed() > 0;
  }

  @Override
  public Optional<String> unrecovered(ProbeReading reading, boolean strict) {
    return shortfall(reading.after(), reading);
  }

  @Override
  public Optional<Ending> missingEvidence(ProbeReading reading) {
    return !job.during() || judgedOnRecovery() || reading.window().answeredInside() > 0
        ? Optional.empty()
        : Optional.of(
            Ending.inconclusive(
                "NoDataFromFault",
                "Probe %s finished no check within the fault's %s; make duration longer than a Job takes to start and run."
                    .formatted(name(), Durations.format(site.faultLength()))));
  }

  private Optional<String> shortfall(Figures figures, ProbeReading reading) {
    return figures.requests() == 0 ? Optional.of("got no answer") : explained(figures, reading);
  }

  private Optional<String> explained(Figures figures, ProbeReading reading) {
    return failure(job, figures)
        .map(
            what ->
                reading.explanation() == null
                    ? what
                    : "%s (%s)".formatted(what, reading.explanation()));
  }

  private static Optional<String> failure(JobProbe job, Figures figures) {
    return figures.failed() == 0
        ? Optional.empty()
        : Optional.of("ran a Job from CronJob %s that failed".formatted(job.fromCronJob()));
  }
}
