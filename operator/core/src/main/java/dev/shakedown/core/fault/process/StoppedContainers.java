package dev.shakedown.core.fault.process;

import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.injection.ProcessCounts;
import dev.shakedown.core.text.Wording;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** What the proofs of a freeze and of a throttle share. {@code evidence} is by victim's name. */
record StoppedContainers(Map<String, InjectorCounts> evidence) {
  ProcessCounts total() {
    return ProcessCounts.of(InjectorCounts.total(evidence.values()));
  }

  /** The victims of which this is true. */
  List<String> where(Predicate<ProcessCounts> test) {
    return evidence.entrySet().stream()
        .filter(victim -> test.test(ProcessCounts.of(victim.getValue())))
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  Map<String, Long> counters() {
    ProcessCounts total = total();
    return new TreeMap<>(
        Map.of(
            "processesStopped", total.processes(),
            "threadsStopped", total.threads(),
            "stoppedMillis", total.stoppedMillis()));
  }

  String describe() {
    ProcessCounts total = total();
    return "%s in %d %s"
        .formatted(
            Wording.count(total.threads(), "thread"),
            total.processes(),
            total.processes() == 1 ? "process" : "processes");
  }

  /** A further sentence, or nothing. */
  String ended() {
    List<String> pods = where(ProcessCounts::ended);
    return pods.isEmpty()
        ? ""
        : " The container of %s ended before the fault did, and its successor was left alone."
            .formatted(Wording.firstFew(pods));
  }
}
