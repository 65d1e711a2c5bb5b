package dev.shakedown.core.leader;

import dev.shakedown.api.Durations;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a Lease says.
 *
 * @param identity empty once the holder has released it
 * @param renewedAt absent, like {@code length}, in a Lease that is never meant to run out
 */
public record LeaseHolder(
    String lease, String identity, @Nullable Instant renewedAt, @Nullable Duration length) {
  private static final int LONGEST_HOSTNAME = 63;

  public Choice<PodState> among(TargetPods target, NamespaceContents view, Instant now) {
    if (identity.isBlank()) {
      return none("has no holder; run again once one has been elected");
    }
    String held = "is held by " + Wording.quoted(identity.replaceAll("\\p{C}", " "));
    if (renewedAt != null && length != null && now.isAfter(renewedAt.plus(length))) {
      return none(
          "%s, but ran out %s ago; run again once a pod renews it"
              .formatted(held, Durations.format(Duration.between(renewedAt.plus(length), now))));
    }
    List<PodState> named = bestMatches(view).stream().filter(target.matched()::contains).toList();
    if (named.isEmpty()) {
      return none(
          "%s, which names no running pod of %s (%s); check the Lease's name, or use target.leader.http"
              .formatted(held, Wording.firstFew(target.names()), PodState.names(target.matched())));
    }
    if (named.size() > 1) {
      return new Choice.Refused<>(
          LeaderAnswers.SEVERAL_LEADERS,
          "Lease %s %s, which could be any of %s; use target.leader.http."
              .formatted(lease, held, PodState.names(named)));
    }
    PodState pod = named.getFirst();
    // A StatefulSet gives a new pod the name of the last, whose hold can outlive it.
    return renewedAt != null && renewedAt.isBefore(pod.createdAt())
        ? none(
            "%s, but was last renewed before the present %s was created; run again once a pod renews it"
                .formatted(held, pod.name()))
        : new Choice.Made<>(pod);
  }

  /** The longest match counts: web-1-canary-0 holds the name of web-1, and is another pod. */
  private List<PodState> bestMatches(NamespaceContents view) {
    var byLength = new TreeMap<Integer, List<PodState>>();
    for (PodState pod : view.pods().values()) {
      namesOf(pod)
          .filter(name -> pod.alive() && mentions(name))
          .map(String::length)
          .max(Comparator.naturalOrder())
          .ifPresent(longest -> byLength.computeIfAbsent(longest, _ -> new ArrayList<>()).add(pod));
    }
    return byLength.isEmpty()
        ? List.of()
        : byLength.lastEntry().getValue().stream()
            .sorted(Comparator.comparing(PodState::name))
            .toList();
  }

  /** Most libraries start from the host name, which on the host's network is the node's. */
  private static Stream<String> namesOf(PodState pod) {
    String hostname =
        pod.hostNetwork()
            ? pod.node()
            : pod.name()
                .substring(0, Math.min(pod.name().length(), LONGEST_HOSTNAME))
                .replaceFirst("[-.]+$", "");
    return Stream.concat(Stream.of(pod.name(), pod.uid(), hostname), pod.ips().stream())
        .filter(name -> !name.isEmpty());
  }

  /** As a whole word: in NAME_UUID, NAME-SUFFIX, NAME.DOMAIN, NAMESPACE/NAME, PID@NAME or a URL. */
  private boolean mentions(String name) {
    String after = name.contains(":") ? "(?![a-z0-9:])" : "(?![a-z0-9])";
    return identity.contains(name)
        && Pattern.compile("(?<![-.a-z0-9])" + Pattern.quote(name) + after)
            .matcher(identity)
            .find();
  }

  private Choice<PodState> none(String why) {
    return new Choice.Refused<>(LeaderAnswers.NO_LEADER, "Lease %s %s.".formatted(lease, why));
  }
}
