package dev.shakedown.core.audit;

import static dev.shakedown.api.audit.LedgerEntry.deferred;
import static dev.shakedown.api.audit.LedgerEntry.notApplicable;
import static dev.shakedown.api.audit.LedgerEntry.reviewed;
import static dev.shakedown.core.text.Wording.count;
import static dev.shakedown.core.text.Wording.listed;

import dev.shakedown.api.audit.LedgerEntry;
import dev.shakedown.api.audit.LedgerEntry.Area;
import dev.shakedown.api.audit.Summary;
import dev.shakedown.core.audit.model.ClusterView;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.evidence.Review;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.text.Wording;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Accounts for every area, so that "no findings" is not mistaken for "nothing can go wrong". */
final class Ledger {
  private final ClusterView view;
  private final List<Workload> workloads;
  private final List<Workload> serving;
  private final Summary summary;

  Ledger(ClusterView view, List<Workload> workloads, Summary summary) {
    this.view = view;
    this.workloads = workloads;
    this.serving = workloads.stream().filter(Workload::isServing).toList();
    this.summary = summary;
  }

  List<LedgerEntry> entries() {
    return Stream.of(Area.values()).map(this::entry).toList();
  }

  private LedgerEntry entry(Area area) {
    if (workloads.isEmpty()) {
      return view.seesWorkloads()
          ? notApplicable(area, "No running workload is in scope.")
          : deferred(area, "An audit that may list workloads and pods.");
    }
    var target =
        serving.stream()
            .filter(Workload::isReplicated)
            .findFirst()
            .orElse(serving.isEmpty() ? workloads.getFirst() : serving.getFirst());
    return switch (area) {
      case Architecture ->
          reviewed(
              area,
              "%s, %d of them behind a Service; %s."
                  .formatted(
                      count(workloads.size(), "workload"),
                      serving.size(),
                      found("service", "netpol", "dns", "dependency", "webhook")));
      case TimeBudgets ->
          tried(area)
              .orElseGet(
                  () ->
                      deferred(
                          area, "A latency fault on " + call() + ", with a probe that feels it."));
      case Retries ->
          tried(area)
              .orElseGet(
                  () ->
                      deferred(
                          area,
                          "A packetLoss fault on " + call() + ", with a probe that guards Load."));
      case Idempotency ->
          tried(area)
              .orElseGet(
                  () ->
                      ifServing(
                          area,
                          "A requests fault that duplicates requests to "
                              + target
                              + ", with a probe that guards Integrity."));
      case PartialFailure ->
          tried(area)
              .orElseGet(
                  () ->
                      ifServing(
                          area,
                          "A freeze or packetLoss on one pod of " + target + ", under load."));
      case DependencyIsolation ->
          tried(area)
              .orElseGet(
                  () ->
                      deferred(
                          area,
                          "A partition of "
                              + call()
                              + ", with a probe on a path that does not need it."));
      case Overload ->
          tried(area)
              .orElseGet(
                  () ->
                      ifServing(
                          area,
                          "A connectionExhaustion fault on "
                              + target
                              + ". Of its configuration: "
                              + found("hpa", "resources")
                              + "."));
      case Degradation ->
          tried(area)
              .orElseGet(
                  () ->
                      ifServing(
                          area,
                          "A dnsFailure or partition on "
                              + target
                              + ", with a probe on its fallback."));
      case Redundancy ->
          reviewed(
              area,
              "%d of %s have more than one replica; %s; %s."
                  .formatted(
                      workloads.stream().filter(Workload::isReplicated).count(),
                      count(workloads.size(), "workload"),
                      found("pdb", "spread", "placement", "storage"),
                      view.nodes().areSeen()
                          ? "placement was judged against " + count(view.nodes().size(), "node")
                          : "no Node was seen, so real placement is unknown"));
      case Recovery ->
          triedOnAll(area)
              .orElseGet(
                  () ->
                      deferred(
                          area,
                          "A podKill on "
                              + target
                              + ", with recovery.within set to its objective."));
      case Lifecycle ->
          reviewed(
              area,
              "Probes, rollouts and shutdown of %s; %s."
                  .formatted(
                      count(workloads.size(), "workload"),
                      found("api", "probe", "rollout", "shutdown", "job")));
      case Observability ->
          tried(area)
              .orElseGet(
                  () ->
                      deferred(
                          area,
                          "Any fault on "
                              + target
                              + ", with a prometheus probe on the alert that should notice it."));
      case Verification ->
          triedOnAll(area)
              .orElseGet(
                  () ->
                      deferred(
                          area,
                          "The experiments that spec.verify of a ReliabilityAudit writes and"
                              + " runs."));
      case Domain ->
          tried(area)
              .orElseGet(
                  () ->
                      deferred(
                          area,
                          "Any fault on "
                              + target
                              + ", with a job probe that checks your own invariants."));
    };
  }

  /** Closes an area on any run that bears on it, and says how few workloads that covers. */
  private Optional<LedgerEntry> tried(Area area) {
    var reviews = reviews(area);
    return reviews.isEmpty()
        ? Optional.empty()
        : Optional.of(reviewed(area, "By experiment: " + describe(reviews) + "."));
  }

  /**
   * Closes an area once every replicated workload has been tried, and otherwise says how far it is.
   */
  private Optional<LedgerEntry> triedOnAll(Area area) {
    var reviews = reviews(area);
    var tried = reviews.stream().map(Review::workload).collect(Collectors.toSet());
    var untried =
        workloads.stream()
            .filter(workload -> workload.isReplicated() && !tried.contains(workload.ref()))
            .toList();
    return reviews.isEmpty() || untried.isEmpty()
        ? tried(area)
        : Optional.of(
            deferred(
                area,
                "A podKill on %s. So far: %s.".formatted(listed(untried), describe(reviews))));
  }

  private List<Review> reviews(Area area) {
    return view.evidence().reviews().stream().filter(review -> review.area() == area).toList();
  }

  private String describe(List<Review> reviews) {
    return "%s on %d of %s, in %s (%s), of which %d did not pass"
        .formatted(
            listed(reviews.stream().map(Review::fault).distinct().sorted().toList()),
            reviews.stream().map(Review::workload).distinct().count(),
            count(workloads.size(), "workload"),
            count(reviews.size(), "run"),
            Wording.firstFew(reviews.stream().map(Review::experiment).sorted().toList()),
            reviews.stream().filter(review -> !review.passed()).count());
  }

  private LedgerEntry ifServing(Area area, String experiment) {
    return serving.isEmpty() && view.sees(Kind.SERVICE)
        ? notApplicable(area, "No workload in scope is behind a Service.")
        : deferred(area, experiment);
  }

  /** A call that the manifests show. Others may hide in Secrets or code. */
  private String call() {
    return workloads.stream()
        .filter(w -> !w.mentions().isEmpty())
        .findFirst()
        .map(w -> "the traffic from " + w + " to " + w.mentions().getFirst().host())
        .orElse("the traffic from " + workloads.getFirst() + " to whatever it calls");
  }

  private String found(String... topics) {
    int number =
        summary.checks().stream()
            .filter(c -> Stream.of(topics).anyMatch(topic -> c.check().startsWith(topic + "/")))
            .mapToInt(Summary.Count::count)
            .sum();
    return count(number, "finding") + " in " + listed(List.of(topics));
  }
}
