package dev.shakedown.e2e.audit;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.NeedsRoot;
import dev.shakedown.e2e.harness.TestNamespace;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Audits of an application whose calls are known. They take long, so they start first. */
@EndToEnd
@NeedsRoot
@Order(1)
class MarketIT {
  private static final int TIMES =
      Integer.parseInt(System.getenv().getOrDefault("MARKET_TIMES", "5"));

  @Test
  void measuresNginxAndFindsThatItsLivenessNeedsItsUpstream(TestNamespace namespace) {
    AuditStatus status =
        Market.NAIVE.audit(
            namespace,
            audit ->
                audit.replace("spec:\n", "spec:\n  selector: {matchLabels: {app: gateway}}\n"));

    Market.NAIVE.assertFound(status, "gateway"::equals);
  }

  static Stream<Market> bothSeveralTimes() {
    return IntStream.range(0, TIMES).boxed().flatMap(_ -> Stream.of(Market.NAIVE, Market.FIXED));
  }

  @Tag("soak")
  @Execution(ExecutionMode.SAME_THREAD)
  @ParameterizedTest
  @MethodSource("bothSeveralTimes")
  void oneAuditFindsEveryCallAndEveryPlantedBug(Market market, TestNamespace namespace) {
    market.assertFound(market.audit(namespace, UnaryOperator.identity()), _ -> true);
  }
}
