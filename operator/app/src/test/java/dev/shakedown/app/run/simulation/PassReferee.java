package dev.shakedown.app.run.simulation;

import static dev.shakedown.app.run.simulation.Violation.unless;

import dev.shakedown.api.experiment.ExperimentSpec;
import dev.shakedown.api.experiment.Run;
import java.util.List;

/** What must have been true of a run that passes. */
final class PassReferee {
  private PassReferee() {}

  static void earned(World world, Run run, ExperimentSpec spec) {
    List<Injection> injections =
        world.injections.stream()
            .filter(it -> it.injectedAt >= 0 && it.runId().equals(run.id()))
            .toList();
    Traffic traffic = world.traffic.get(run.id());
    unless(
        injections.size() == spec.repetitions() * (1 + spec.also().size()),
        "a pass without all its faults");
    if (!spec.also().isEmpty()) {
      world.referee.feats.add(Feat.PASS_WITH_ALSO);
    }
    if (spec.after() != null) {
      world.referee.feats.add(Feat.PASS_OF_A_LATER_STEP);
    }
    unless(
        !traffic.lost && !traffic.blind && !traffic.sparse && !world.shop.meshed,
        "a pass that the probes did not earn");
    for (Injection injection : injections) {
      unless(
          !injection.leased || !spec.probes().isEmpty(),
          "a pass on a derived probe that never met the fault");
      unless(
          injection.bites && !injection.lapsed && !injection.inPlace(),
          "a pass with a fault that was unproven, lapsed or left");
      injection.causes.forEach(
          (cause, second) -> unless(!world.referee.visible(second), "a pass although " + cause));
    }
  }
}
