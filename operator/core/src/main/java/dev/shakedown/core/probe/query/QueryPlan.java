package dev.shakedown.core.probe.query;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.Durations;
import dev.shakedown.api.Selector;
import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.Probe;
import dev.shakedown.api.experiment.PrometheusProbe;
import dev.shakedown.core.Choice;
import dev.shakedown.core.probe.AbortWatch;
import dev.shakedown.core.probe.Judgement;
import dev.shakedown.core.probe.ProbePlan;
import dev.shakedown.core.probe.ProbeReading;
import dev.shakedown.core.probe.ProbeSite;
import dev.shakedown.core.probe.ProbeType;
import dev.shakedown.core.probe.Sample;
import java.util.Optional;

/** Holds the value of a query, or the number of firing alerts, within its bounds. */
public record QueryPlan(Probe probe, PrometheusProbe prometheus, ProbeSite site)
    implements ProbePlan {
  /** Plans {@code prometheus} probes. */
  public static final class Type implements ProbeType {
    @Override
    public boolean covers(Probe probe) {
      return probe.prometheus() != null;
    }

    @Override
    public Choice<ProbePlan> plan(Probe probe, ProbeSite site) {
      return new Choice.Made<>(new QueryPlan(probe, requireNonNull(probe.prometheus()), site));
    }

    @Override
    public Optional<String> alreadyBroken(
        Probe probe, Figures during, Figures before, boolean faultOver) {
      return QueryBounds.broken(probe, during, before);
    }
  }

  @Override
  public String describe() {
    return prometheus.query() != null
        ? prometheus.query()
        : "firing alerts " + Selector.of(requireNonNull(prometheus.noAlerts()));
  }

  @Override
  public AbortWatch abortWatch() {
    return (_, sample) ->
        sample instanceof Sample.Value(double value, _)
            ? QueryBounds.overAbortLine(probe, value)
            : Optional.empty();
  }

  @Override
  public Optional<Ending> refusal(ProbeReading reading) {
    Figures baseline = reading.before();
    return shortfall(baseline, baseline)
        .or(() -> QueryBounds.overAbortLine(probe, requireNonNull(baseline.max())))
        .or(() -> QueryBounds.overAbortLine(probe, requireNonNull(baseline.min())))
        .map(this::unsteady);
  }

  @Override
  public Judgement judge(ProbeReading reading) {
    return judgedOnRecovery()
        ? Judgement.HELD
        : Judgement.of(QueryBounds.broken(probe, reading.during(), reading.before()));
  }

  @Override
  public Optional<String> brokenAlready(ProbeReading reading) {
    return judge(reading) instanceof Judgement.Broken(String what)
        ? Optional.of(what)
        : Optional.empty();
  }

  @Override
  public boolean degraded(ProbeReading reading) {
    return QueryBounds.broken(probe, reading.during(), reading.before()).isPresent();
  }

  @Override
  public Optional<String> unrecovered(ProbeReading reading, boolean strict) {
    return shortfall(reading.after(), reading.before());
  }

  @Override
  public Optional<Ending> missingEvidence(ProbeReading reading) {
    if (judgedOnRecovery() || reading.window().freshValues() > 0) {
      return Optional.empty();
    }
    return Optional.of(
        Ending.inconclusive(
            "NoDataFromFault",
            "Probe %s read no data from the fault's %s, which fell between two scrapes or evaluations; make duration at least twice their interval."
                .formatted(name(), Durations.format(site.faultLength()))));
  }

  private Optional<String> shortfall(Figures figures, Figures baseline) {
    return figures.requests() == 0
        ? Optional.of("got no answer")
        : QueryBounds.broken(probe, figures, baseline);
  }
}
