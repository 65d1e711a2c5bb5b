package dev.shakedown.app.run;

import dev.shakedown.api.experiment.ResilienceExperiment;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.fault.FaultDriver;
import dev.shakedown.core.fault.FaultDrivers;
import dev.shakedown.core.fault.FaultHandle;
import dev.shakedown.core.fault.FaultReport;
import dev.shakedown.core.fault.FaultType;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.fault.catalogue.FaultCatalogue;
import dev.shakedown.core.run.state.LiveRun;
import dev.shakedown.core.run.state.PlannedFault;
import dev.shakedown.core.run.state.RunParts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The drivers of a run's faults. Trouble with one never keeps another from being withdrawn. */
final class FaultGroup implements FaultDriver {
  private final List<PlannedFault> plans;
  private final List<FaultDriver> drivers;
  private final FaultHandle handles;
  private final Set<Integer> injected = new HashSet<>();

  private FaultGroup(List<PlannedFault> plans, List<FaultDriver> drivers, Run run) {
    this.plans = plans;
    this.drivers = drivers;
    this.handles = new Handles(drivers, RunParts.of(run));
  }

  static FaultGroup create(FaultDrivers factory, RunContext context, List<PlannedFault> plans) {
    List<Run> parts = RunParts.of(context.run());
    List<ResilienceExperiment> experiments = RunParts.of(context.experiment());
    var drivers = new ArrayList<FaultDriver>();
    for (int i = 0; i < plans.size(); i++) {
      var own = new RunContext(experiments.get(i), parts.get(i), context.view(), context.wake());
      drivers.add(factory.create(own, plans.get(i).fault(), plans.get(i).victims()));
    }
    return new FaultGroup(plans, drivers, context.run());
  }

  /** For a run that was found in progress. */
  static FaultHandle adopt(FaultDrivers factory, RunContext context) {
    List<Run> parts = RunParts.of(context.run());
    return new Handles(
        parts.stream()
            .map(part -> new RunContext(context.experiment(), part, context.view(), context.wake()))
            .map(factory::adopt)
            .toList(),
        parts);
  }

  @Override
  public void prepare() {
    drivers.forEach(FaultDriver::prepare);
  }

  /** Starts the first fault. */
  @Override
  public void inject() {
    inject(0);
  }

  void inject(int part) {
    injected.add(part);
    drivers.get(part).inject();
  }

  @Override
  public void renew() {
    each(drivers, FaultDriver::renew);
  }

  @Override
  public void withdraw() {
    handles.withdraw();
  }

  @Override
  public FaultReport report() {
    return handles.report();
  }

  List<LiveRun.Part> parts() {
    return IntStream.range(0, drivers.size())
        .mapToObj(
            i -> new LiveRun.Part(plans.get(i), injected.contains(i), drivers.get(i).report()))
        .toList();
  }

  @Override
  public void close() {
    handles.close();
  }

  private record Handles(List<? extends FaultHandle> all, List<Run> parts) implements FaultHandle {
    /** An injector is told directly, and must not wait behind a slow API server. */
    @Override
    public void withdraw() {
      each(
          IntStream.range(0, all.size())
              .boxed()
              .sorted(Comparator.comparing(part -> !needsInjector(part)))
              .toList(),
          part -> all.get(part).withdraw());
    }

    @Override
    public FaultReport report() {
      return all.stream().map(FaultHandle::report).reduce(FaultReport::and).orElseThrow();
    }

    @Override
    public void close() {
      each(all, FaultHandle::close);
    }

    private boolean needsInjector(int part) {
      return FaultCatalogue.named(parts.get(part).fault())
          .filter(FaultType::needsInjector)
          .isPresent();
    }
  }

  /** Goes through all, and then throws the first failure. */
  private static <T> void each(List<T> items, Consumer<? super T> work) {
    var failures = new ArrayList<RuntimeException>();
    for (T item : items) {
      try {
        work.accept(item);
      } catch (RuntimeException e) {
        failures.add(e);
      }
    }
    if (!failures.isEmpty()) {
      throw failures.getFirst();
    }
  }
}
