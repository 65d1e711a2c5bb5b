package dev.shakedown.core.evidence;

import dev.shakedown.core.kube.model.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What runs have shown about the present pod templates.
 *
 * @param trials the latest of each subject
 */
public record Evidence(Map<Subject, Trial> trials, List<Review> reviews, List<StudiedCall> calls) {
  public static final Evidence NONE = new Evidence(Map.of(), List.of(), List.of());

  public Optional<Trial> about(Subject subject) {
    return Optional.ofNullable(trials.get(subject));
  }

  public Evidence and(Evidence more) {
    var both = new HashMap<>(trials);
    more.trials.forEach((subject, trial) -> both.merge(subject, trial, Trial::worse));
    return new Evidence(
        both,
        Stream.concat(reviews.stream(), more.reviews.stream()).toList(),
        Stream.concat(calls.stream(), more.calls.stream()).toList());
  }

  public List<StudiedCall> callsOf(Ref workload) {
    return calls.stream().filter(call -> call.isFrom(workload)).toList();
  }
}
