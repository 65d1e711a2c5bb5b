package dev.shakedown.core.audit.checks.dependency;

import static dev.shakedown.api.audit.Severity.Medium;

import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.core.audit.checks.Check;
import dev.shakedown.core.audit.checks.DraftFinding;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.evidence.StudiedCall;
import dev.shakedown.core.kube.model.Ref;
import dev.shakedown.core.text.Wording;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Retries multiply along a chain of calls. */
public final class RetriesMultiply implements CallRule {
  /** Bounds the search in a map with cycles. */
  private static final int LONGEST_CHAIN = 6;

  @Override
  public Check check() {
    return new Check(
        "dependency/retries-multiply",
        "Retries multiply along a chain of calls",
        "A workload tries a call several times and then fails its own request, which a caller"
            + " further up tries several times too.",
        "Chains with one layer that retries, and those where a fallback ends the failure before the"
            + " next such layer.",
        "Retry in one layer only, or give the retries a budget.");
  }

  @Override
  public Optional<String> evidence(StudiedCall call, Workload caller) {
    if (attempts(call) < 2 || !call.isUsed()) {
      return Optional.empty();
    }
    List<StudiedCall> chain = worstChain(List.of(call), caller);
    return product(chain) == attempts(call)
        ? Optional.empty()
        : Optional.of(
            "One request can become %d calls to %s: %s."
                .formatted(
                    product(chain),
                    call.peer(),
                    chain.reversed().stream()
                        .map(
                            it ->
                                "%s makes %s at %s"
                                    .formatted(
                                        it.dependency().from().name(),
                                        Wording.count(attempts(it), "attempt"),
                                        it.peer()))
                        .collect(Collectors.joining(", "))));
  }

  /** Extends a chain upwards from {@code top}, the caller of its last call. */
  private static List<StudiedCall> worstChain(List<StudiedCall> chain, Workload top) {
    List<StudiedCall> worst = chain;
    if (chain.size() == LONGEST_CHAIN || !chain.getLast().passesFailureOn()) {
      return worst;
    }
    for (StudiedCall above : CallRule.callsTo(top).toList()) {
      ResourceRef from = above.dependency().from();
      if (chain.stream().anyMatch(it -> it.dependency().from().equals(from))) {
        continue;
      }
      List<StudiedCall> longer = Stream.concat(chain.stream(), Stream.of(above)).toList();
      List<StudiedCall> whole =
          top.namespace()
              .workload(new Ref(from.kind(), top.ref().namespace(), from.name()))
              .map(next -> worstChain(longer, next))
              .orElse(longer);
      worst = product(whole) > product(worst) ? whole : worst;
    }
    return worst;
  }

  private static long product(List<StudiedCall> chain) {
    return chain.stream()
        .mapToLong(RetriesMultiply::attempts)
        .reduce(1, (one, other) -> one * other);
  }

  private static int attempts(StudiedCall call) {
    return Objects.requireNonNullElse(call.dependency().attempts(), 1);
  }

  @Override
  public DraftFinding draft() {
    return DraftFinding.defect(Medium)
        .scenario("The dependency at the end of the chain is overloaded, and starts to fail.")
        .impact("Its load multiplies just then, which can keep it from recovering.");
  }
}
