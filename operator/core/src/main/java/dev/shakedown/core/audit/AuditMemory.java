package dev.shakedown.core.audit;

import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.checks.Rule;
import dev.shakedown.core.audit.model.ClusterView;
import dev.shakedown.core.audit.model.NamespaceView;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.kube.model.Ref;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the last audit found in each workload, so that the next judges only what a change can
 * affect.
 *
 * <p>A rule's answer is kept only if the rule looked nothing up beyond the workload and the
 * cluster's {@link ClusterView#circumstances}. It then holds for as long as those two are the same.
 * One memory serves one audit, on one thread at a time.
 */
public final class AuditMemory {
  /** The answers about one workload, by the rule's position. */
  private record Answers(Workload.Parts parts, BitSet known, Map<Integer, DraftFinding> drafts) {}

  private Map<Ref, Answers> earlier = Map.of();
  private Map<Ref, Answers> latest = new HashMap<>();
  private ClusterView.@Nullable Circumstances circumstances;
  private long recalled;

  /** How many answers were taken from memory so far. */
  long recalled() {
    return recalled;
  }

  /** Begins an audit. Whatever that does not ask about is forgotten. */
  void begin(ClusterView view) {
    var now = view.circumstances();
    earlier = now.equals(circumstances) ? latest : Map.of();
    latest = new HashMap<>();
    circumstances = now;
  }

  /** What each rule finds in a namespace, in the order of the rules. */
  List<List<DraftFinding>> inspect(List<Rule> rules, NamespaceView namespace) {
    var found = new ArrayList<List<DraftFinding>>();
    for (var rule : rules) {
      found.add(
          rule instanceof Rule.OfWorkload ? new ArrayList<>() : rule.inspect(namespace).toList());
    }
    for (var workload : namespace.workloads()) {
      var answers = answersAbout(workload);
      for (int i = 0; i < rules.size(); i++) {
        if (rules.get(i) instanceof Rule.OfWorkload rule) {
          answer(rule, i, workload, answers).ifPresent(found.get(i)::add);
        }
      }
    }
    return found;
  }

  private Answers answersAbout(Workload workload) {
    var parts = workload.parts();
    var answers = earlier.get(workload.ref());
    if (answers == null || !answers.parts.equals(parts)) {
      answers = new Answers(parts, new BitSet(), new HashMap<>());
    }
    latest.put(workload.ref(), answers);
    return answers;
  }

  private Optional<DraftFinding> answer(
      Rule.OfWorkload rule, int position, Workload workload, Answers answers) {
    if (answers.known.get(position)) {
      recalled++;
      var kept = answers.drafts.get(position);
      return kept == null ? Optional.empty() : Optional.of(kept.copy().about(List.of(workload)));
    }
    long lookups = workload.cluster().lookups();
    var draft = rule.inspect(workload);
    if (lookups == workload.cluster().lookups()
        && (draft.isEmpty() || draft.get().workloads().equals(List.of(workload)))) {
      answers.known.set(position);
      // Without its workload, which would keep this whole view alive.
      draft.ifPresent(it -> answers.drafts.put(position, it.copy().about(List.of())));
    }
    return draft;
  }
}
