package dev.shakedown.core.campaign.verify;

import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Verify;
import dev.shakedown.api.experiment.Run;
import dev.shakedown.core.campaign.dependency.EdgeFacts;
import dev.shakedown.core.campaign.dependency.EdgeStudy;
import dev.shakedown.core.evidence.Evidence;
import dev.shakedown.core.evidence.Review;
import dev.shakedown.core.evidence.StudiedCall;
import dev.shakedown.core.evidence.StudiedCall.Symptom;
import dev.shakedown.core.evidence.Subject;
import dev.shakedown.core.evidence.Trial;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;

/** What the finished runs of a plan have shown. */
final class VerifyEvidence {
  private record Source(CallerStudy caller, EdgeStudy edge, EdgeFacts alone) {}

  private VerifyEvidence() {}

  static Evidence of(Agenda agenda) {
    var trials = new HashMap<Subject, Trial>();
    var reviews = new ArrayList<Review>();
    for (Task task : agenda.tasks()) {
      var workload = task.workload();
      if (task.state() instanceof EvidenceState.Proven(Run _, Trial trial)) {
        trials.put(
            new Subject(workload.ref(), task.fault().name(), null, workload.revision()), trial);
      }
      var experiment = task.experiment();
      if (experiment != null && experiment.getSpec() != null) {
        task.run()
            .ifPresent(
                run ->
                    reviews.addAll(
                        Review.of(
                            workload.ref(),
                            experiment.getMetadata().getName(),
                            experiment.getSpec(),
                            run)));
      }
    }
    return new Evidence(trials, reviews, calls(agenda));
  }

  private static List<StudiedCall> calls(Agenda agenda) {
    List<Source> sources =
        agenda.callers().stream()
            .flatMap(
                caller ->
                    caller.edges().stream().map(edge -> new Source(caller, edge, edge.facts())))
            .toList();
    List<EdgeFacts> facts = EdgeFacts.together(sources.stream().map(Source::alone).toList());
    return IntStream.range(0, facts.size())
        .mapToObj(i -> studied(sources.get(i), facts.get(i), agenda.plan().verify()))
        .toList();
  }

  private static StudiedCall studied(Source source, EdgeFacts facts, Verify verify) {
    var symptoms = new EnumMap<Symptom, StudiedCall.Sign>(Symptom.class);
    for (Symptom symptom : Symptom.values()) {
      EdgeFacts.Sighting seen =
          switch (symptom) {
            case FAILS_WHEN_SLOW -> facts.failsWhenSlow();
            case FAILS_WHEN_DOWN -> facts.failsWhenDown();
            case LIVENESS_FAILS -> facts.livenessFails();
            case READINESS_FAILS -> facts.readinessFails();
            case NEVER_RECONNECTS -> facts.neverReconnects();
          };
      if (seen != null) {
        String experiment = source.caller.experimentName(source.edge.call(), seen.step());
        symptoms.put(symptom, new StudiedCall.Sign(experiment, seen.pod(), seen.what()));
      }
    }
    Dependency dependency = facts.dependency();
    return new StudiedCall(
        dependency.withBelieved(Beliefs.about(dependency, verify)),
        facts.waited(),
        facts.callerGivesUpAfter(),
        dependency.need() == Dependency.Need.Hard || source.alone.reach() == EdgeFacts.Reach.MASKED,
        symptoms);
  }
}
