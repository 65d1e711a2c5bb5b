package dev.shakedown.core.run.limit;

import static java.util.Objects.requireNonNull;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Target;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.model.Node;
import dev.shakedown.core.text.Wording;
import io.fabric8.kubernetes.api.model.IntOrString;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Chooses victims at random among the serving pods, passing over any that a limit protects. The
 * same seed and pods give the same victims.
 */
public record VictimPicker(Set<LimitRule> guards, VictimProposal blank, long seed) {
  public static final String NO_VICTIMS = "NoVictims";

  /** Status names every victim. */
  private static final int MOST_IN_TURN = 500;

  /** The order of a StatefulSet's own rollout: web-10, web-9 and so on. */
  private static final Comparator<PodState> HIGHEST_ORDINAL_FIRST =
      Comparator.comparing((PodState pod) -> pod.name().length())
          .thenComparing(PodState::name)
          .reversed();

  /** Chooses a number of pods, or a percentage of the desired replicas, rounded down. */
  public Choice<List<PodState>> pods(@Nullable IntOrString asked, List<String> avoid) {
    int desired = blank.target().desired();
    int wanted = wanted(asked, desired);
    if (wanted == 0) {
      return new Choice.Refused<>(
          NO_VICTIMS,
          "target.pods is %s, which of %s rounds down to no victim; ask for at least one pod."
              .formatted(
                  requireNonNull(asked).getValue(), Wording.count(desired, "desired replica")));
    }
    List<PodState> candidates =
        candidates().stream()
            .sorted(Comparator.comparing(pod -> avoid.contains(pod.name())))
            .toList();
    if (candidates.size() < wanted) {
      return tooFew(candidates.size(), wanted);
    }
    var chosen = new ArrayList<PodState>();
    for (PodState candidate : candidates) {
      chosen.add(candidate);
      if (objection(chosen).isPresent()) {
        chosen.removeLast();
      } else if (chosen.size() == wanted) {
        return new Choice.Made<>(List.copyOf(chosen));
      }
    }
    List<PodState> first = candidates.subList(0, wanted);
    return Choice.unless(objection(first), first);
  }

  public Choice<List<PodState>> named(String name) {
    List<PodState> found = candidates().stream().filter(pod -> pod.name().equals(name)).toList();
    return found.isEmpty()
        ? new Choice.Refused<>(
            NO_VICTIMS,
            "%s has no ready pod named %s; check target.pod."
                .formatted(Wording.firstFew(blank.target().names()), name))
        : Choice.unless(objection(found), found);
  }

  /** Chooses every pod in one zone, or on one node. */
  public Choice<List<PodState>> domain(Target.Domain domain, Map<String, Node> nodes) {
    List<PodState> candidates = candidates();
    if (candidates.isEmpty()) {
      return tooFew(0, 1);
    }
    var byValue = new LinkedHashMap<String, List<PodState>>();
    for (PodState pod : candidates) {
      String value = valueOf(domain.key(), pod, nodes);
      if (value != null && (domain.value() == null || domain.value().equals(value))) {
        byValue.computeIfAbsent(value, _ -> new ArrayList<>()).add(pod);
      }
    }
    if (byValue.isEmpty()) {
      return new Choice.Refused<>(
          NO_VICTIMS,
          "No ready pod of %s is on a node that the operator can see with the label %s%s; check target.domain."
              .formatted(
                  Wording.firstFew(blank.target().names()),
                  domain.key(),
                  domain.value() == null ? "" : "=" + domain.value()));
    }
    List<PodState> victims =
        byValue.values().stream()
            .filter(pods -> objection(pods).isEmpty())
            .findFirst()
            .orElse(byValue.firstEntry().getValue());
    return Choice.unless(objection(victims), victims);
  }

  /** Chooses the leader, or every pod that shares its domain. */
  public Choice<List<PodState>> around(
      PodState leader, Target.@Nullable Domain domain, Map<String, Node> nodes) {
    if (!leader.serving()) {
      return new Choice.Refused<>(
          NO_VICTIMS,
          "The leader, %s, is not ready; run again when it is.".formatted(leader.name()));
    }
    if (domain == null) {
      return Choice.unless(objection(List.of(leader)), List.of(leader));
    }
    String value = valueOf(domain.key(), leader, nodes);
    return value != null
        ? domain(new Target.Domain(domain.key(), value), nodes)
        : new Choice.Refused<>(
            NO_VICTIMS,
            "The leader, %s, is on no node that the operator can see with the label %s; check target.domain."
                .formatted(leader.name(), domain.key()));
  }

  /** Chooses every pod, or every pod of a domain. The limits must allow each by itself. */
  public Choice<List<PodState>> inTurn(Target.@Nullable Domain domain, Map<String, Node> nodes) {
    List<PodState> all = blank.target().matched().stream().filter(PodState::alive).toList();
    List<PodState> unready = all.stream().filter(pod -> !pod.ready()).toList();
    if (all.isEmpty()) {
      return tooFew(0, 1);
    }
    if (!unready.isEmpty()) {
      return new Choice.Refused<>(
          NO_VICTIMS,
          "Every pod must be ready before they are restarted in turn; wait for %s."
              .formatted(PodState.names(unready)));
    }
    Choice<List<PodState>> chosen =
        domain == null
            ? new Choice.Made<>(all)
            : new VictimPicker(Set.of(), blank, seed).domain(domain, nodes);
    return chosen.then(pods -> eachAlone(pods.stream().sorted(HIGHEST_ORDINAL_FIRST).toList()));
  }

  private Choice<List<PodState>> eachAlone(List<PodState> pods) {
    if (pods.size() > MOST_IN_TURN) {
      return new Choice.Refused<>(
          "MaxPods",
          "The target has %d pods, and one run restarts at most %d; narrow it with target.selector or target.domain."
              .formatted(pods.size(), MOST_IN_TURN));
    }
    return Choice.unless(
        pods.stream().flatMap(pod -> objection(List.of(pod)).stream()).findFirst(), pods);
  }

  private static @Nullable String valueOf(String key, PodState pod, Map<String, Node> nodes) {
    Node node = nodes.get(pod.node());
    String label = node == null ? null : node.label(key);
    return label == null && key.equals(Node.HOSTNAME) ? pod.node() : label;
  }

  private static int wanted(@Nullable IntOrString asked, int desired) {
    if (asked == null) {
      return 1;
    }
    if (asked.getIntVal() != null) {
      return asked.getIntVal();
    }
    return desired * Integer.parseInt(asked.getStrVal().replace("%", "")) / 100;
  }

  private List<PodState> candidates() {
    var candidates =
        new ArrayList<>(blank.target().matched().stream().filter(PodState::serving).toList());
    Collections.shuffle(candidates, new SplittableRandom(seed));
    return candidates;
  }

  private Choice<List<PodState>> tooFew(int found, int wanted) {
    return new Choice.Refused<>(
        NO_VICTIMS,
        "%s has %s to choose from and the run needs %d; wait until more are ready (pods of Jobs and of Shakedown are never victims)."
            .formatted(
                Wording.firstFew(blank.target().names()),
                Wording.count(found, "ready pod"),
                wanted));
  }

  private Optional<Ending> objection(List<PodState> victims) {
    return LimitRule.firstObjection(guards, blank.on(victims));
  }
}
