package dev.shakedown.core.leader;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.experiment.Ending;
import dev.shakedown.api.experiment.Leader;
import dev.shakedown.core.Choice;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.TargetPods;
import dev.shakedown.core.text.Wording;
import java.util.List;

/** What the pods said when each was asked whether it leads. */
public record LeaderAnswers(Leader.Question question, List<Answer> answers) {
  public static final String NO_LEADER = "NoLeader";
  static final String SEVERAL_LEADERS = "SeveralLeaders";
  private static final int MOST_ASKED = 100;

  /** {@code seen} is a few words of Shakedown's own, and never the pod's text. */
  public record Answer(PodState pod, boolean leads, String seen) {

    public static Answer of(PodState pod, int status, boolean bodyMatches) {
      boolean success = status >= 200 && status < 300;
      return new Answer(
          pod,
          success && bodyMatches,
          "HTTP " + status + (success && !bodyMatches ? " without the text" : ""));
    }
  }

  /** Unready pods are asked too, since one of them can be a second leader. */
  public static Choice<List<PodState>> whomToAsk(TargetPods target) {
    List<PodState> pods =
        target.matched().stream().filter(pod -> pod.alive() && !pod.ips().isEmpty()).toList();
    if (pods.isEmpty()) {
      return new Choice.Refused<>(
          NO_LEADER,
          "%s has no running pod to ask who leads; run again when it has."
              .formatted(Wording.firstFew(target.names())));
    }
    if (pods.size() > MOST_ASKED) {
      return new Choice.Refused<>(
          NO_LEADER,
          "target.leader.http asks at most %d pods, and the target has %d; narrow it with target.selector."
              .formatted(MOST_ASKED, pods.size()));
    }
    return Choice.unless(
        pods.stream()
            .filter(PodState::hostNetwork)
            .findFirst()
            .map(
                pod ->
                    Ending.refused(
                        "HostNetwork",
                        "%s uses hostNetwork, so target.leader.http could reach any port of its node; use target.leader.lease."
                            .formatted(pod.name()))),
        pods);
  }

  public Choice<PodState> leader() {
    List<PodState> leaders = answers.stream().filter(Answer::leads).map(Answer::pod).toList();
    if (leaders.size() == 1) {
      return new Choice.Made<>(leaders.getFirst());
    }
    String asked =
        "GET %s on port %s"
            .formatted(
                Wording.quoted(requireNonNullElse(question.path(), "/")),
                question.port().getValue());
    if (leaders.isEmpty()) {
      return new Choice.Refused<>(
          NO_LEADER,
          "No pod answered %s as the leader (%s); check target.leader.http, or run again after the election."
              .formatted(
                  asked,
                  Wording.listed(
                      answers.stream().map(it -> it.pod().name() + ": " + it.seen()).toList())));
    }
    return new Choice.Refused<>(
        SEVERAL_LEADERS,
        "%s each answered %s as the leader; unless the cluster is split, give a target.leader.http.bodyContains that only the leader has."
            .formatted(Wording.listed(leaders.stream().map(PodState::name).toList()), asked));
  }
}
