package dev.shakedown.e2e.audit;

import static dev.shakedown.api.audit.Dependency.Need.Background;
import static dev.shakedown.api.audit.Dependency.Need.Hard;
import static dev.shakedown.api.audit.Dependency.Need.Soft;
import static org.assertj.core.api.SoftAssertions.assertSoftly;
import static org.assertj.core.data.Percentage.withPercentage;

import dev.shakedown.api.Durations;
import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.Dependency.Need;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.audit.VerifyProgress;
import dev.shakedown.e2e.drills.DrillShop;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.Http;
import dev.shakedown.e2e.harness.TestNamespace;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.assertj.core.api.SoftAssertions;
import org.jspecify.annotations.Nullable;

/** What is planted in e2e/shop/market, and so what an audit of it must report. */
final class Market {
  static final Market NAIVE =
      new Market(
          "naive",
          List.of(
              new Edge("gateway", "web", 8080, Hard, "2s", 3),
              new Edge("web", "stock", 8080, Hard, "600ms", 3),
              new Edge("web", "ratings", 6379, Hard, "800ms", 1),
              new Edge("web", "ads", 8080, Soft, null, 1),
              new Edge("web", "events", 6379, Background, null, null),
              new Edge("stock", "postgres", 5432, Hard, "2s", 1),
              new Edge("stock", "events", 6379, Background, "700ms", null)),
          List.of(
              new Bug("believed-soft", "web", "ratings"),
              new Bug("no-timeout", "web", "ads"),
              new Bug("timeout-too-long", "stock", "postgres"),
              new Bug("retries-multiply", "web", "stock"),
              new Bug("slow-soft", "web", "ads"),
              new Bug("fails-liveness", "gateway", "web"),
              new Bug("fails-readiness", "stock", "postgres"),
              new Bug("never-reconnects", "web", "ratings"),
              new Bug("single-pod", "postgres", "stock")));

  static final Market FIXED =
      new Market(
          "fixed",
          List.of(
              new Edge("gateway", "web", 8080, Hard, "2s", 3),
              new Edge("web", "stock", 8080, Hard, "1500ms", 1),
              new Edge("web", "ratings", 6379, Soft, "500ms", 1),
              new Edge("web", "ads", 8080, Soft, "400ms", 1),
              new Edge("web", "events", 6379, Background, null, null),
              new Edge("stock", "postgres", 5432, Hard, "1s", 1),
              new Edge("stock", "events", 6379, Background, "700ms", null)),
          List.of());

  private static final Duration LONGEST_AUDIT = Duration.ofMinutes(20);

  /**
   * @param timeout null if the caller waits for ever
   * @param attempts null if no request makes the call
   */
  private record Edge(
      String from,
      String to,
      int port,
      Need need,
      @Nullable String timeout,
      @Nullable Integer attempts) {
    String name() {
      return "%s -> Service %s:%d".formatted(from, to, port);
    }
  }

  /**
   * @param peer the other end of the call, which the evidence must name
   */
  private record Bug(String check, String workload, String peer) {
    String label() {
      return "dependency/" + check + " " + workload;
    }
  }

  private final String variant;
  private final List<Edge> edges;
  private final List<Bug> bugs;

  private Market(String variant, List<Edge> edges, List<Bug> bugs) {
    this.variant = variant;
    this.edges = edges;
    this.bugs = bugs;
  }

  /** Deploys the market, and returns once one audit of it has run its whole plan. */
  AuditStatus audit(TestNamespace namespace, UnaryOperator<String> editAudit) {
    DrillShop.deploy(namespace, "market", variant, UnaryOperator.identity());
    Await.until("a page", () -> Http.get(namespace.url("gateway", "/product")).status() == 200);
    namespace.apply(editAudit.apply(Checkout.read("e2e/shop/market/audit.yaml")));
    return Await.until(
            "the audit's plan to be done",
            LONGEST_AUDIT,
            () -> namespace.get(ReliabilityAudit.class, "market"),
            audit -> audit.getStatus().plan().state() == VerifyProgress.State.Done)
        .getStatus();
  }

  /** The status holds all that is planted in these workloads, and nothing else. */
  void assertFound(AuditStatus status, Predicate<String> audited) {
    assertSoftly(
        softly -> {
          assertEdges(
              softly, status, edges.stream().filter(it -> audited.test(it.from())).toList());
          assertBugs(
              softly, status, bugs.stream().filter(it -> audited.test(it.workload())).toList());
        });
  }

  @Override
  public String toString() {
    return variant;
  }

  private static void assertEdges(SoftAssertions softly, AuditStatus status, List<Edge> planted) {
    // The address of PostgreSQL in web's manifest may be Inferred, but is never called.
    List<Dependency> seen =
        status.dependencies().stream()
            .filter(it -> it.basis() != Dependency.Basis.Inferred)
            .toList();
    softly
        .assertThat(seen.stream().map(Market::name))
        .containsExactlyInAnyOrderElementsOf(planted.stream().map(Edge::name).toList());
    for (Edge edge : planted) {
      seen.stream()
          .filter(it -> name(it).equals(edge.name()))
          .forEach(it -> assertFigures(softly, it, edge));
    }
  }

  private static void assertFigures(SoftAssertions softly, Dependency seen, Edge edge) {
    String of = " of %s (%s)".formatted(edge.name(), seen.reason());
    softly.assertThat(seen.need()).as("need" + of).isEqualTo(edge.need());
    softly.assertThat(seen.attempts()).as("attempts" + of).isEqualTo(edge.attempts());
    if (edge.timeout() == null) {
      softly.assertThat(seen.timeout()).as("timeout" + of).isNull();
    } else {
      softly
          .assertThat(Durations.parse(seen.timeout(), "0s").toMillis())
          .as("timeout" + of)
          .isCloseTo(Durations.parse(edge.timeout()).toMillis(), withPercentage(10));
    }
  }

  private static void assertBugs(SoftAssertions softly, AuditStatus status, List<Bug> planted) {
    List<Finding> forced =
        status.findings().stream().filter(it -> it.basis() == Finding.Basis.Forced).toList();
    softly
        .assertThat(Audits.labels(forced))
        .containsExactlyInAnyOrderElementsOf(planted.stream().map(Bug::label).toList());
    for (Bug bug : planted) {
      forced.stream()
          .filter(it -> Audits.labels(List.of(it)).contains(bug.label()))
          .forEach(it -> softly.assertThat(it.evidence()).as(bug.label()).contains(bug.peer()));
    }
  }

  private static String name(Dependency edge) {
    return "%s -> %s %s:%d"
        .formatted(edge.from().name(), edge.to().kind(), edge.to().name(), edge.port());
  }
}
